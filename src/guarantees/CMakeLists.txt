target_sources(coterie PRIVATE certificate.cpp recovery.cpp regression_of.cpp split.cpp)
