// The lines of Quantum ESPRESSO's print_clock. Each comes with its line end. A value that is not
// known (NaN) prints as "-", and one that is too wide widens its field.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace timing::text {

inline constexpr std::size_t qe_label_width = 12;

/// The label may hold any bytes, and is cut to `width`.
std::string qe_clock_line(std::string_view label, double cpu_seconds, double wall_seconds,
                          double calls, std::size_t width = qe_label_width);
std::string qe_gpu_line(double gpu_seconds, double calls, std::size_t width = qe_label_width);

/// The program's own clock and its GPU line, each with the empty line that follows it.
std::string qe_first_clock_line(std::string_view label, double cpu_seconds, double wall_seconds,
                                bool plain_seconds = false, std::size_t width = qe_label_width);
std::string qe_first_gpu_line(std::string_view label, double gpu_seconds,
                              std::size_t width = qe_label_width);

/// What QE says of a stop with no start. `number` is the clock's, or 0 if there is no such clock.
std::string qe_stop_warning(std::string_view label, int number, bool gpu);

}  // namespace timing::text
