// Every name that the process has used, by id.
#pragma once

#include <timing/timing.h>

#include <atomic>
#include <string>
#include <string_view>

#include "libtiming/record/private_api.hpp"
#include "libtiming/record/shared.hpp"

namespace timing::record {

struct Node;

/// The timer that takes the calls beyond a limit.
inline constexpr timing_id pooled_id = 1;

/// Lives as long as the process.
struct Name {
  Name(std::string_view name, timing_id number) : text(name), id(number) {}

  const std::string text;
  const timing_id id;
  std::atomic<Node*> nodes = nullptr;  ///< In all threads, linked by Node::same_name.
  std::atomic<const std::string*> file = nullptr;
  std::atomic<bool> mpi_call = false;
};

/// The pooled name for one that is too long or too many. Takes a lock.
TIMING_PRIVATE Name& intern(std::string_view name);
/// Null if the name was never used. Takes a lock.
TIMING_PRIVATE Name* find_name(std::string_view name);
/// Null if the id was never given out. Takes no lock.
TIMING_PRIVATE Name* find_name(timing_id id);

/// Gives a timer its source file. The first one stays.
TIMING_PRIVATE void set_file(Name& name, std::string_view file);

}  // namespace timing::record
