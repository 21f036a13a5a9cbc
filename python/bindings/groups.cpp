#include "coterie/groups.hpp"

#include <nanobind/stl/array.h>

#include <algorithm>

#include "coterie/check.hpp"
#include "coterie/score.hpp"
#include "coterie/tree.hpp"
#include "record.hpp"

namespace coterie::python {
namespace {

/// Making many tuples would set off collections, each a walk through the caller's whole graph.
class PausedCollector {
 public:
  PausedCollector() = default;
  PausedCollector(const PausedCollector&) = delete;
  PausedCollector& operator=(const PausedCollector&) = delete;
  ~PausedCollector() {
    if (was_on_) PyGC_Enable();
  }

 private:
  bool was_on_ = PyGC_Disable() != 0;
};

/// Takes a new reference that the C interface returned, or throws its error.
nb::object owned(PyObject* object) {
  if (object == nullptr) throw nb::python_error();
  return nb::steal(object);
}

nb::object pick(const nb::list& nodes, std::span<const Member> members) {
  nb::object picked = owned(PyTuple_New(std::ssize(members)));
  for (std::size_t i = 0; i < members.size(); ++i) {
    PyTuple_SET_ITEM(picked.ptr(), i, nb::object(nodes[members[i]]).release().ptr());
  }
  return picked;
}

/// Makes a `kind`, a tuple of members, weight and confidence, of each group.
nb::list name_groups(const std::vector<Group>& groups, const nb::list& nodes,
                     const nb::type_object& kind) {
  constexpr std::size_t kAhead = 4;
  const PausedCollector paused;
  nb::list named;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const Member member : groups[std::min(i + kAhead, groups.size() - 1)].members) {
      if (member < nodes.size()) __builtin_prefetch(PyList_GET_ITEM(nodes.ptr(), member));
    }
    const Group& group = groups[i];
    const auto fields = nb::make_tuple(pick(nodes, group.members), group.weight, group.confidence);
    named.append(owned(PyTuple_Type.tp_new(reinterpret_cast<PyTypeObject*>(kind.ptr()),
                                           nb::make_tuple(fields).ptr(), nullptr)));
  }
  return named;
}

void bind_counts(nb::module_& module) {
  Record<Counts>(module, "Counts")
      .field("_labels", &Counts::labels)
      .field("order", &Counts::order)
      .array("_members", &Counts::members)
      .array("_weights", &Counts::weights)
      .def("__len__", &Counts::rows);
  Record<Group>(module, "Group")
      .field("members", &Group::members)
      .field("weight", &Group::weight)
      .field("confidence", &Group::confidence);
  Record<GroupList>(module, "GroupList")
      .field("labels", &GroupList::labels)
      .field("groups", &GroupList::groups);
  module.def("name_groups", name_groups);
  module.def("project", project, WithoutGil());

  Record<GroupsScore>(module, "GroupsScore")
      .field("jaccard", &GroupsScore::jaccard)
      .field("multi_jaccard", &GroupsScore::multi_jaccard)
      .field("precision", &GroupsScore::precision)
      .field("recall", &GroupsScore::recall)
      .field("found", &GroupsScore::found)
      .field("truth", &GroupsScore::truth)
      .field("shared", &GroupsScore::shared);
  module.def("score_groups", score_groups, WithoutGil());
}

void bind_prior(nb::module_& module) {
  Record<Prior>(module, "Prior")
      .def_prop_rw(
          "_parameters", [](const Prior& prior) { return to_array(prior.parameters()); },
          [](Prior& prior, std::vector<float> values) { prior = Prior(std::move(values)); });
  module.def(
      "learn_prior",
      [](const std::vector<GroupList>& examples, bool from_scratch, const RunOptions& run) {
        return learn_prior(examples, {.from_scratch = from_scratch}, run);
      },
      WithoutGil());
}

void bind_search(nb::module_& module) {
  Record<GroupsOptions>(module, "GroupsOptions")
      .choice("method", &GroupsOptions::method, {"auto", "pursuit", "matching"})
      .field("gap", &GroupsOptions::gap)
      .field("effort", &GroupsOptions::effort)
      .field("min_confidence", &GroupsOptions::min_confidence)
      .field("prior", &GroupsOptions::prior)
      .field("noise", &GroupsOptions::noise)
      .field("_auto_noise", &GroupsOptions::auto_noise)
      .field("raw", &GroupsOptions::raw)
      .field("missing", &GroupsOptions::missing)
      .field("partition", &GroupsOptions::partition)
      .field("sizes", &GroupsOptions::sizes)
      .field("all_subsets", &GroupsOptions::all_subsets)
      .field("signed", &GroupsOptions::signed_weights, "signed_weights")
      .field("stagewise", &GroupsOptions::stagewise)
      .field("largest_first", &GroupsOptions::largest_first);
  Record<GroupsResult>(module, "GroupsResult")
      .choice("status", &GroupsResult::status, words_up_to(GroupsStatus::interrupted))
      .field("objective", &GroupsResult::objective)
      .field("relaxation", &GroupsResult::relaxation)
      .field("lower_bound", &GroupsResult::lower_bound)
      .field("noise", &GroupsResult::noise)
      .field("_groups", &GroupsResult::groups)
      .field("_unexplained", &GroupsResult::unexplained)
      .def_prop_ro("gap", &GroupsResult::gap, "(objective − lower_bound) / objective.")
      .def("__len__", [](const GroupsResult& result) { return result.groups.size(); })
      .def("_name_groups",
           [](const GroupsResult& result, const nb::list& nodes, const nb::type_object& kind) {
             return name_groups(result.groups, nodes, kind);
           })
      .def("_summary", [](const GroupsResult& result) { return summarise(result); });
  module.def("find_groups", find_groups, WithoutGil());
  module.def(
      "noise_path",
      [](const Counts& counts, const std::vector<double>& levels, const GroupsOptions& options,
         const RunOptions& run) { return noise_path(counts, levels, options, run); },
      WithoutGil());
}

void bind_tree(nb::module_& module) {
  Record<TreeNode>(module, "TreeNode")
      .field("parent", &TreeNode::parent)
      .field("depth", &TreeNode::depth)
      .field("members", &TreeNode::members)
      .field("result", &TreeNode::result);
  Record<PersistentGroup>(module, "PersistentGroup")
      .field("group", &PersistentGroup::group)
      .field("node", &PersistentGroup::node)
      .field("persistence", &PersistentGroup::persistence)
      .field("reaches_root", &PersistentGroup::reaches_root);
  Record<GroupTree>(module, "GroupTree")
      .field("_nodes", &GroupTree::nodes)
      .field("_groups", &GroupTree::groups);
  module.attr("LEAF_SIZE") = kLeafSize;
  module.def("group_tree", group_tree, WithoutGil());
}

void bind_check(nb::module_& module) {
  Record<CheckOptions>(module, "CheckOptions")
      .field("order", &CheckOptions::order)
      .field("sizes", &CheckOptions::sizes)
      .field("all_subsets", &CheckOptions::all_subsets)
      .field("signed", &CheckOptions::signed_weights);
  Record<CheckResult>(module, "CheckResult")
      .choice("recovery", &CheckResult::recovery, words_up_to(Recovery::not_optimal))
      .field("groups", &CheckResult::groups)
      .field("too_small", &CheckResult::too_small)
      .field("certified", &CheckResult::certified)
      .field("_doubtful", &CheckResult::doubtful)
      .field("_cheaper", &CheckResult::cheaper)
      .field("overlap", &CheckResult::overlap)
      .field("_overlapping", &CheckResult::overlapping)
      .field("theorem_2", &CheckResult::theorem_2)
      .field("theorem_4", &CheckResult::theorem_4)
      .field("irrepresentable", &CheckResult::irrepresentable)
      .field("search_complete", &CheckResult::search_complete)
      .field("_rival", &CheckResult::rival)
      .field("error_factor", &CheckResult::error_factor)
      .field("corollary_factor", &CheckResult::corollary_factor);
  module.def("check_groups", check_groups, WithoutGil());
}

}  // namespace

void bind_groups(nb::module_& module) {
  bind_counts(module);
  bind_prior(module);
  bind_search(module);
  bind_tree(module);
  bind_check(module);
}

}  // namespace coterie::python
