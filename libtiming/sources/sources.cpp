#include "libtiming/record/source.hpp"

namespace timing::record {

void start_sources() {}

}  // namespace timing::record
