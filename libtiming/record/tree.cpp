// Starts and stops in every case: recursion, overlap, limits and CPU readings.
#include "libtiming/record/tree.hpp"

#include <algorithm>
#include <utility>

#include "libtiming/record/limits.hpp"
#include "libtiming/record/source.hpp"

namespace timing::record {
namespace {

void note_length(Node& node, Ticks length) {
  node.shortest.poke(combine(Combine::min, node.shortest.peek(), length));
  node.longest.poke(std::max(node.longest.peek(), length));
}

}  // namespace

Tree::Tree(std::int32_t thread, bool apart) : thread_(thread), apart_(apart) {
  current_ = &nodes_.append(*this);
  carried_.reserve(16);
}

timing_id Tree::start(std::string_view text, Name* known, Reentry reentry) {
  if (discarded()) clear();
  Node* node = known != nullptr ? find(known->id) : find(NameKey(text));
  if (node == nullptr) node = find_or_add(text, known);
  const bool pooled = node == nullptr || node->id == pooled_id;
  if (pooled) {
    if (known != nullptr && known->id == pooled_id) count_excess(Limit::names);
    node = &pooled_child();
  } else if (reentry == Reentry::ignore && node->recursive()) {
    return 0;
  }

  if (node->recursive() && open_frames_.peek() >= max_depth) {
    // An outer call of the same name is open, so no total is the poorer for this.
    if (!pooled) count_excess(Limit::depth);
    ++unstacked_[NameKey(text).hash()];
    Node& pool = pooled_child();
    pool.entered.set(true);
    pool.calls.add(1);
    return known != nullptr ? known->id : intern(text).id;
  }

  if (pooled) pooled_.push_back(NameKey(text).hash());
  for (Source* source : listeners()) source->starting(*this, *node);
  if (!try_enter<clock::Any>(*node)) enter(*node);
  return node->id;
}

/// Null beyond a limit.
Node* Tree::find_or_add(std::string_view text, Name* known) {
  Limit limit = Limit::paths;
  if (text.size() > max_name_bytes) {
    limit = Limit::name_length;
  } else if (current_->depth >= max_depth) {
    limit = Limit::depth;
  } else if (nodes_.size() <= max_paths) {
    Name& name = known != nullptr ? *known : intern(text);
    if (name.id != pooled_id) return &add_child(name);
    if (known != nullptr) return nullptr;
    limit = Limit::names;
  }
  if (known == nullptr || known->id != pooled_id) count_excess(limit);
  return nullptr;
}

Node& Tree::pooled_child() {
  Node* known = find(pooled_id);
  return known != nullptr ? *known : add_child(*find_name(pooled_id));
}

Node& Tree::add_child(Name& name) {
  bool recursive = false;
  if (name.nodes != nullptr || apart()) {
    for (const Node* open = current_; !open->is_root() && !recursive; open = open->parent) {
      recursive = open->name == &name;
    }
  }
  if (!recursive || !current_->recursive()) return append(*current_, name, recursive, nullptr);
  Node& anchor = *current_->parent;
  Node* target = by_id_.find(&anchor, name.id);
  return append(*current_, name, true,
                target != nullptr ? target : &append(anchor, name, true, nullptr));
}

Node& Tree::append(Node& parent, Name& name, bool recursive, Node* folded_into) {
  by_id_.reserve();
  by_name_.reserve();
  Node& node =
      nodes_.append(parent, name, static_cast<Index>(nodes_.size()), recursive, folded_into);
  by_id_.add(node);
  by_name_.add(node);
  if (!apart()) {
    node.same_name = name.nodes;
    while (!name.nodes.compare_exchange_weak(node.same_name, &node)) {
    }
  }
  return node;
}

void Tree::enter(Node& node) {
  Ticks now = clock::now();
  const bool wants_cpu = !node.recursive() && node.cpu.wants_reading();
  if (wants_cpu || now >= cpu_.deadline()) {
    read_cpu(now, true);
    if (!node.recursive()) node.cpu.stamp(cpu_.latest().cpu_ns, 0);
    now = clock::now();
  }
  open(node, now, 0);
  node.calls.add(1);
  node.recursion_depth_sum.add(static_cast<std::int64_t>(open_frames_.peek()));
}

void Tree::open(Node& node, Ticks now, Ticks carried) {
  node.entered.set(true);
  node.usual_range = 0;
  if (!node.recursive()) {
    node.carried = carried;
    node.open(now);
    current_ = &node;
    return;
  }
  const std::size_t level = open_frames_.peek();
  Frame& frame = level < frames_.size() ? frames_[level] : frames_.append();
  frame.link.set(&node);
  frame.start.set(now);
  frame.below = current_;
  frame.carried = carried;
  open_frames_.set(level + 1);
  if (current_->recursive()) current_->close(now);
  current_ = node.target;
  current_->entered.set(true);
  current_->open(now);
}

template <class Visit>
void Tree::walk_stack(Visit visit) const {
  std::size_t level = open_frames_.peek();
  for (const Node* node = current_; !node->is_root() && visit(*node);) {
    node = node->recursive() ? frames_[--level].below : node->parent;
  }
}

std::vector<const Node*> Tree::stack() const {
  std::vector<const Node*> open;
  walk_stack([&](const Node& node) {
    open.push_back(&node);
    return true;
  });
  return open;
}

std::ptrdiff_t Tree::regions_inside(const NameKey& key) const {
  // The tree's path has every open name once, which spares a stray stop the walk of a deep stack.
  const bool may_be_pooled = !pooled_.empty();
  const Node* named = current_;
  while (!named->is_root() && !named->is(key)) named = named->parent;
  if (named->is_root() && !may_be_pooled) return -1;

  std::ptrdiff_t inside = 0;
  bool found = false;
  auto pooled = pooled_.rbegin();
  walk_stack([&](const Node& node) {
    found = node.is(key) || (node.id == pooled_id && *pooled++ == key.hash());
    if (!found) ++inside;
    return !found;
  });
  return found ? inside : -1;
}

bool Tree::stop(std::string_view text) {
  const Ticks now = clock::now();
  const NameKey key(text);
  if (!unstacked_.empty()) {
    const auto open = unstacked_.find(key.hash());
    if (open != unstacked_.end()) {
      if (--open->second == 0) unstacked_.erase(open);
      return true;
    }
  }
  std::ptrdiff_t inside = regions_inside(key);
  if (inside < 0) return false;

  carried_.clear();
  carried_.reserve(inside);
  for (; inside > 0; --inside) {
    Name* name = current_->name;
    const std::uint64_t hash = name->id == pooled_id ? pooled_.back() : NameKey(name->text).hash();
    carried_.push_back({name, leave_current(now, false), hash});
  }
  const Node& ended = *current_;
  const Ticks length = leave_current(now, true);
  std::for_each(carried_.rbegin(), carried_.rend(), [&](const Carried& it) { resume(it, now); });
  for (Source* source : listeners()) source->stopped(*this, ended, length, carried_.size());
  return true;
}

void Tree::resume(const Carried& region, Ticks now) {
  Node* node = find(region.name->id);
  if (node == nullptr) node = find_or_add(region.name->text, region.name);
  if (node == nullptr) node = &pooled_child();
  if (node->id == pooled_id) pooled_.push_back(region.pooled_hash);
  // The rest of the call may be long, so it too needs a reading close to its start.
  if (!node->recursive() && (node->cpu.wants_reading() || now >= cpu_.deadline()))
    read_cpu(now, true);
  open(*node, now, region.so_far);
}

Ticks Tree::leave_current(Ticks now, bool ends) noexcept {
  Node& node = *current_;
  if (node.id == pooled_id) pooled_.pop_back();
  if (node.recursive()) return leave_recursive(now, ends);
  if (ends && try_leave(node, now)) return now - node.start.peek();
  return leave_plain(node, now, ends);
}

Ticks Tree::leave_plain(Node& node, Ticks now, bool ends) noexcept {
  now = std::max(now, node.start.peek());  // Counters on two cores can differ by a few ticks.
  const Ticks length = now - node.start.peek();
  const bool stamped = node.cpu.stamped();
  const Ticks slack = stamped ? node.cpu.slack() : node.start.peek() - cpu_.latest().at;
  const bool measure = CpuAccount::worth_reading(length, slack, cpu_);
  if (measure) read_cpu(now, length >= cpu_.long_call());
  node.close(now);
  current_ = node.parent;
  if (measure) node.cpu.measure(length, cpu_);
  node.cpu.finish(length, node.time.peek(), node.calls.peek(), cpu_);

  const Ticks whole = length + std::exchange(node.carried, 0);
  if (ends) note_length(node, whole);
  node.careful = node.special || node.cpu.wants_reading();
  const Ticks from = node.shortest.peek();
  const Ticks to = std::min(node.longest.peek() + 1, cpu_.long_call());
  const bool has_usual = !node.special && from != unknown && from < to;
  node.usual_from = has_usual ? static_cast<std::uint32_t>(from) : 0;
  node.usual_range = has_usual ? static_cast<std::uint32_t>(to - from) : 0;
  return whole;
}

Ticks Tree::leave_recursive(Ticks now, bool ends) noexcept {
  const std::size_t level = open_frames_.peek() - 1;
  const Frame& frame = frames_[level];
  now = std::max(now, current_->start.peek());
  open_frames_.set(level);
  current_->close(now);
  current_ = frame.below;
  if (current_->recursive()) current_->open(now);

  Node& link = *frame.link.peek();
  const Ticks length = std::max<Ticks>(0, now - frame.start.peek());
  link.edge_time.add(length);
  if (ends) note_length(link, length + frame.carried);
  return length + frame.carried;
}

void Tree::read_cpu(Ticks now, bool may_share) noexcept {
  const CpuSampler::Reading before = cpu_.latest();
  if (!may_share || !cpu_.fresh(now)) cpu_.read(now);
  if (discarded()) cpu_.expire();
  // Regions opened since the last reading get their start from it, before it is forgotten.
  for (Node* node = current_; !node->is_root() && !node->cpu.stamped(); node = node->parent) {
    if (node->recursive()) continue;
    const Ticks start = std::max(node->start.peek(), before.at);
    node->cpu.stamp(cpu_.between(before, start, cpu_.latest().cpu_ns), start - before.at);
    node->usual_range = 0;
  }
}

void Tree::abandon() {
  unstacked_.clear();
  if (current_->is_root()) return;
  const Ticks now = clock::now();
  abandoned_after_.set(now - current_->start.peek());
  abandoned_.set(current_);
  while (!current_->is_root()) leave_current(now, true);
}

void Tree::discard() {
  discarded_.set(true);
  cpu_.expire();  // This keeps the next start off the hot path.
}

void Tree::clear() {
  discard();
  unstacked_.clear();
  while (!current_->is_root()) stop(current_->name->text);
  for (Source* source : sources()) source->clearing(*this);
  for (std::size_t index = 1; index < nodes_.size(); ++index) nodes_[index].clear();
  for (auto& excess : excess_) excess.set(0);
  abandoned_.set(nullptr);
  discarded_.set(false);
}

}  // namespace timing::record
