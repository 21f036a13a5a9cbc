target_sources(coterie PRIVATE eigenvectors.cpp graph.cpp kmeans.cpp partition.cpp)
