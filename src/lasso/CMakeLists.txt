target_sources(coterie PRIVATE group_lasso.cpp products.cpp spread.cpp working_set.cpp)
