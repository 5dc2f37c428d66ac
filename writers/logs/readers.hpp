#pragma once

#include <memory>

#include "writers/logs/runs.hpp"

namespace timing::logs {

std::unique_ptr<Reader> qe_reader();
std::unique_ptr<Reader> dbcsr_reader();
std::unique_ptr<Reader> drhook_reader();
std::unique_ptr<Reader> drhook_merge_reader();

}  // namespace timing::logs
