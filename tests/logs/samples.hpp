// Small logs made up for these tests, and ways to read and to spoil them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libtiming/profile/result.hpp"

namespace timing::test {

inline const std::string qe_banner = R"(
     Program PWSCF v.7.3 starts on  5Mar2026 at  9: 4:17

     Parallel version (MPI & OpenMP), running on      12 processor cores
     Number of MPI processes:                 4
     Threads/MPI process:                     3

     total cpu time spent up to now is        0.4 secs
)";

inline const std::string qe_table = R"(
     init_run     :      1.25s CPU      1.50s WALL (       1 calls)
     electrons    :     70.00s CPU     80.25s WALL (       2 calls)

     Called by electrons:
     h_psi:calbec :      0.52s CPU      0.64s WALL (    1509 calls)
                                        0.62s GPU  (    1500 calls)
     init (read)  :      0.00s CPU      0.01s WALL (12345678 calls)

     PWSCF        :   1m11.50s CPU   1m22.00s WALL

)";

inline const std::string qe_log = qe_banner + qe_table + "   JOB DONE.\n";

inline const std::string cp2k_banner = R"(
 DBCSR| MPI: Number of processes                                               4
  **** **** ******  **  PROGRAM STARTED AT               2026-03-05 09:04:17.551
 CP2K| version string:                                       CP2K version 2024.2
 GLOBAL| Total number of message passing processes                             4
 GLOBAL| Number of threads for this process                                    2
)";

inline const std::string dbcsr_heading = R"(
 -------------------------------------------------------------------------------
 -                                                                             -
 -                                T I M I N G                                  -
 -                                                                             -
 -------------------------------------------------------------------------------
 SUBROUTINE                       CALLS  ASD         SELF TIME        TOTAL TIME MAXRANK
                                MAXIMUM       AVERAGE  MAXIMUM  AVERAGE  MAXIMUM
)";

inline const std::string dbcsr_rule = " " + std::string(79, '-') + "\n\n";

inline const std::string dbcsr_table = dbcsr_heading +
                                       std::string(R"(
 CP2K                                 1  1.0    0.250    0.500   10.000   10.125       0
 scf_loop                            12  2.3    4.000    6.500    9.750    9.875       3
 mp_sum                             700 11.4    0.000    0.000    0.000    0.000       1
 mp_bcast                             3  2.0    0.000    0.000    0.000    0.000       0
)")
                                           .substr(1) +
                                       dbcsr_rule;

inline const std::string cp2k_log = cp2k_banner + dbcsr_table;

/// The header of a profile of process `process` of `processes`, with three routines.
std::string drhook_header(int process, int processes);

inline const std::string drhook_rows = std::string(R"(
    1    60.00        0.600        0.600        0.900              3      200.00      300.00   *STEP@1:step.F90
                                                                             (6,000; 10,000; 2,000; 1,000; 3,000)
    2    30.00        0.900        0.300        0.300              4       75.00       75.00    MOD:LEAF@1
    3    20.00        0.900        0.200        0.250              2      100.00      125.00    STEP@2:step.F90
    4    10.00        1.000        0.100        1.000              1      100.00     1000.00    MAIN@1
)")
                                           .substr(1);

inline const std::string drhook_merged = R"(Name of the executable : ./model
Number of MPI-tasks : 4
Number of OpenMP-threads : 2
Wall-times over all MPI-tasks (secs) : Min=0.900, Max=1.100, Avg=1.000, StDev=0.100
Routines whose total time (i.e. sum) > 0.001 secs will be included in the listing
  Avg-%   Avg.time   Min.time   Max.time   St.dev  Imbal-%   # of calls : Name of the routine
 75.00%      0.750      0.500      1.000    0.200   50.00%           28 : MOD:STEP
 25.00%      0.250      1.000      1.000    0.500    0.00%            1 : OUTPUT
100.00%      1.000      0.500      1.000
)";

/// Reads texts as the files "1", "2" and so on. Their folder is left out of notes and errors.
std::unique_ptr<Result> read_logs(const std::vector<std::string>& texts,
                                  std::optional<int> run = {});
inline std::unique_ptr<Result> read_log(const std::string& text, std::optional<int> run = {}) {
  return read_logs({text}, run);
}

/// The timer must exist.
Summary value(const Result& result, std::string_view timer, Metric metric);
std::vector<std::string> names(const Result& result);
/// One a line.
std::string notes(const Result& result);

/// Every `from`, of which there must be one.
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string prefixed(const std::string& text, const std::string& prefix);

}  // namespace timing::test
