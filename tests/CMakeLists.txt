find_package(GTest REQUIRED)
find_package(cereal REQUIRED)  # the library links it, but its target is known only in src/core
include(GoogleTest)

# The tests mirror src/, and may include its private headers.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(coterie_tests ${test_sources})
target_include_directories(coterie_tests PRIVATE ${PROJECT_SOURCE_DIR}/src .)
target_link_libraries(coterie_tests PRIVATE coterie GTest::gtest_main
                                            $<GENEX_EVAL:$<TARGET_PROPERTY:coterie,LINK_LIBRARIES>>)
target_compile_options(coterie_tests PRIVATE -O1 -fopenmp-simd)  # the library holds the hot code
gtest_discover_tests(coterie_tests)

# Its test builds it as a project of its own. This tells clang-tidy its flags.
add_library(coterie_user OBJECT EXCLUDE_FROM_ALL install/user.cpp)
target_link_libraries(coterie_user PRIVATE coterie)

add_subdirectory(fuzz)
