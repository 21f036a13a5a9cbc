target_sources(coterie PRIVATE
  file_names.cpp
  label_index.cpp
  read_source.cpp
  write_file.cpp
  text/delimited.cpp
  text/numbers.cpp
  text/quoting.cpp
  text/text.cpp
  counts/column_names.cpp
  counts/columns.cpp
  counts/counts_builder.cpp
  counts/edge_list.cpp
  counts/header.cpp
  counts/layout.cpp
  counts/read_counts.cpp
  counts/write_counts.cpp
  groups/groups_builder.cpp
  groups/read_groups.cpp
  groups/read_json.cpp
  groups/write_groups.cpp
  groups/write_json.cpp
)
target_link_libraries(coterie PRIVATE ZLIB::ZLIB simdjson::simdjson)
