#include "libtiming/record/names.hpp"

#include <memory>

#include "libtiming/profile/row_finder.hpp"
#include "libtiming/record/limits.hpp"
#include "libtiming/record/name_key.hpp"
#include "libtiming/record/run.hpp"

namespace timing::record {
namespace {

struct Names {
  Names() { add(pooled_name); }

  Name* find(std::string_view text) const {
    const Index row =
        finder.find(NameKey(text).hash(), [&](Index at) { return list[at].text == text; });
    return row == no_index ? nullptr : &list[row];
  }

  Name& add(std::string_view text) {
    const auto row = static_cast<Index>(list.size());
    Name& name = list.append(text, static_cast<timing_id>(row) + pooled_id);
    finder.add(NameKey(text).hash(), row);
    return name;
  }

  AppendOnly<Name> list;
  RowFinder finder;
};

Names& names() {
  static Names& instance = *new Names;
  return instance;
}

}  // namespace

Name& intern(std::string_view name) {
  Names& all = names();
  name = before_nul(name);
  if (name.size() > max_name_bytes) return all.list[0];
  const auto lock = lock_run();
  if (Name* known = all.find(name)) return *known;
  return all.list.size() > max_names ? all.list[0] : all.add(name);
}

Name* find_name(std::string_view name) {
  const Names& all = names();
  const auto lock = lock_run();
  return all.find(before_nul(name));
}

Name* find_name(timing_id id) {
  const auto row = static_cast<std::size_t>(id) - pooled_id;
  return row < names().list.size() ? &names().list[row] : nullptr;
}

void set_file(Name& name, std::string_view file) {
  if (name.file != nullptr) return;
  auto copy = std::make_unique<const std::string>(file.substr(0, max_name_bytes));
  const std::string* none = nullptr;
  if (name.file.compare_exchange_strong(none, copy.get())) static_cast<void>(copy.release());
}

}  // namespace timing::record
