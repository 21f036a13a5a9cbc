find_package(CLI11 REQUIRED)

add_executable(coterie_cli
  check.cpp
  cluster.cpp
  command.cpp
  counts_job.cpp
  groups.cpp
  groups_options.cpp
  input_options.cpp
  learn.cpp
  main.cpp
  output.cpp
  path.cpp
  project.cpp
  quiet_blas.cpp
  score.cpp
  solving.cpp
  tree.cpp
)
set_target_properties(coterie_cli PROPERTIES OUTPUT_NAME coterie)
set_source_files_properties(command.cpp PROPERTIES
  COMPILE_DEFINITIONS COTERIE_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS -O1)  # CLI11 is slow to compile, and runs once
target_include_directories(coterie_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(coterie_cli PRIVATE coterie CLI11::CLI11 fmt::fmt)
