// A Kokkos program that knows nothing of libtiming.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int count, char** arguments) {
  const Kokkos::ScopeGuard kokkos(count, arguments);
  constexpr int length = 100;
  const Kokkos::View<int*> values(Kokkos::ViewAllocateWithoutInitializing("values"), length);
  const Kokkos::View<int*> copy(Kokkos::ViewAllocateWithoutInitializing("copy"), length);
  std::uint32_t section = 0;
  Kokkos::Profiling::createProfileSection("section", &section);
  int sum = 0;
  for (int round = 0; round < 3; ++round) {
    Kokkos::Profiling::startSection(section);
    Kokkos::Profiling::pushRegion("solve");
    Kokkos::parallel_for(
        "fill", length, KOKKOS_LAMBDA(int at) { values(at) = at; });
    Kokkos::Profiling::stopSection(section);
    Kokkos::parallel_reduce(
        "sum", length, KOKKOS_LAMBDA(int at, int& total) { total += values(at); }, sum);
    Kokkos::Profiling::popRegion();
  }
  Kokkos::parallel_scan(
      "scan", length, KOKKOS_LAMBDA(int at, int& total, bool /*last*/) { total += values(at); });
  Kokkos::deep_copy(copy, values);
  Kokkos::Profiling::destroyProfileSection(section);
  std::printf("sum %d\n", sum);
}
