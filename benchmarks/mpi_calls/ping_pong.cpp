// What MPI wrappers add to a call, side by side: mpiexec -n 2 bench_mpi_calls
// The peers must have been built for the same MPI library, GPTL with its MPI wrappers.
#include <dlfcn.h>
#include <fmt/format.h>
#include <mpi.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "libtiming/sources/clock.hpp"

namespace {

struct Wrappers {
  std::string name;
  decltype(&MPI_Send) send;
  decltype(&MPI_Recv) receive;
};

void read_counter() { asm volatile("" : : "r"(timing::clock::Counter::now()) : "memory"); }

template <auto function, class... Arguments>
int between_reads(Arguments... arguments) {
  read_counter();
  const int error = function(arguments...);
  read_counter();
  return error;
}

template <class Function>
Function* load(const char* library, const std::string& symbol) {
  void* handle = dlopen(library, RTLD_NOW);
  void* found = handle != nullptr ? dlsym(handle, symbol.c_str()) : nullptr;
  if (found == nullptr) {
    fmt::print(stderr, "{}\n", dlerror());
    PMPI_Abort(MPI_COMM_WORLD, 1);
  }
  return reinterpret_cast<Function*>(found);
}

void exchange(const Wrappers& with, int peer, bool sends_first, int rounds) {
  double value = 0;
  for (int round = 0; round < rounds; ++round) {
    if (sends_first) with.send(&value, 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD);
    with.receive(&value, 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (!sends_first) with.send(&value, 1, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD);
  }
}

Wrappers load_wrappers(const char* name, const char* library, const std::string& prefix) {
  Wrappers loaded{name, load<decltype(MPI_Send)>(library, prefix + "MPI_Send"),
                  load<decltype(MPI_Recv)>(library, prefix + "MPI_Recv")};
  exchange(loaded, MPI_PROC_NULL, true, 1);
  return loaded;
}

std::vector<Wrappers> contenders() {
  std::vector<Wrappers> all{
      {"no wrapper", PMPI_Send, PMPI_Recv},
      {"two bare counter reads", between_reads<PMPI_Send>, between_reads<PMPI_Recv>},
      load_wrappers("libtiming", TIMING_LIBRARY, "")};
#ifdef GPTL_LIBRARY
  constexpr int cycle_counter = 2;
  load<int(int)>(GPTL_LIBRARY, "GPTLsetutr")(cycle_counter);
  load<int()>(GPTL_LIBRARY, "GPTLinitialize")();
  all.push_back(load_wrappers("GPTL, TSC clock", GPTL_LIBRARY, ""));
#endif
#ifdef CALIPER_LIBRARY
  // Last, because it redirects every later look-up of an MPI function to itself.
  setenv("CALI_CONFIG", "runtime-report,profile.mpi,output=/dev/null", 1);
  load<void()>(CALIPER_LIBRARY, "cali_init")();
  all.push_back(load_wrappers("Caliper, runtime-report", CALIPER_LIBRARY, "wrap_"));
#endif
  return all;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

/// Latency wanders, so each short batch is set against the unwrapped one of its own turn.
/// Returns what each contender adds to a call, and first the unwrapped call's own time.
std::vector<double> measure(const std::vector<Wrappers>& all, int rank, int peer) {
  constexpr int rounds = 100;
  std::vector<std::vector<double>> added_ns(all.size());
  std::vector<double> plain_ns;
  std::vector<std::size_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::mt19937 random;  // The same on both ranks.
  std::vector<double> call_ns(all.size());
  for (int turn = 0; turn < 3000; ++turn) {
    std::shuffle(order.begin(), order.end(), random);
    for (const std::size_t at : order) {
      PMPI_Barrier(MPI_COMM_WORLD);
      const double start = PMPI_Wtime();
      exchange(all[at], peer, rank == 0, rounds);
      call_ns[at] = (PMPI_Wtime() - start) * 1e9 / (2 * rounds);
    }
    plain_ns.push_back(call_ns[0]);
    for (std::size_t at = 1; at < all.size(); ++at)
      added_ns[at].push_back(call_ns[at] - call_ns[0]);
  }
  std::vector<double> medians{median(plain_ns)};
  for (std::size_t at = 1; at < all.size(); ++at) medians.push_back(median(added_ns[at]));
  return medians;
}

void print(const char* title, const std::vector<Wrappers>& all, const std::vector<double>& ns) {
  constexpr std::size_t ours = 2;
  fmt::print("{}: {:.1f} ns a call. Added to that, and as a multiple of libtiming's:\n", title,
             ns[0]);
  for (std::size_t at = 1; at < all.size(); ++at) {
    fmt::print("  {:<28}{:>8.1f} ns{:>8.2f}x\n", all[at].name, ns[at], ns[at] / ns[ours]);
  }
}

}  // namespace

int main(int count, char** arguments) {
  PMPI_Init(&count, &arguments);
  int rank = 0;
  int ranks = 0;
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  PMPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const std::vector<Wrappers> all = contenders();
  // In a ping-pong, part of a wrapper's work is hidden behind the message in flight.
  const auto alone = measure(all, rank, MPI_PROC_NULL);
  if (rank == 0) print("To MPI_PROC_NULL", all, alone);
  if (ranks == 2) {
    const auto paired = measure(all, rank, 1 - rank);
    if (rank == 0) print("Ping-pong of 8 bytes", all, paired);
  }
  std::fflush(stdout);
  PMPI_Finalize();
  std::_Exit(0);  // So that no contender writes its report.
}
