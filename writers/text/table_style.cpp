// The default table and the tree.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "writers/text/cautions.hpp"
#include "writers/text/closing_sections.hpp"
#include "writers/text/fields.hpp"
#include "writers/text/indent.hpp"
#include "writers/text/labels.hpp"
#include "writers/text/numbers.hpp"
#include "writers/text/phrases.hpp"
#include "writers/text/run_heading.hpp"
#include "writers/text/selection.hpp"
#include "writers/text/styles.hpp"

namespace timing::text {
namespace {

constexpr std::size_t good_name_width = 24;
constexpr std::size_t least_name_width = 16;
constexpr std::size_t tree_name_width = 48;

/// Puts flags after names, and explains those that it used.
class Marker {
 public:
  explicit Marker(const View& view) : flags_(view) {}
  const Flags& flags() const { return flags_; }

  Cell marked(const std::string& label, Index timer, bool open) {
    const bool troubled = flags_.troubled(timer);
    any_open_ |= open;
    any_troubled_ |= troubled;
    if (!open && !troubled) return label;
    return {label + " " + (troubled ? "!" : "") + (open ? "+" : ""), Colour::yellow};
  }

  std::string legend() const {
    return (any_troubled_ ? "! Affected by a problem (" + flags_.kinds() + ").\n" : "") +
           (any_open_ ? "+ Still open, and counted up to the end.\n" : "");
  }

 private:
  Flags flags_;
  bool any_open_ = false;
  bool any_troubled_ = false;
};

bool has_field(const std::vector<Field>& fields, std::string_view heading) {
  return std::any_of(fields.begin(), fields.end(),
                     [&](const Field& field) { return field.heading == heading; });
}

/// Drops the columns that matter least until the names have `wanted` columns, or at least a good
/// part of them. Returns the room that they have.
std::size_t make_room(std::vector<Field>& fields, const std::vector<Index>& timers,
                      std::size_t wanted) {
  const auto width_of = [&](const Field& field) {
    return tabulate("", {}, timers, {field}).width();
  };
  std::size_t used = 0;
  for (const Field& field : fields) used += width_of(field);
  const auto drop = [&](std::string_view heading, std::size_t name_width) {
    std::erase_if(fields, [&](const Field& field) {
      if (field.heading != heading || used + std::min(wanted, name_width) <= report_width)
        return false;
      used -= width_of(field);
      return true;
    });
  };
  for (const char* heading : {"CPU", "Mean all"}) drop(heading, good_name_width);
  for (const char* heading : {"Min", "Share"}) drop(heading, least_name_width);
  return report_width - std::min(used, report_width - least_name_width);
}

std::string rows_shown(std::size_t shown, std::size_t all, std::string_view noun) {
  if (shown == all) return {};
  return fmt::format("Showing {} of {}.\n", count(static_cast<double>(shown)),
                     counted(static_cast<double>(all), noun));
}

std::string timer_table(const View& view, const std::vector<Index>& timers) {
  const Profile& profile = view.profile();
  const Metric share = ranking_metric(profile.timer_values, Sort::self);
  std::vector<Field> fields = time_fields(view, profile.timer_values, share);
  Marker marker(view);
  std::size_t marks = 0;
  for (const Index timer : timers) {
    marks = std::max(marks, marker.marked("", timer, marker.flags().open_timer(timer)).text.size());
  }
  const std::size_t wanted = std::max<std::size_t>(whole_labels(view, timers).width + marks, 5);
  const std::size_t room = view.options().wide ? wanted : make_room(fields, timers, wanted);
  const Labels labels = short_labels(view, timers, room - marks);

  std::vector<Cell> names;
  bool estimates = false;
  for (const Index timer : timers) {
    names.push_back(marker.marked(labels.of_timer[timer], timer, marker.flags().open_timer(timer)));
    estimates |= profile.cpu_is_estimated(timer);
  }
  const bool colour = view.options().colour;
  return tabulate("Timer", std::move(names), timers, fields).render(colour) + '\n' +
         rows_shown(timers.size(), profile.timers.size(), "timer") +
         field_legend(view, fields, share) +
         (estimates && has_field(fields, "CPU") ? "~ Estimated, as the calls are short.\n" : "") +
         marker.legend() + labels.legend;
}

}  // namespace

std::string table_style(const View& view) {
  const std::vector<Index> timers = select_timers(view, {});
  std::string out = run_heading(view) + '\n';
  if (view.profile().timers.empty()) {
    out += "No region was timed.\n";
  } else {
    out += timer_table(view, timers) + detail_sections(view, timers);
  }
  // The findings compare ranks, and are about the whole run.
  return view.rank_rows() == nullptr ? out + closing_sections(view.run()) : out;
}

std::string tree_style(const View& view) {
  const Profile& profile = view.profile();
  if (profile.timers.empty()) return run_heading(view) + "\nNo region was timed.\n";
  const Table<Summary>& values = tree_values(profile);
  const std::vector<TreeRow> tree = select_tree(view, {});
  std::vector<Index> rows;
  std::vector<Index> timers;
  for (const TreeRow& row : tree) {
    rows.push_back(row.row);
    timers.push_back(row.timer);
  }
  const Labels labels = short_labels(view, timers, tree_name_width);
  Marker marker(view);
  std::vector<Cell> names;
  names.reserve(tree.size());
  for (const TreeRow& row : tree) {
    names.push_back(marker.marked(tree_indent(row.depth) + labels.of_timer[row.timer], row.timer,
                                  marker.flags().open_path(row.row)));
  }

  std::vector<Field> fields = time_fields(view, values, Metric::total);
  std::erase_if(fields, [](const Field& field) {
    return field.heading == "CPU" || field.heading == "Mean all";
  });
  if (measured(values, Metric::size)) {
    fields.push_back({"Bytes, all ranks", [&](Index row) {
                        const double size = values.at(row, Metric::size).sum;
                        return std::isnan(size) ? "" : bytes(size);
                      }});
  }
  return run_heading(view) + '\n' +
         tabulate("Region", std::move(names), rows, fields).render(view.options().colour) + '\n' +
         (profile.paths.empty() ? "The input has no call paths, so this is a flat list.\n" : "") +
         rows_shown(rows.size(), values.rows(), "path") +
         field_legend(view, fields, Metric::total) + marker.legend() + labels.legend;
}

}  // namespace timing::text
