# The libraries that ./run installs with apt, from conda-forge and without root:
#   conda env create -f environment.yml && conda activate coterie && ./run demo
name: coterie
channels:
  - conda-forge
dependencies:
  - cmake
  - cxx-compiler
  - ninja
  - pkg-config
  - python>=3.11
  - time
  - cereal
  - cli11
  - coin-or-clp
  - fmt
  - gtest
  - openblas
  - libmatio
  - libutf8proc
  - pugixml
  - simdjson
  - tbb-devel
  - zlib
