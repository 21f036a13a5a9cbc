# CXX=clang++ CXXFLAGS="-g -O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
#   -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION" \
#   cmake -B build-fuzz -DCMAKE_BUILD_TYPE=None -DCOTERIE_BUILD_TESTS=ON
# cmake --build build-fuzz --target readers_fuzzer
# READERS=tables build-fuzz/bin/readers_fuzzer -max_total_time=600 FOLDER_OF_SAMPLE_FILES
#
# READERS is tables (edge lists, matrices, SIF), lines (Matrix Market, Pajek, PrefLib), markup (GML,
# GraphML), groups (lines, results, JSON, HIF), points (tables, .npy, labels), prior, or matlab
# (whose samples lack the file's first 128 bytes).
add_executable(readers_fuzzer EXCLUDE_FROM_ALL readers_fuzzer.cpp)
target_link_libraries(readers_fuzzer PRIVATE coterie simdjson::simdjson -fsanitize=fuzzer)
