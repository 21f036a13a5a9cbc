#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// How the library's structs appear in Python. coterie/_records.py adds printing and pickling.
namespace coterie::python {

namespace nb = nanobind;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

void bind_files(nb::module_& module);
void bind_objects(nb::module_& module);
void bind_groups(nb::module_& module);
void bind_clusters(nb::module_& module);

/// The text of each object.
[[nodiscard]] std::vector<std::string> labels_of(const nb::list& nodes);

/// The header's comment on a struct, or on one of its fields.
[[nodiscard]] const char* docstring(std::string_view type, std::string_view field = {});

/// What Python calls an enumeration's values, in their order.
using Words = std::vector<std::string_view>;

/// "One of: …", for docstrings.
[[nodiscard]] std::string describe(const Words& words);

/// Throws InputError, naming the option, if the word is not among them.
[[nodiscard]] std::size_t find_word(std::string_view option, std::string_view word,
                                    const Words& words);

template <class Enum>
[[nodiscard]] Words words_up_to(Enum last) {
  Words words;
  for (int i = 0; i <= static_cast<int>(last); ++i) words.push_back(to_string(Enum(i)));
  return words;
}

template <class Value>
using Vector = nb::ndarray<const Value, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// A NumPy array with its own copy of the values.
template <class Value>
[[nodiscard]] auto to_array(std::span<const Value> values) {
  auto* const data = const_cast<Value*>(values.data());
  return nb::ndarray<nb::numpy, Value>(data, {values.size()}).cast(nb::rv_policy::copy);
}

template <class Struct>
class Record : public nb::class_<Struct> {
 public:
  Record(nb::module_& module, const char* name)
      : nb::class_<Struct>(module, name, docstring(name)), name_(name) {
    this->def(nb::init<>()).def(nb::init<const Struct&>());
    this->def("_take", [](Struct& self, Struct& other) { self = std::exchange(other, {}); });
  }

  /// The header's name for the field is needed only if `name` differs by more than an underscore.
  template <class Value>
  Record& field(const char* name, Value Struct::* member, const char* in_header = nullptr) {
    this->def_rw(name, member, docstring(name_, in_header != nullptr ? in_header : name));
    return *this;
  }

  /// Numbers, as a NumPy array.
  template <class Value>
  Record& array(const char* name, std::vector<Value> Struct::* member) {
    this->def_prop_rw(
        name, [member](const Struct& self) { return to_array<Value>(self.*member); },
        [member](Struct& self, const Vector<Value>& values) {
          (self.*member).assign(values.data(), values.data() + values.size());
        },
        docstring(name_, name));
    return *this;
  }

  /// An enumeration, as a word.
  template <class Enum>
  Record& choice(const char* name, Enum Struct::* member, const Words& words) {
    this->def_prop_rw(
        name, [=](const Struct& self) { return words.at(static_cast<int>(self.*member)); },
        [=](Struct& self, std::string_view word) {
          self.*member = Enum(find_word(name, word, words));
        },
        describe(words).c_str());
    return *this;
  }

  template <class Enum>
  Record& choice(const char* name, std::optional<Enum> Struct::* member, const Words& words) {
    using Word = std::optional<std::string_view>;
    this->def_prop_rw(
        name,
        [=](const Struct& self) {
          return self.*member ? Word(words.at(static_cast<int>(*(self.*member)))) : std::nullopt;
        },
        [=](Struct& self, Word word) {
          self.*member = word ? std::optional(Enum(find_word(name, *word, words))) : std::nullopt;
        },
        describe(words).c_str());
    return *this;
  }

 private:
  std::string_view name_;
};

}  // namespace coterie::python
