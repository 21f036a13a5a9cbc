target_sources(coterie PRIVATE score_groups.cpp score_labels.cpp)
