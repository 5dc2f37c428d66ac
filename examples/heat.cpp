// Heat flow in a plate, by explicit time steps, with the rows split among the ranks. Hot cells also
// need a costly radiation term, and they all lie on one rank: the others wait for it in "halo".
#include <mpi.h>
#include <timing/timing.hpp>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

namespace {

constexpr int columns = 512;
constexpr int rows_per_rank = 256;

/// One rank's rows, with a row of each neighbour's above and below.
struct Plate {
  int rank = 0;
  int ranks = 1;
  std::vector<double> now = std::vector<double>((rows_per_rank + 2) * columns);
  std::vector<double> next = now;

  double* row(int number) { return &now[number * columns]; }
};

void set_up(Plate& plate) {
  TIMING_FUNCTION();
  const double hot_row = (plate.ranks / 2 + 0.5) * rows_per_rank;  // NOLINT(*-integer-division)
  for (int row = 1; row <= rows_per_rank; ++row) {
    for (int column = 1; column < columns - 1; ++column) {
      const double distance =
          std::hypot(plate.rank * rows_per_rank + row - hot_row, column - columns / 2.0);
      plate.row(row)[column] = distance < 120 ? 1500 : 0;
    }
  }
}

void exchange_rows(Plate& plate) {
  TIMING_SCOPE("halo");
  const int above = plate.rank > 0 ? plate.rank - 1 : MPI_PROC_NULL;
  const int below = plate.rank + 1 < plate.ranks ? plate.rank + 1 : MPI_PROC_NULL;
  MPI_Sendrecv(plate.row(1), columns, MPI_DOUBLE, above, 0, plate.row(rows_per_rank + 1), columns,
               MPI_DOUBLE, below, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Sendrecv(plate.row(rows_per_rank), columns, MPI_DOUBLE, below, 0, plate.row(0), columns,
               MPI_DOUBLE, above, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void conduct(Plate& plate) {
  TIMING_FUNCTION();
  for (int row = 1; row <= rows_per_rank; ++row) {
    const double* cells = plate.row(row);
    for (int at = 1; at < columns - 1; ++at) {
      const double around =
          cells[at - 1] + cells[at + 1] + cells[at - columns] + cells[at + columns];
      plate.next[row * columns + at] = 0.2 * (cells[at] + around);
    }
  }
  plate.now.swap(plate.next);
}

/// Cools each hot cell by an implicit step of the fourth-power law, solved by Newton's method.
void radiate(Plate& plate) {
  TIMING_FUNCTION();
  constexpr double emission = 2e-13;
  for (double& cell : plate.now) {
    if (cell < 500) continue;
    const double before = cell;
    for (int iteration = 0; iteration < 12; ++iteration) {
      cell -=
          (cell + emission * std::pow(cell, 4) - before) / (1 + 4 * emission * std::pow(cell, 3));
    }
  }
}

double total_heat(Plate& plate) {
  TIMING_FUNCTION();
  double heat = std::accumulate(plate.row(1), plate.row(rows_per_rank + 1), 0.0);
  MPI_Allreduce(MPI_IN_PLACE, &heat, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return heat;
}

void simulate(int steps) {
  TIMING_SCOPE("heat");
  Plate plate;
  MPI_Comm_rank(MPI_COMM_WORLD, &plate.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &plate.ranks);
  set_up(plate);
  for (int step = 0; step < steps; ++step) {
    {
      TIMING_SCOPE("step");
      exchange_rows(plate);
      conduct(plate);
      radiate(plate);
    }
    timing_step();
  }
  const double heat = total_heat(plate);
  if (plate.rank == 0) std::printf("Heat left after %d steps: %.6g\n", steps, heat);
}

}  // namespace

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  simulate(count > 1 ? std::atoi(arguments[1]) : 100);
  MPI_Finalize();
}
