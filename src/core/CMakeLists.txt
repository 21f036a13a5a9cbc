target_sources(coterie PRIVATE blocks.cpp run_control.cpp)
target_link_libraries(coterie PRIVATE TBB::tbb Threads::Threads fmt::fmt)
