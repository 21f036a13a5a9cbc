cmake_minimum_required(VERSION 3.22)
project(coterie VERSION 0.1.0 LANGUAGES CXX)

option(COTERIE_BUILD_TESTS "Build the tests" OFF)
option(COTERIE_BUILD_PYTHON "Build the Python package" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# GCC 12 warns falsely of overlap inside std::string.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

include(cmake/dependencies.cmake)

add_library(coterie STATIC)
add_library(coterie::coterie ALIAS coterie)
target_compile_features(coterie PUBLIC cxx_std_20)
target_include_directories(coterie PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                   PRIVATE src)

# Each folder adds its own sources and libraries, and uses only the folders above it.
add_subdirectory(src/core)
add_subdirectory(src/linalg)
add_subdirectory(src/spectral)
add_subdirectory(src/lasso)
add_subdirectory(src/subspaces)
add_subdirectory(src/guarantees)
add_subdirectory(src/groups)
add_subdirectory(src/worker)
add_subdirectory(src/score)
add_subdirectory(src/io)
add_subdirectory(src/report)
add_subdirectory(src/cli)

if(COTERIE_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(NOT SKBUILD)
  add_subdirectory(bench)
  include(cmake/install.cmake)
endif()

if(COTERIE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
