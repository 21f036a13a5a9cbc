#include <algorithm>
#include <map>
#include <system_error>

#include "coterie/error.hpp"
#include "coterie/executor.hpp"
#include "coterie/run.hpp"
#include "coterie/threads.hpp"
#include "record.hpp"

namespace coterie::python {

const char* docstring(std::string_view type, std::string_view field) {
  static const std::map<std::string_view, const char*> comments = {
#include "docstrings.inc"
  };
  if (field.starts_with('_')) field.remove_prefix(1);
  if (field.ends_with('_')) field.remove_suffix(1);
  std::string name(type);
  if (!field.empty()) (name += '.') += field;
  const auto found = comments.find(name);
  return found == comments.end() ? "" : found->second;
}

std::string describe(const Words& words) {
  std::string text = "One of";
  for (const std::string_view word : words) (text += word == words[0] ? ": " : ", ") += word;
  return text + '.';
}

std::size_t find_word(std::string_view option, std::string_view word, const Words& words) {
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return found - words.begin();
  throw InputError(std::string(option) + " cannot be \"" + std::string(word) + "\". " +
                   describe(words));
}

namespace {

using Watcher = nb::typed<nb::callable, bool(std::string, double, double)>;

/// Python runs a signal's handler only when asked to, so each report of progress asks.
void watch(RunOptions& options, const Watcher& watcher,
           const nb::typed<nb::callable, void()>& on_interrupt) {
  // Copies of the options are made without the GIL, so the caller keeps both functions alive.
  options.on_progress = [watcher = nb::handle(watcher),
                         on_interrupt = nb::handle(on_interrupt)](const Progress& progress) {
    const nb::gil_scoped_acquire gil;
    try {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      return nb::cast<bool>(watcher(progress.stage, progress.fraction, progress.seconds));
    } catch (const nb::python_error& error) {
      if (!error.matches(PyExc_KeyboardInterrupt)) throw;
      on_interrupt();
      return false;
    }
  };
}

void spread_by(RunOptions& options, const nb::typed<nb::callable, void(Tasks)>& executor) {
  options.executor = [executor = nb::handle(executor)](const Tasks& tasks) {
    const nb::gil_scoped_acquire gil;
    executor(Tasks(tasks));
  };
}

std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// What make() returns, without the GIL.
template <class Make>
nb::bytes bytes_from(const Make& make) {
  std::string bytes;
  {
    const nb::gil_scoped_release released;
    bytes = make();
  }
  return nb::bytes(bytes.data(), bytes.size());
}

void bind_tasks(nb::module_& module) {
  nb::class_<Tasks>(module, "Tasks")
      .def_ro("count", &Tasks::count)
      .def_ro("key", &Tasks::key)
      .def("shared", [](const Tasks& tasks) { return bytes_from(tasks.shared); })
      .def("task", [](const Tasks& tasks,
                      std::size_t index) { return bytes_from([&] { return tasks.task(index); }); })
      .def("finish", [](const Tasks& tasks, std::size_t index,
                        const nb::bytes& result) { tasks.finish(index, view_of(result)); })
      .def("stopped", [](const Tasks& tasks) { return tasks.stopped(); });
  nb::class_<Worker>(module, "Worker")
      .def("__init__",
           [](Worker* self, const nb::bytes& shared) { new (self) Worker(view_of(shared)); })
      .def("run", [](const Worker& worker, const nb::bytes& task, int threads) {
        return bytes_from(
            [&worker, bytes = view_of(task), threads] { return worker.run(bytes, threads); });
      });
}

void translate_system_error(const std::exception_ptr& thrown, void*) {
  try {
    std::rethrow_exception(thrown);
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), error.what()).ptr());
  }
}

}  // namespace
}  // namespace coterie::python

NB_MODULE(_core, module) {
  using namespace coterie;
  using namespace coterie::python;
  // Results that outlive the interpreter, as in a notebook's history, are no fault.
  nb::set_leak_warnings(false);
  module.attr("version") = COTERIE_VERSION;
  const nb::exception<InputError> input_error(module, "InputError", PyExc_ValueError);
  input_error.attr("__doc__") = "Bad input or a bad option. The message names the cause.";
  nb::register_exception_translator(translate_system_error);

  module.def("with_threads", [](int threads, const nb::typed<nb::callable, nb::any()>& work) {
    nb::any result;
    with_threads(threads, [&] { result = nb::borrow<nb::any>(work()); });
    return result;
  });
  module.def("thread_count", thread_count);
  bind_tasks(module);
  Record<RunOptions>(module, "RunOptions")
      .field("threads", &RunOptions::threads)
      .field("time_limit", &RunOptions::time_limit)
      .field("seed", &RunOptions::seed)
      .def("watch", watch)
      .def("spread_by", spread_by);
  bind_groups(module);
  bind_clusters(module);
  bind_files(module);
  bind_objects(module);
}
