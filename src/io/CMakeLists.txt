# Each folder uses only those above it.
target_sources(coterie PRIVATE
  text/appearance.cpp
  text/append_each.cpp
  text/column_names.cpp
  text/delimited.cpp
  text/find_delimiter.cpp
  text/heading.cpp
  text/numbers.cpp
  text/quoting.cpp
  text/text.cpp
  labels/label_index.cpp
  labels/unite_labels.cpp
  matlab/mat_file.cpp
  matlab/mat_structure.cpp
  matlab/matio.cpp
  groups/groups_builder.cpp
  groups/prior_file.cpp
  groups/read_groups.cpp
  groups/read_json.cpp
  groups/read_memberships.cpp
  groups/read_table.cpp
  groups/write_check.cpp
  groups/write_groups.cpp
  groups/write_json.cpp
  groups/write_tree.cpp
  groups/writing.cpp
  counts/columns.cpp
  counts/counts_builder.cpp
  counts/edge_list.cpp
  counts/gml.cpp
  counts/graph_file.cpp
  counts/graphml.cpp
  counts/header.cpp
  counts/layout.cpp
  counts/matlab.cpp
  counts/matrix.cpp
  counts/matrix_market.cpp
  counts/merge_rows.cpp
  counts/pajek.cpp
  counts/preflib.cpp
  counts/read_counts.cpp
  counts/sif.cpp
  counts/write_counts.cpp
  points/matlab.cpp
  points/npy.cpp
  points/read_labels.cpp
  points/read_points.cpp
  points/table.cpp
  points/table_layout.cpp
  points/write_clusters.cpp
  file_names.cpp
  read_source.cpp
  tidy.cpp
  write_file.cpp
)
target_link_libraries(coterie PRIVATE ZLIB::ZLIB pugixml::pugixml simdjson::simdjson
                                      PkgConfig::Utf8proc)

option(COTERIE_LINK_MATIO "Link libmatio, as a package that bundles it must, not load it on use" OFF)
target_include_directories(coterie SYSTEM PRIVATE ${Matio_INCLUDE_DIRS})
if(COTERIE_LINK_MATIO)
  target_link_libraries(coterie PRIVATE ${Matio_LIBRARY})
else()
  file(REAL_PATH ${Matio_LIBRARY} matio_file)
  string(REGEX MATCH "libmatio\\.(so\\.[0-9]+|[0-9]+\\.dylib)" matio_soname ${matio_file})
  set_source_files_properties(matlab/matio.cpp TARGET_DIRECTORY coterie PROPERTIES
    COMPILE_DEFINITIONS COTERIE_MATIO_LIBRARY="${matio_soname}")
  target_link_libraries(coterie PRIVATE ${CMAKE_DL_LIBS})
endif()
