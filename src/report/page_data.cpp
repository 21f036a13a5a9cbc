#include "report/page_data.hpp"

#include <cmath>

#include "io/text/quoting.hpp"

namespace coterie::report {

void PageData::begin(std::string_view key) {
  if (!json_.empty()) json_ += ",\n";
  append(key);
  json_ += ':';
}

void PageData::append(std::string_view text) { io::append_json_string(json_, text); }

void PageData::append(double number) {
  if (std::isfinite(number)) {
    io::append_number(json_, number);
  } else {
    json_ += "null";
  }
}

std::string PageData::fill(std::string_view page) const {
  constexpr std::string_view kPlace = "\"data\": null";
  const std::size_t at = page.find(kPlace);
  std::string out(page.substr(0, at));
  out.reserve(page.size() + json_.size());
  // Without "<", no text can end the script element that holds it.
  for (const char c : json_) {
    if (c == '<') {
      out += "\\u003c";
    } else {
      out += c;
    }
  }
  out += page.substr(at + kPlace.size());
  return out;
}

}  // namespace coterie::report
