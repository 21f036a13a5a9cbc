find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# The build tree holds the whole package, with links to the Python sources.
set(package ${CMAKE_CURRENT_BINARY_DIR}/coterie)
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} coterie/*.py coterie/py.typed)
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${source} ${CMAKE_CURRENT_BINARY_DIR}/${source} SYMBOLIC)
endforeach()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp)
add_custom_command(
  OUTPUT docstrings.inc
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docstrings.py docstrings.inc ${headers}
  DEPENDS docstrings.py ${headers})

nanobind_add_module(coterie_module NB_DOMAIN coterie NB_SUPPRESS_WARNINGS
  bindings/clusters.cpp
  bindings/files.cpp
  bindings/groups.cpp
  bindings/module.cpp
  bindings/objects.cpp
  docstrings.inc
)
set_target_properties(coterie_module PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
set_source_files_properties(bindings/module.cpp PROPERTIES
  COMPILE_DEFINITIONS COTERIE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(bindings/objects.cpp PROPERTIES COMPILE_OPTIONS -O2)  # not nanobind's -Os
target_include_directories(coterie_module PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(coterie_module PRIVATE coterie)

nanobind_add_stub(coterie_python MODULE _core OUTPUT ${package}/_core.pyi PYTHON_PATH ${package}
                  DEPENDS coterie_module INCLUDE_PRIVATE)

if(SKBUILD)
  install(TARGETS coterie_module LIBRARY DESTINATION coterie)
  install(FILES ${package}/_core.pyi DESTINATION coterie)
  install(TARGETS coterie_cli RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()
