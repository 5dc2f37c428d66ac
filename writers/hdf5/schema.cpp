#include "writers/hdf5/schema.hpp"

#include <cstddef>
#include <initializer_list>

namespace timing::hdf5 {
namespace {

struct Member {
  const char* name;
  std::size_t offset;
  hid_t type;
};

Handle compound(std::size_t size, std::initializer_list<Member> members) {
  Handle type(H5Tcreate(H5T_COMPOUND, size));
  for (const Member& member : members) {
    check(H5Tinsert(type, member.name, member.offset, member.type));
  }
  return type;
}

}  // namespace

Handle StoredSummary::type() {
  return compound(sizeof(StoredSummary),
                  {{"min", offsetof(StoredSummary, min), H5T_NATIVE_DOUBLE},
                   {"max", offsetof(StoredSummary, max), H5T_NATIVE_DOUBLE},
                   {"mean", offsetof(StoredSummary, mean), H5T_NATIVE_DOUBLE},
                   {"stddev", offsetof(StoredSummary, stddev), H5T_NATIVE_DOUBLE},
                   {"sum", offsetof(StoredSummary, sum), H5T_NATIVE_DOUBLE},
                   {"ranks", offsetof(StoredSummary, ranks), H5T_NATIVE_INT64},
                   {"min_rank", offsetof(StoredSummary, min_rank), H5T_NATIVE_INT32},
                   {"max_rank", offsetof(StoredSummary, max_rank), H5T_NATIVE_INT32}});
}

Handle Tile::type() {
  return compound(sizeof(Tile), {{"first_row", offsetof(Tile, first_row), H5T_NATIVE_INT64},
                                 {"rows", offsetof(Tile, rows), H5T_NATIVE_INT64},
                                 {"first_rank", offsetof(Tile, first_rank), H5T_NATIVE_INT64},
                                 {"ranks", offsetof(Tile, ranks), H5T_NATIVE_INT64}});
}

}  // namespace timing::hdf5
