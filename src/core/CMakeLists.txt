target_sources(coterie PRIVATE blocks.cpp memory.cpp run_control.cpp sorted_keys.cpp spread.cpp threads.cpp)
target_link_libraries(coterie PRIVATE TBB::tbb Threads::Threads fmt::fmt)
set_source_files_properties(spread.cpp TARGET_DIRECTORY coterie PROPERTIES
  COMPILE_DEFINITIONS COTERIE_VERSION="${PROJECT_VERSION}")

find_package(cereal REQUIRED)  # headers only, so the library's users need not have it
target_link_libraries(coterie PRIVATE $<BUILD_INTERFACE:cereal::cereal>)
