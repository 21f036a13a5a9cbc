# CXX=clang++ CXXFLAGS="-g -O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all" \
#   cmake -B build-fuzz -DCMAKE_BUILD_TYPE=None -DCOTERIE_BUILD_TESTS=ON
# cmake --build build-fuzz --target readers_fuzzer
# build-fuzz/bin/readers_fuzzer -max_total_time=60 FOLDER_OF_SAMPLE_FILES
add_executable(readers_fuzzer EXCLUDE_FROM_ALL readers_fuzzer.cpp)
target_link_libraries(readers_fuzzer PRIVATE coterie -fsanitize=fuzzer)
