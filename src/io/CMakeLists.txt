target_sources(coterie PRIVATE
  file_names.cpp
  label_index.cpp
  mat_file.cpp
  mat_structure.cpp
  matio.cpp
  read_source.cpp
  tidy.cpp
  unite_labels.cpp
  write_file.cpp
  text/append_each.cpp
  text/appearance.cpp
  text/delimited.cpp
  text/find_delimiter.cpp
  text/numbers.cpp
  text/quoting.cpp
  text/text.cpp
  counts/column_names.cpp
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
  points/matlab.cpp
  points/npy.cpp
  points/read_labels.cpp
  points/read_points.cpp
  points/table.cpp
  points/table_layout.cpp
  points/write_clusters.cpp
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
  set_source_files_properties(matio.cpp TARGET_DIRECTORY coterie PROPERTIES
    COMPILE_DEFINITIONS COTERIE_MATIO_LIBRARY="${matio_soname}")
  target_link_libraries(coterie PRIVATE ${CMAKE_DL_LIBS})
endif()
