#include "coterie/io/prior_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "coterie/error.hpp"
#include "io/text/json.hpp"

namespace coterie::io {
namespace {

constexpr std::string_view kFormat = "coterie-prior";
/// A version fixes what each input of the networks means, and their shapes. `Prior` takes the
/// parameters of every version.
constexpr std::int64_t kVersion = 2;

}  // namespace

std::string format_prior(const Prior& prior) {
  return fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {},\n  \"parameters\": [{}]\n}}\n",
                     kFormat, kVersion, fmt::join(prior.parameters(), ", "));
}

Prior read_prior(const Source& source) {
  const Text text = text_of(source);
  simdjson::dom::parser parser;
  auto root = parse_json(parser, text);
  std::string_view format;
  std::int64_t version = 0;
  if (root["format"].get(format) != simdjson::SUCCESS || format != kFormat ||
      root["version"].get(version) != simdjson::SUCCESS) {
    text.fail("this is not a prior, or only part of one; make one with \"coterie learn\"");
  }
  if (version < 1 || version > kVersion) {
    text.fail(fmt::format("this prior has version {}, and this Coterie reads versions up to {}",
                          version, kVersion));
  }
  try {
    std::vector<float> parameters;
    for (const double value : root["parameters"]) {
      parameters.push_back(static_cast<float>(std::clamp(value, -1e30, 1e30)));
    }
    return Prior(std::move(parameters));
  } catch (const simdjson::simdjson_error&) {
    text.fail("this prior is damaged: its parameters are not a list of numbers");
  } catch (const InputError& error) {
    text.fail(error.what());
  }
}

}  // namespace coterie::io
