#include <nanobind/stl/tuple.h>

#include <tuple>

#include "coterie/io/labels.hpp"
#include "coterie/io/prior_file.hpp"
#include "coterie/io/read_groups.hpp"
#include "coterie/io/read_points.hpp"
#include "coterie/io/tidy.hpp"
#include "coterie/io/write.hpp"
#include "coterie/report.hpp"
#include "record.hpp"

namespace coterie::python {
namespace {

using Texts = std::vector<std::string>;
using Objects = nb::typed<nb::list, nb::any>;
/// A file's name, as the system's bytes.
using Path = const nb::bytes&;

const Words kFormats = {"table", "csv", "json", "hif"};

io::Format format_called(std::string_view word) {
  return io::Format(find_word("format", word, kFormats));
}

std::string name_of(Path path) { return {path.c_str(), path.size()}; }

/// Calls read(source) without the GIL.
template <class Read>
auto read_file(Path path, const Read& read) {
  const std::string name = name_of(path);
  const nb::gil_scoped_release released;
  return read(io::read_source(name));
}

Objects pick(const Objects& nodes, std::span<const Member> indices) {
  nb::list picked;
  for (const Member index : indices) picked.append(nodes[index]);
  return picked;
}

std::tuple<Counts, Objects, Texts> tidy_counts(const Objects& nodes, int order,
                                               const Vector<Member>& members,
                                               const Vector<double>& weights,
                                               const io::ReadCountsOptions& options,
                                               std::string_view name, std::string_view place) {
  Counts rows{.labels = labels_of(nodes), .order = order};
  io::Tidied<io::CountsFile> tidied;
  {
    const nb::gil_scoped_release released;
    rows.members.assign(members.data(), members.data() + members.size());
    rows.weights.assign(weights.data(), weights.data() + weights.size());
    tidied = io::tidy_counts(std::move(rows), options, name, place);
  }
  return {std::move(tidied.data.counts), pick(nodes, tidied.origin), tidied.data.notes};
}

std::pair<GroupList, Objects> tidy_groups(
    const Objects& nodes, std::vector<std::pair<std::vector<Member>, double>> groups) {
  GroupList list{.labels = labels_of(nodes)};
  for (auto& [members, weight] : groups) list.groups.push_back({std::move(members), weight});
  auto [tidied, origin] = io::tidy_groups(std::move(list));
  return {std::move(tidied), pick(nodes, origin)};
}

void bind_counts_readers(nb::module_& module) {
  using io::ReadCountsOptions;
  Record<ReadCountsOptions>(module, "ReadCountsOptions")
      .field("order", &ReadCountsOptions::order)
      .field("columns", &ReadCountsOptions::columns)
      .field("weight", &ReadCountsOptions::weight)
      .choice("merge", &ReadCountsOptions::merge, {"refuse", "sum", "max", "mean"})
      .field("delimiter", &ReadCountsOptions::delimiter)
      .field("decimal", &ReadCountsOptions::decimal)
      .field("header", &ReadCountsOptions::header)
      .choice("input_format", &ReadCountsOptions::format,
              {"edges", "matrix", "mtx", "mat", "gml", "graphml", "pajek", "sif", "hif", "preflib"})
      .field("variable", &ReadCountsOptions::variable);
  module.def("read_counts", [](Path path, const ReadCountsOptions& options) {
    auto file = read_file(path, [&](const auto& source) { return read_counts(source, options); });
    return std::pair(std::move(file.counts), std::move(file.notes));
  });
  module.def("read_groups", [](Path path, std::optional<char> delimiter) {
    return read_file(path, [&](const auto& source) { return read_groups(source, delimiter); });
  });
  module.def("read_prior", [](Path path) { return read_file(path, io::read_prior); });
  module.def("tidy_counts", tidy_counts);
  module.def("tidy_groups", tidy_groups);
  module.def("find_columns", [](Texts header, const std::vector<Texts>& rows,
                                const ReadCountsOptions& options, std::string_view name) {
    auto [members, weight] = io::find_columns(std::move(header), rows, options, name);
    return std::pair(std::move(members), weight);
  });
}

void bind_points_readers(nb::module_& module) {
  using io::ReadPointsOptions;
  Record<ReadPointsOptions>(module, "ReadPointsOptions")
      .field("transpose", &ReadPointsOptions::transpose)
      .field("delimiter", &ReadPointsOptions::delimiter)
      .field("decimal", &ReadPointsOptions::decimal)
      .field("header", &ReadPointsOptions::header)
      .field("names", &ReadPointsOptions::names)
      .field("variable", &ReadPointsOptions::variable);
  module.def("read_points", [](Path path, const ReadPointsOptions& options) {
    auto file = read_file(path, [&](const auto& source) { return read_points(source, options); });
    const auto convert = [](const auto& all) -> nb::any {
      return nb::borrow<nb::any>(to_array(std::span(all)));
    };
    return std::tuple(std::visit(convert, file.values), file.columns, file.names, file.notes);
  });
  Record<io::LabelsFile>(module, "LabelsFile")
      .field("labels", &io::LabelsFile::labels)
      .field("names", &io::LabelsFile::names);
  module.def("read_labels", [](Path path, std::optional<char> delimiter) {
    return read_file(path, [&](const auto& source) { return read_labels(source, delimiter); });
  });
  module.def("align_labels", io::align_labels);
}

void bind_writers(nb::module_& module) {
  using Word = std::string_view;
  const auto writer = [&](const char* name, auto format) {
    module.def(name, format, WithoutGil());
  };
  writer("format_counts", [](const Counts& counts, Word format) {
    return io::format_counts(counts, format_called(format));
  });
  writer("format_groups", [](const GroupsResult& result, const Counts& counts, Word format) {
    return io::format_groups(result, counts.labels, format_called(format));
  });
  writer("format_noise_path",
         [](const std::vector<GroupsResult>& path, const Counts& counts, Word format) {
           return io::format_noise_path(path, counts.labels, format_called(format));
         });
  writer("format_tree", [](const GroupTree& tree, const Counts& counts, Word format) {
    return io::format_tree(tree, counts.labels, format_called(format));
  });
  writer("format_check", [](const CheckResult& result, const GroupList& list, Word format) {
    return io::format_check(result, list.labels, format_called(format));
  });
  writer("format_clusters", [](const ClusterResult& result, const Texts& names, Word format) {
    return io::format_clusters(result, names, format_called(format));
  });
  writer("format_affinity", [](const ClusterResult& result, const Texts& names) {
    return io::format_affinity(result, names);
  });
  writer("format_prior", io::format_prior);
  writer("report_groups", report_groups);
  writer("report_clusters", [](const ClusterResult& result, const Texts& names, Word title) {
    return report_clusters(result, names, title);
  });
  module.def("format_for", [](Path path) {
    return kFormats.at(static_cast<int>(io::format_for(name_of(path))));
  });
  module.def("write_file", [](Path path, std::string_view content) {
    const std::string name = name_of(path);
    const nb::gil_scoped_release released;
    io::write_file(name, content);
  });
}

}  // namespace

void bind_files(nb::module_& module) {
  bind_counts_readers(module);
  bind_points_readers(module);
  bind_writers(module);
}

}  // namespace coterie::python
