target_sources(coterie PRIVATE group_lasso.cpp products.cpp screening.cpp spread.cpp working_set.cpp)
