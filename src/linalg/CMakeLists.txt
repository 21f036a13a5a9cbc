target_sources(coterie PRIVATE dense.cpp principal.cpp select.cpp serial_blas.cpp)
target_link_libraries(coterie PRIVATE PkgConfig::OpenBLAS ${CMAKE_DL_LIBS})
# Lets loops marked `omp simd`, and those with a square root or a choice, use vector instructions.
target_compile_options(coterie PRIVATE -fopenmp-simd -fno-math-errno -fno-trapping-math)
