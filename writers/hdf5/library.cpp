#include "writers/hdf5/library.hpp"

#include <algorithm>

namespace timing::hdf5 {

void start_library() {
  // HDF5's exit handler can crash or complain over what a damaged file left half open.
  H5dont_atexit();
  check(H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr));
  check(H5PLset_loading_state(0));  // A file must not choose code for us to load.
}

void throw_library_failure() {
  struct Cause {
    hid_t truncated = H5E_TRUNCATED;
    std::string what = "unknown cause";
    bool cut = false;
  } cause;
  const auto note = [](unsigned depth, const H5E_error2_t* entry, void* data) -> herr_t {
    Cause& found = *static_cast<Cause*>(data);
    if (depth == 0 && entry->desc != nullptr) found.what = entry->desc;
    found.cut = found.cut || entry->min_num == found.truncated;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, note, &cause);
  std::replace_if(
      cause.what.begin(), cause.what.end(), [](char c) { return c < ' ' || c > '~'; }, ' ');
  throw Failure("HDF5: " + cause.what, cause.cut);
}

void keep_compact(hid_t creation) {
  constexpr unsigned most_links = 256;
  check(H5Pset_link_phase_change(creation, most_links, most_links));
  check(H5Pset_obj_track_times(creation, false));
}

}  // namespace timing::hdf5
