#pragma once

#include <functional>
#include <ranges>
#include <string>
#include <string_view>

namespace coterie::report {

/// The JSON object from which a page draws itself, and the only way for users' text to enter it.
class PageData {
 public:
  template <class Value>
  void add(std::string_view key, const Value& value) {
    begin(key);
    append(value);
  }

  template <std::ranges::range Values, class Project = std::identity>
  void add_list(std::string_view key, const Values& values, Project project = {}) {
    begin(key);
    json_ += '[';
    for (const auto& value : values) {
      if (json_.back() != '[') json_ += ',';
      append(std::invoke(project, value));
    }
    json_ += ']';
  }

  /// The page with this data in its place.
  [[nodiscard]] std::string fill(std::string_view page) const;

 private:
  void begin(std::string_view key);
  void append(std::string_view text);
  /// null unless it is finite.
  void append(double number);

  std::string json_;
};

}  // namespace coterie::report
