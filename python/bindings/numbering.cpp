#include <cstdint>
#include <utility>

#include "coterie/counts.hpp"
#include "record.hpp"

// A dict could number the members of a large graph, but it would wait for memory at each one.
// Here the hashes come first, so that slots can be fetched ahead of their use.

namespace coterie::python {
namespace {

constexpr std::size_t kAhead = 16;

class Numbering {
 public:
  void prefetch(std::uint32_t hash) const { __builtin_prefetch(&slots_[home_of(hash)]); }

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

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.object) find(slot.hash, [](nb::handle) { return false; }) = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  nb::list distinct_;
};

/// Each object's number, as equal objects first appear, and those first objects.
auto number_objects(const nb::tuple& objects) {
  std::vector<std::uint32_t> hashes(objects.size());
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    if (i + kAhead < hashes.size()) __builtin_prefetch(PyTuple_GET_ITEM(objects.ptr(), i + kAhead));
    // Python's hashes of whole numbers are the numbers themselves, so they are mixed.
    hashes[i] = static_cast<std::uint64_t>(nb::hash(objects[i])) * 0x9E3779B97F4A7C15U >> 32U;
  }
  Numbering numbering;
  std::vector<Member> numbers(hashes.size());
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    if (i + kAhead < hashes.size()) numbering.prefetch(hashes[i + kAhead]);
    numbers[i] = numbering.number(objects[i], hashes[i]);
  }
  return std::pair(to_array<Member>(numbers), numbering.distinct());
}

}  // namespace

void bind_numbering(nb::module_& module) { module.def("number_objects", number_objects); }

}  // namespace coterie::python
