#include "libtiming/sources/sources.hpp"

#include "libtiming/record/source.hpp"

namespace timing::record {

void start_sources() {
  start_memory();
  start_trace();
}

void finish_sources(std::string_view /*job*/) noexcept {}

}  // namespace timing::record
