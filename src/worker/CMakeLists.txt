target_sources(coterie PRIVATE worker.cpp)
