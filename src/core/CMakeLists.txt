target_sources(coterie PRIVATE run_control.cpp)
target_link_libraries(coterie PRIVATE TBB::tbb Threads::Threads fmt::fmt)
