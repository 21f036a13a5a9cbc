#include "io/matlab/matio.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "coterie/error.hpp"
#include "io/matlab/mat_file.hpp"
#include "io/matlab/mat_structure.hpp"
#include "io/text/text.hpp"

namespace coterie::io {
namespace {

#ifdef COTERIE_MATIO_LIBRARY
void* find_function(const char* name) {
  static void* const library = dlopen(COTERIE_MATIO_LIBRARY, RTLD_LAZY);
  void* const function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) throw std::runtime_error("MATLAB files need " COTERIE_MATIO_LIBRARY);
  return function;
}
#define MATIO(function) reinterpret_cast<decltype(&(function))>(find_function(#function))
#else
#define MATIO(function) (function)
#endif

std::mutex matio_mutex;
/// libmatio reports damaged data in its log alone, and returns what it has.
std::string first_error;

/// Generic, since the message is const only in new versions.
constexpr auto kKeepError = [](int level, auto* message) {
  if (level <= MATIO_LOG_LEVEL_WARNING && first_error.empty()) first_error = message;
};

std::shared_ptr<const std::string> copy_to_file(const Source& source) {
  std::string path = std::filesystem::temp_directory_path() / "coterie-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) throw std::runtime_error(fmt::format("cannot create {}", path));
  close(descriptor);
  std::shared_ptr<const std::string> copy(new std::string(path), [](const std::string* name) {
    unlink(name->c_str());
    delete name;
  });
  if (!(std::ofstream(path, std::ios::binary) << source.bytes << std::flush)) {
    throw std::runtime_error(fmt::format("cannot write {}", path));
  }
  return copy;
}

}  // namespace

MatioFile::MatioFile(const Source& source)
    : lock_(matio_mutex), name_(source.name), copy_(copy_to_file(source)) {
  first_error.clear();
  check_mat_structure(source);
  MATIO(Mat_LogInitFunc)("coterie", kKeepError);
  mat_t* const file = MATIO(Mat_Open)(copy_->c_str(), MAT_ACC_RDONLY);
  if (file != nullptr) file_.reset(file, MATIO(Mat_Close));
  check(file != nullptr);
}

void MatioFile::check(bool success) const {
  if (success && first_error.empty()) return;
  throw InputError(fmt::format("{}: the MATLAB file is damaged or cut short{}", name_,
                               first_error.empty() ? "" : ": " + excerpt(first_error)));
}

std::vector<MatioFile::Variable> MatioFile::list() const {
  std::vector<Variable> variables;
  while (matvar_t* const next = MATIO(Mat_VarReadNextInfo)(file_.get())) {
    variables.emplace_back(next, MATIO(Mat_VarFree));
  }
  first_error.clear();  // a variable that libmatio does not know need not stop the others
  return variables;
}

MatioFile::Variable MatioFile::read(const std::string& name) const {
  Variable variable(MATIO(Mat_VarRead)(file_.get(), name.c_str()), MATIO(Mat_VarFree));
  check(variable != nullptr);
  return variable;
}

std::vector<const matvar_t*> MatioFile::fields(const Variable& variable) {
  std::vector<const matvar_t*> fields;
  if (variable->class_type != MAT_C_STRUCT || variable->data == nullptr) return fields;
  if (count_cells(shape_of(*variable)) != 1) return fields;
  const unsigned count = MATIO(Mat_VarGetNumberOfFields)(variable.get());
  for (unsigned i = 0; i < count; ++i) {
    const matvar_t* const field = MATIO(Mat_VarGetStructFieldByIndex)(variable.get(), i, 0);
    if (field != nullptr) fields.push_back(field);
  }
  return fields;
}

}  // namespace coterie::io
