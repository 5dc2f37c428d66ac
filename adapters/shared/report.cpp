#include "adapters/shared/report.hpp"

#include "adapters/shared/mpi_link.hpp"
#include "libtiming/profile/reduction.hpp"
#include "libtiming/record/guard.hpp"
#include "libtiming/record/settings.hpp"

namespace timing::adapter {

std::string collective_table(int comm, RankProfile (*read)(),
                             const text::Options& options) noexcept {
  std::optional<RankProfile> own;
  if (!record::disabled()) record::guarded([&] { own = read(); });
  std::string table;
  record::guarded([&] {
    const MpiCalls* mpi = mpi_was_initialized() ? mpi_calls() : nullptr;
    std::optional<Profile> profile;
    if (mpi != nullptr && mpi->is_running()) {
      profile = mpi->reduce(comm, std::move(own));
    } else if (own) {
      // The table then says that it has only one of the job's ranks.
      own->place(record::place().rank, record::place().ranks);
      if (record::place().rank == 0) profile = reduce(*own);
    }
    if (profile && !profile->rank_info.empty())
      table = text::render(MemoryResult(std::move(*profile)), options);
  });
  return table;
}

}  // namespace timing::adapter
