#include "libtiming/sources/energy_counters.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>

#include "libtiming/record/run.hpp"
#include "libtiming/record/settings.hpp"
#include "libtiming/sources/library.hpp"
#include "libtiming/sources/selection.hpp"

namespace timing::record {
namespace {

namespace fs = std::filesystem;
using Counters = std::vector<EnergyCounter>;

template <class Value>
std::optional<Value> first_word(const fs::path& file) {
  Value value{};
  return std::ifstream(file) >> value ? std::optional(value) : std::nullopt;
}

fs::path sysfs() {
  const std::string_view given = text_setting("TIMING_SYSFS");
  std::error_code ignored;
  return given.empty() ? "/sys" : fs::weakly_canonical(fs::absolute(given, ignored), ignored);
}

void add_file(Counters& counters, const fs::path& file, std::int64_t unit_uj,
              std::int64_t range_uj) {
  const auto read = [file, unit_uj]() -> std::optional<std::int64_t> {
    const std::int64_t value = first_word<std::int64_t>(file).value_or(unknown);
    if (value < 0 || value > INT64_MAX / unit_uj) return std::nullopt;
    return value * unit_uj;
  };
  if (read()) {
    counters.push_back({file, range_uj, read});
  } else {
    note_energy_problem("cannot read " + file.string() + ", so it is left out");
  }
}

/// Packages and their memory. Cores and graphics are part of a package, "psys" contains it, and
/// intel-rapl-mmio repeats it. AMD's processors have the same names.
Counters rapl() {
  std::map<fs::path, std::string> zones;
  std::error_code ignored;
  for (const fs::path& zone : fs::directory_iterator(sysfs() / "class/powercap", ignored)) {
    if (zone.filename().string().starts_with("intel-rapl:"))
      zones[zone] = first_word<std::string>(zone / "name").value_or("");
  }
  Counters counters;
  for (const auto& [zone, name] : zones) {
    if (!name.starts_with("package") && name != "dram") continue;
    add_file(counters, zone / "energy_uj", 1,
             first_word<std::int64_t>(zone / "max_energy_range_uj").value_or(0));
  }
  return counters;
}

/// Joules of the whole node, with its GPUs.
Counters cray() {
  const fs::path file = sysfs() / "cray/pm_counters/energy";
  Counters counters;
  std::error_code ignored;
  if (fs::exists(file, ignored)) add_file(counters, file, 1'000'000, 0);
  return counters;
}

/// Every GPU that the process may see. NVML's calls return 0 for success.
Counters nvml() {
  using Gpu = void*;
  int (*initialise)() = nullptr;
  int (*count_gpus)(unsigned*) = nullptr;
  int (*gpu_at)(unsigned, Gpu*) = nullptr;
  int (*uuid_of)(Gpu, char*, unsigned) = nullptr;
  int (*millijoules_of)(Gpu, unsigned long long*) = nullptr;
  const Library library({"libnvidia-ml.so.1"});
  unsigned count = 0;
  if (!library.find(initialise, "nvmlInit_v2") ||
      !library.find(count_gpus, "nvmlDeviceGetCount_v2") ||
      !library.find(gpu_at, "nvmlDeviceGetHandleByIndex_v2") ||
      !library.find(uuid_of, "nvmlDeviceGetUUID") ||
      !library.find(millijoules_of, "nvmlDeviceGetTotalEnergyConsumption") || initialise() != 0 ||
      count_gpus(&count) != 0) {
    return {};
  }
  Counters counters;
  for (unsigned index = 0; index < count; ++index) {
    Gpu gpu = nullptr;
    std::array<char, 96> uuid{};
    // A GPU that belongs to another job gives no handle.
    if (gpu_at(index, &gpu) != 0 || uuid_of(gpu, uuid.data(), uuid.size()) != 0) continue;
    const auto read = [gpu, millijoules_of]() -> std::optional<std::int64_t> {
      unsigned long long millijoules = 0;
      if (millijoules_of(gpu, &millijoules) != 0) return std::nullopt;
      return static_cast<std::int64_t>(millijoules * 1000);
    };
    if (read()) {
      counters.push_back({uuid.data(), 0, read});
    } else {
      note_energy_problem("a GPU has no energy counter, so it is left out");
    }
  }
  return counters;
}

struct Family {
  std::string_view name;
  Counters (*find)();
  bool whole_node;
};
constexpr std::array families{Family{"cray", cray, true}, Family{"rapl", rapl, false},
                              Family{"nvml", nvml, false}};

}  // namespace

void note_energy_problem(const std::string& detail) {
  note_problem(problem::source_missing, "Energy", detail);
}

std::vector<EnergyCounter> find_energy_counters() {
  const std::vector<std::string> wanted = list_setting("TIMING_ENERGY");
  const auto is_named = [&](const Family& family) {
    return std::find(wanted.begin(), wanted.end(), family.name) != wanted.end();
  };
  const auto named = std::count_if(families.begin(), families.end(), is_named);
  if (named > 0 && named != std::ssize(wanted))
    note_problem(problem::bad_setting, "TIMING_ENERGY", text_setting("TIMING_ENERGY"));

  Counters all;
  for (const Family& family : families) {
    if (named > 0 && !is_named(family)) continue;
    Counters found = family.find();
    if (found.empty() && named > 0)
      note_energy_problem("no readable " + std::string(family.name) + " counter");
    if (!found.empty() && family.whole_node) return found;
    all.insert(all.end(), found.begin(), found.end());
  }
  if (all.empty() && named == 0) note_energy_problem("no readable RAPL, Cray or NVML counter");
  return all;
}

}  // namespace timing::record
