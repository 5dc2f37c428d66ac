// Stands in for ROCTx, and prints what it gets.
#include <cinttypes>
#include <cstdio>

extern "C" {

std::uint64_t roctxRangeStartA(const char* name) {
  static std::uint64_t last = 0;
  std::printf("start %" PRIu64 " %s\n", ++last, name);
  return last;
}

void roctxRangeStop(std::uint64_t range) { std::printf("end %" PRIu64 "\n", range); }
}
