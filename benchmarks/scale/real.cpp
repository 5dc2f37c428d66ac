// mpiexec -n RANKS bench_scale PATHS equal|differing FILE
#include <cstdlib>

#include "benchmarks/scale/scale.hpp"

int main(int count, char** words) {
  if (count != 4) return 2;
  timing::bench::run_at_scale(std::atoi(words[1]), words[2], words[3]);
}
