// What module timing_dbcsr prints.
#include "adapters/shared/report.hpp"

#include "libtiming/record/guard.hpp"
#include "libtiming/record/read_tree.hpp"
#include "libtiming/record/record.hpp"

using namespace timing;

extern "C" {

void timing_dbcsr_report(int unit, double threshold, bool by_self, bool max_rank,
                         int comm) noexcept {
  const auto read = [] { return record::read_tree(*record::this_tree()); };
  const std::string table =
      adapter::collective_table(comm, read,
                                {.style = text::Style::dbcsr,
                                 .sort = by_self ? text::Sort::self : text::Sort::total,
                                 .threshold = threshold,
                                 .notes = false,
                                 .max_rank = max_rank});
  if (unit != -1) adapter::write_lines(unit, table);
}

void timing_dbcsr_print_stack(int unit) noexcept {
  record::guarded([&] { adapter::write_lines(unit, record::describe_stack()); });
}
}
