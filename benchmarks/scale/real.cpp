// mpiexec -n RANKS bench_scale PATHS equal|differing FILE
#include <sys/resource.h>

#include <cstdlib>

#include "benchmarks/scale/scale.hpp"

double timing::bench::peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1000;
}

int main(int count, char** words) {
  if (count != 4) return 2;
  timing::bench::run_at_scale(std::atoi(words[1]), words[2], words[3]);
}
