#include <doctest/doctest.h>

#include <map>
#include <random>

#include "libtiming/record/limits.hpp"
#include "tests/record/recording.hpp"

using namespace timing;
using namespace timing::test;

namespace {

/// "a/b" -> {calls, total}
std::map<std::string, std::pair<std::int64_t, std::int64_t>> paths_of(const RankProfile& rank) {
  std::map<std::string, std::pair<std::int64_t, std::int64_t>> paths;
  for (Index path = 0; path < rank.paths.size(); ++path) {
    std::string text;
    for (const auto name : rank.names_along(path))
      text.append(text.empty() ? "" : "/").append(name);
    paths[text] = {rank.path_values.at(path, Metric::calls),
                   rank.path_values.at(path, Metric::total)};
  }
  return paths;
}

/// The accounting rules, done the slow and obvious way.
struct Model {
  struct Call {
    std::string name;
    std::int64_t so_far = 0;
  };

  void start(const std::string& name) {
    if (!stack.empty()) ++edge_calls[{stack.back().name, name}];
    stack.push_back({name});
    ++timers[name][Metric::calls];
    timers[name][Metric::depth_sum] += std::ssize(stack);
  }

  void stop(const std::string& name) {
    for (auto at = stack.size(); at-- > 0;) {
      if (stack[at].name != name) continue;
      auto& values = timers[name];
      const std::int64_t length = stack[at].so_far;
      values[Metric::longest] = std::max(values[Metric::longest], length);
      std::int64_t& shortest = values.try_emplace(Metric::shortest, length).first->second;
      shortest = std::min(shortest, length);
      stack.erase(stack.begin() + static_cast<std::ptrdiff_t>(at));
      return;
    }
  }

  void advance(std::int64_t wall, std::int64_t cpu) {
    std::map<std::string, bool> counted;
    for (std::size_t at = 0; at < stack.size(); ++at) {
      const std::string& name = stack[at].name;
      stack[at].so_far += wall;
      if (at > 0) edge_ns[{stack[at - 1].name, name}] += wall;
      if (std::exchange(counted[name], true)) continue;
      timers[name][Metric::total] += wall;
      timers[name][Metric::cpu] += cpu;
    }
    if (!stack.empty()) timers[stack.back().name][Metric::self] += wall;
  }

  std::vector<Call> stack;
  std::map<std::string, std::map<Metric, std::int64_t>> timers;
  std::map<std::pair<std::string, std::string>, std::int64_t> edge_calls;
  std::map<std::pair<std::string, std::string>, std::int64_t> edge_ns;
};

void require_same(const RankProfile& rank, Model& model, std::initializer_list<Metric> compared) {
  REQUIRE(rank.timers.size() == model.timers.size());
  for (auto& [name, values] : model.timers) {
    for (const Metric metric : compared) REQUIRE(value(rank, name, metric) == values[metric]);
  }
  auto calls = model.edge_calls;
  auto times = model.edge_ns;
  for (Index row = 0; row < rank.edges.size(); ++row) {
    const std::pair edge{rank.timers[rank.edges[row].caller].name,
                         rank.timers[rank.edges[row].callee].name};
    calls[edge] -= rank.edge_values.at(row, Metric::calls);
    times[edge] -= rank.edge_values.at(row, Metric::total);
  }
  for (const auto& [edge, left] : calls) REQUIRE(left == 0);
  for (const auto& [edge, left] : times) REQUIRE(left == 0);
}

}  // namespace

TEST_CASE("random nesting, recursion, overlap and stray stops follow the rules exactly") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random(seed);
    const Recording recording;
    Model model;
    const bool long_calls = seed % 2 == 0;
    const auto any_name = [&] { return std::string(1 + random() % (2 + seed % 6) * 5, 'n'); };
    for (int event = 0; event < 400; ++event) {
      const auto dice = random() % 20;
      const std::string name =
          dice >= 12 && !model.stack.empty() ? model.stack.back().name : any_name();
      const bool by_id = random() % 2 == 0;
      if (dice < 9) {
        by_id ? start(timing_register(name.c_str())) : start(name);
        model.start(name);
      } else {
        by_id ? stop(timing_register(name.c_str())) : stop(name);
        model.stop(name);
      }
      const auto wall =
          static_cast<std::int64_t>(long_calls ? 100'000 + random() % second : random() % 3000);
      const auto cpu = static_cast<std::int64_t>(random() % (3 * wall + 1));
      Recording::advance(wall, cpu);
      model.advance(wall, cpu);
    }
    require_same(recording.read(), model,
                 {Metric::calls, Metric::total, Metric::self, Metric::depth_sum});
    if (long_calls) require_same(recording.read(), model, {Metric::cpu});
    while (!model.stack.empty()) {
      const std::string name = model.stack.back().name;
      stop(name);
      model.stop(name);
    }
    require_same(recording.read(), model, {Metric::total, Metric::shortest, Metric::longest});
  }
}

TEST_CASE("a region that outlives its parent carries on at the top, with no new call") {
  const Recording recording;
  start("A");
  Recording::advance(second);
  start("B");
  Recording::advance(second);
  stop("A");
  Recording::advance(3 * second);
  stop("B");
  const RankProfile rank = recording.read();
  CHECK(value(rank, "A", Metric::total) == 2 * second);
  CHECK(value(rank, "A", Metric::self) == second);
  CHECK(value(rank, "B", Metric::self) == 4 * second);
  CHECK(value(rank, "B", Metric::longest) == 4 * second);
  CHECK(paths_of(rank) == decltype(paths_of(rank)){{"A", {1, 2 * second}},
                                                   {"A/B", {1, second}},
                                                   {"B", {0, 3 * second}}});
}

TEST_CASE("recursion counts every call, and the outermost time") {
  const Recording recording;
  for (const char* name : {"A", "B", "A"}) {
    start(name);
    Recording::advance(second);
  }
  CHECK(timing_seconds("A") == 3);
  CHECK(timing_seconds("never started") == -1);
  for (const char* name : {"A", "B", "A"}) stop(name);
  const RankProfile rank = recording.read();
  CHECK(value(rank, "A", Metric::calls) == 2);
  CHECK(value(rank, "A", Metric::total) == 3 * second);
  CHECK(value(rank, "A", Metric::self) == 2 * second);
  CHECK(value(rank, "B", Metric::total) == 2 * second);
  CHECK(value(rank, "B", Metric::self) == second);
}

TEST_CASE("recursion 10,000 deep makes a small tree and exact depth sums") {
  const Recording recording;
  for (int level = 0; level < 10'000; ++level) start(level % 2 == 0 ? "even" : "odd");
  for (int level = 10'000; level-- > 0;) stop(level % 2 == 0 ? "even" : "odd");
  const RankProfile rank = recording.read();
  CHECK(rank.paths.size() == 4);
  CHECK(value(rank, "even", Metric::depth_sum) == 25'000'000);
  CHECK(value(rank, "odd", Metric::depth_sum) == 25'005'000);
  CHECK(rank.problems.empty());
}

TEST_CASE("100,000 paths, depth 10,000 and names of 1,024 bytes are within the limits") {
  const Recording recording;
  const std::string long_name(1024, 'x');
  Recording::call(long_name, 7, 7);
  for (int level = 0; level < 10'000; ++level) start(std::to_string(level));
  for (int level = 10'000; level-- > 0;) stop(std::to_string(level));
  for (int outer = 0; outer < 300; ++outer) {
    const Scope scope("outer " + std::to_string(outer));
    for (int inner = 0; inner < 299; ++inner) Recording::call(std::to_string(inner), 1, 1);
  }
  const RankProfile rank = recording.read();
  CHECK(rank.paths.size() == 100'001);
  CHECK(rank.problems.empty());
  CHECK(value(rank, long_name, Metric::total) == 7);
  CHECK(value(rank, "9999", Metric::depth_sum) == 10'000);
}

TEST_CASE("names that are too long are pooled, and still nest and overlap") {
  const Recording recording;
  const std::string first(1025, 'a');
  const std::string other(70'000, 'b');
  start("main");
  start(first);
  start(other);
  Recording::advance(second);
  stop(first);
  Recording::advance(second);
  stop(other);
  Recording::advance(second);
  stop("main");
  const RankProfile rank = recording.read();
  CHECK(value(rank, pooled_name, Metric::calls) == 2);
  CHECK(value(rank, pooled_name, Metric::total) == 2 * second);
  CHECK(value(rank, "main", Metric::self) == second);
  CHECK(rank.problems == std::vector<Problem>{{problem::limit, "name length", "", 2}});
  CHECK(rank.open.empty());
}

TEST_CASE("recursion beyond the depth limit is counted, and unwinds") {
  const Recording recording;
  constexpr std::int64_t calls = record::max_depth + 101;
  for (int call = 0; call < calls; ++call) start("deep");
  Recording::call("leaf", second, second);
  for (int call = 1; call < calls; ++call) stop("deep");
  Recording::advance(second);
  stop("deep");
  const RankProfile rank = recording.read();
  CHECK(value(rank, "deep", Metric::total) == 2 * second);
  CHECK(value(rank, "leaf", Metric::total) == second);
  CHECK(value(rank, pooled_name, Metric::calls) == 100);
  CHECK(rank.problems == std::vector<Problem>{{problem::limit, "depth", "", 100}});
  CHECK(rank.open.empty());
}

TEST_CASE("names are matched by content, whatever their buffer or trailing blanks") {
  const Recording recording;
  std::string buffer;
  for (std::size_t length = 1; length <= 70; ++length) {
    for (std::size_t changed = 0; changed < length; ++changed) {
      buffer.assign(length, '-')[changed] = '+';
      TIMING_SCOPE(buffer.c_str());
    }
  }
  timing_start("+-  ");
  timing_stop_n("+-            ", 14);
  timing_start_n("+-\0x", 4);
  timing_stop_id(timing_register_n("+- \0", 4));
  const RankProfile rank = recording.read();
  CHECK(rank.timers.size() == 70 * 71 / 2);
  CHECK(value(rank, "+-", Metric::calls) == 3);
}

TEST_CASE("a scope whose name is chosen at run time gets each name") {
  const Recording recording;
  for (const bool first : {true, false, false}) {
    TIMING_SCOPE(first ? "first" : "later");
  }
  CHECK(value(recording.read(), "later", Metric::calls) == 2);
}
