target_sources(coterie PRIVATE group_lasso.cpp products.cpp working_set.cpp)
