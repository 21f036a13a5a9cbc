#include <nanobind/stl/tuple.h>

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>

#include "coterie/counts.hpp"
#include "record.hpp"

// Passes over millions of the caller's objects. In Python, each would wait for memory. Here they go
// in batches, and each step asks for all the memory that the next will need.

namespace coterie::python {
namespace {

constexpr std::size_t kBatch = 256;

/// References to the objects, which keep them alive whatever their __hash__ or __eq__ may do.
std::vector<nb::object> hold(std::span<PyObject* const> objects) {
  for (PyObject* const object : objects) __builtin_prefetch(object);
  std::vector<nb::object> held;
  held.reserve(objects.size());
  for (PyObject* const object : objects) held.push_back(nb::borrow(object));
  return held;
}

[[gnu::always_inline]] inline void prefetch_entries(nb::handle dict) {
  const auto* const table =
      reinterpret_cast<const char*>(reinterpret_cast<PyDictObject*>(dict.ptr())->ma_keys);
  for (const int offset : {0, 64, 128}) __builtin_prefetch(table + offset);
}

/// Calls visit(some of the items) for each batch of a list or tuple.
template <class Visit>
void for_each_batch(const nb::handle sequence, const Visit& visit) {
  const auto size = [&] {
    return static_cast<std::size_t>(PySequence_Fast_GET_SIZE(sequence.ptr()));
  };
  for (std::size_t begin = 0; begin < size(); begin += kBatch) {
    visit(hold({PySequence_Fast_ITEMS(sequence.ptr()) + begin, std::min(kBatch, size() - begin)}));
  }
}

class Numbering {
 public:
  /// Appends each object's number. Equal objects are numbered as they first appear.
  void number(std::span<const nb::object> objects, std::vector<Member>& numbers) {
    hashes_.clear();
    for (const nb::object& object : objects) {
      // Python's hashes of whole numbers are the numbers themselves, so they are mixed.
      hashes_.push_back(static_cast<std::uint64_t>(nb::hash(object)) * 0x9E3779B97F4A7C15U >> 32U);
      __builtin_prefetch(&slots_[home_of(hashes_.back())]);
    }
    for (const std::uint32_t hash : hashes_) __builtin_prefetch(slots_[home_of(hash)].object.ptr());
    for (std::size_t i = 0; i < objects.size(); ++i) {
      numbers.push_back(number(objects[i], hashes_[i]));
    }
  }

  [[nodiscard]] const nb::list& distinct() const { return distinct_; }

 private:
  struct Slot {
    nb::handle object;
    std::uint32_t hash = 0;
    Member number = 0;
  };

  [[nodiscard]] std::size_t home_of(std::uint32_t hash) const { return hash & (slots_.size() - 1); }

  /// The slot whose object matches, or else a free one.
  template <class Matches>
  Slot& find(std::uint32_t hash, const Matches& matches) {
    for (std::size_t at = home_of(hash);; at = home_of(at + 1)) {
      Slot& slot = slots_[at];
      if (!slot.object || (slot.hash == hash && matches(slot.object))) return slot;
    }
  }

  Member number(nb::handle object, std::uint32_t hash) {
    if (2 * distinct_.size() >= slots_.size()) grow();
    Slot& slot =
        find(hash, [&](nb::handle other) { return other.is(object) || other.equal(object); });
    if (!slot.object) {
      slot = {.object = object, .hash = hash, .number = static_cast<Member>(distinct_.size())};
      distinct_.append(object);
    }
    return slot.number;
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.object) find(slot.hash, [](nb::handle) { return false; }) = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  nb::list distinct_;
  std::vector<std::uint32_t> hashes_;
};

std::vector<Member> number_all(nb::handle objects, Numbering& numbering) {
  std::vector<Member> numbers;
  numbers.reserve(nb::len(objects));
  for_each_batch(objects, [&](const auto& batch) { numbering.number(batch, numbers); });
  return numbers;
}

/// Each object's number, and the first object with each.
auto number_objects(const nb::tuple& objects) {
  Numbering numbering;
  const std::vector<Member> numbers = number_all(objects, numbering);
  return std::pair(to_array<Member>(numbers), numbering.distinct());
}

/// Some entries of a graph's adjacency, borrowed.
struct Arcs {
  std::vector<Member> sources;
  std::vector<PyObject*> targets;
  std::vector<PyObject*> attributes;

  void add(Member source, const nb::dict& neighbours) {
    PyObject* target = nullptr;
    PyObject* value = nullptr;
    for (Py_ssize_t at = 0; PyDict_Next(neighbours.ptr(), &at, &target, &value) != 0;) {
      sources.push_back(source);
      targets.push_back(target);
      attributes.push_back(value);
    }
  }
};

/// The nodes, and each edge's ends and attributes, from pairs of a node and its neighbours.
auto list_edges(const nb::iterable& adjacency, bool directed) {
  constexpr std::size_t kAhead = 8;
  nb::list owners;
  std::vector<nb::dict> neighbours;
  for (const nb::handle pair : adjacency) {
    owners.append(pair[0]);
    const nb::object mapping = pair[1];
    neighbours.push_back(PyDict_CheckExact(mapping.ptr())
                             ? nb::borrow<nb::dict>(mapping)
                             : nb::borrow<nb::dict>(nb::handle(&PyDict_Type)(mapping)));
  }
  Numbering numbering;
  const std::vector<Member> sources = number_all(owners, numbering);
  std::vector<Member> ends;
  nb::list attributes;
  for (std::size_t node = 0; node < neighbours.size();) {
    Arcs arcs;
    for (; node < neighbours.size() && arcs.sources.size() < kBatch; ++node) {
      __builtin_prefetch(neighbours[std::min(node + (2 * kAhead), neighbours.size() - 1)].ptr());
      prefetch_entries(neighbours[std::min(node + kAhead, neighbours.size() - 1)]);
      arcs.add(sources[node], neighbours[node]);
    }
    const std::vector<nb::object> values = hold(arcs.attributes);
    std::vector<Member> targets;
    numbering.number(hold(arcs.targets), targets);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (!directed && targets[i] < arcs.sources[i]) continue;
      ends.insert(ends.end(), {arcs.sources[i], targets[i]});
      attributes.append(values[i]);
    }
  }
  return std::tuple(numbering.distinct(), to_array<Member>(ends), attributes);
}

/// The number that each dict has under `key`, up to the first that has none.
auto numbers_under(const nb::list& dicts, nb::handle key) {
  std::vector<double> numbers;
  numbers.reserve(dicts.size());
  bool intact = true;
  for_each_batch(dicts, [&](const std::vector<nb::object>& batch) {
    intact = intact &&
             std::ranges::all_of(batch, [](auto& dict) { return PyDict_CheckExact(dict.ptr()); });
    if (!intact) return;
    for (const nb::object& dict : batch) prefetch_entries(dict);
    for (const nb::object& dict : batch) __builtin_prefetch(PyDict_GetItem(dict.ptr(), key.ptr()));
    for (const nb::object& dict : batch) {
      const nb::object value = nb::borrow(PyDict_GetItem(dict.ptr(), key.ptr()));
      double number = 0;
      intact = intact && value.is_valid() && nb::try_cast(value, number);
      if (intact) numbers.push_back(number);
    }
  });
  return to_array<double>(numbers);
}

}  // namespace

std::vector<std::string> labels_of(const nb::list& nodes) {
  std::vector<std::string> labels;
  labels.reserve(nodes.size());
  for_each_batch(nodes, [&](const std::vector<nb::object>& batch) {
    for (const nb::object& node : batch) {
      labels.push_back(nb::cast<std::string>(nb::str(nb::handle(node))));
    }
  });
  return labels;
}

void bind_objects(nb::module_& module) {
  module.def("number_objects", number_objects);
  module.def("list_edges", list_edges);
  module.def("numbers_under", numbers_under);
}

}  // namespace coterie::python
