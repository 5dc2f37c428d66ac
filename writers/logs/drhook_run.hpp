// The Dr.Hook profiles of the processes of one run.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "writers/logs/drhook_table.hpp"

namespace timing::logs {

class DrhookRun final : public Run {
 public:
  /// Starts the next process's table, which is valid until another starts.
  DrhookTable& open_table(DrhookTable header, const std::string& path);
  bool has_process(std::int64_t process) const;
  /// Adds the processes of another file.
  void absorb(DrhookRun& other);

  bool has_table() const override { return !processes_.empty() || (open_ && !open_->rows.empty()); }
  /// Throws Error if the profiles are not of one run.
  std::unique_ptr<Result> finish() override;

 private:
  struct Process {
    std::string path;
    DrhookTable header;  ///< Without its rows.
    RankProfile rank;
  };

  void close_table();
  void add(Process process);
  void check_one_run() const;

  std::optional<DrhookTable> open_;
  std::string open_path_;
  std::map<std::int64_t, Process> processes_;
};

}  // namespace timing::logs
