target_sources(coterie PRIVATE
  affinity.cpp
  automatic.cpp
  bases.cpp
  cluster.cpp
  cut.cpp
  estimate.cpp
  expression.cpp
  extend.cpp
  features.cpp
  options.cpp
  predict.cpp
  recipe.cpp
  refit.cpp
  rows.cpp
  summary.cpp
)
