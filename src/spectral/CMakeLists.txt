target_sources(coterie PRIVATE bipartition.cpp clusters.cpp eigenvectors.cpp graph.cpp kmeans.cpp multilevel.cpp)
