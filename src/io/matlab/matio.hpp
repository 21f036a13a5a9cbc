#pragma once

#include <matio.h>

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "coterie/io/file.hpp"

namespace coterie::io {

[[nodiscard]] inline std::span<const std::size_t> shape_of(const matvar_t& array) {
  return {array.dims, static_cast<std::size_t>(array.rank)};
}

/// A MATLAB file opened by libmatio, which is loaded only now: with HDF5 it would add over 5 ms to
/// the start of every run.
class MatioFile {
 public:
  using Variable = std::shared_ptr<matvar_t>;

  /// Throws InputError.
  explicit MatioFile(const Source& source);
  MatioFile(const MatioFile&) = delete;
  MatioFile& operator=(const MatioFile&) = delete;
  ~MatioFile() = default;

  /// The variables' names, classes and shapes, without their data.
  [[nodiscard]] std::vector<Variable> list() const;
  [[nodiscard]] Variable read(const std::string& name) const;
  /// The fields of a single struct, which live as long as it does. None for any other variable.
  [[nodiscard]] static std::vector<const matvar_t*> fields(const Variable& variable);

 private:
  void check(bool success) const;

  std::unique_lock<std::mutex> lock_;  ///< libmatio's log and HDF5 are global.
  std::string name_;
  /// The path of a temporary copy, since libmatio reads only from files.
  std::shared_ptr<const std::string> copy_;
  std::shared_ptr<mat_t> file_;
};

}  // namespace coterie::io
