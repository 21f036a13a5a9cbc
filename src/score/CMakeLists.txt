target_sources(coterie PRIVATE score_groups.cpp)
