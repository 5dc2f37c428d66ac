#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "writers/hdf5/matrix_reader.hpp"

namespace timing::hdf5 {

/// Puts a rank's own rows together again from the matrices and /threads.
class RankReader {
 public:
  /// `profile` must outlive this object.
  RankReader(hid_t file, const Profile& profile);

  /// The lowest rank above `rank` whose rows are in the file.
  std::optional<std::int32_t> after(std::int32_t rank) const;
  std::optional<RankProfile> read(std::int32_t rank);
  MatrixReader& timers() { return matrices_.front(); }

 private:
  struct StoredRank {
    std::int32_t rank = 0;
    std::size_t thread_rows = 0;
    std::size_t first_thread_row = 0;
  };

  /// Where each of a table's rows stands among one rank's. Filling it costs only that rank's rows.
  class Positions {
   public:
    void assign(std::vector<Index> rows, std::size_t all_rows);
    const std::vector<Index>& rows() const { return rows_; }
    /// Throws Failure if the rank lacks the row.
    Index of(Index row) const;

   private:
    std::vector<Index> rows_;
    std::vector<Index> positions_;
  };

  std::vector<StoredRank>::const_iterator first_from(std::int32_t rank) const;
  void read_shape(std::int32_t rank, RankProfile& rows);
  void read_threads(const StoredRank& rank, RankProfile& rows);

  const Profile& profile_;
  std::vector<StoredRank> ranks_;
  std::vector<MatrixReader> matrices_;
  Positions timers_;
  Positions paths_;
  std::vector<OpenRegion> open_;  ///< In order of rank.

  struct ThreadColumns {
    Dataset thread;
    Dataset timer;
    std::vector<std::pair<Metric, Dataset>> values;
  };
  std::optional<ThreadColumns> threads_;
};

}  // namespace timing::hdf5
