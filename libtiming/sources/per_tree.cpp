#include "libtiming/sources/per_tree.hpp"

namespace timing::record {

void NodeSums::add(Index node, std::int64_t amount) {
  while (sums_.size() <= node) sums_.append(unknown);
  sums_[node].set(combine(Combine::sum, sums_[node].peek(), amount));
}

void NodeSums::clear() {
  for (std::size_t node = 0; node < sums_.size(); ++node) sums_[node].set(unknown);
}

void NodeSums::copy_to(Table<std::int64_t>& by_node, Metric metric) const {
  for (std::size_t node = 1; node < by_node.rows(); ++node) {
    if (at(node) != unknown) by_node.edit(node, metric) = at(node);
  }
}

}  // namespace timing::record
