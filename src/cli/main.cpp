#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "cli/subcommands.hpp"
#include "coterie/error.hpp"

namespace coterie::cli {
namespace {

void define(Command& program) {
  add_groups(program);
  add_cluster(program);
  add_learn(program);
  add_project(program);
  add_score(program);
  add_check(program);
  add_path(program);
  add_tree(program);
  program.footer(
      "Run \"coterie SUBCOMMAND --help\" for its options.\n"
      "The exit status is 0 with an answer, 2 for bad input, and 1 for any other failure.");
}

int fail(const char* cause, int status) {
  std::fprintf(stderr, "coterie: %s\n", cause);
  return status;
}

}  // namespace
}  // namespace coterie::cli

int main(int argc, char** argv) {
  using coterie::cli::fail;
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size then fails the write, which cleans up
  try {
    return coterie::cli::run_program(argc, argv, coterie::cli::define);
  } catch (const coterie::InputError& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}
