# Sets `result` to the text of the given files of page/, end to end.
function(read_page_files result)
  set(all "")
  foreach(name IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
    file(READ page/${name} text)
    string(APPEND all "${text}")
  endforeach()
  set(${result} "${all}" PARENT_SCOPE)
endfunction()

# Sets `result` to frame.html with its style, a body and scripts in place.
function(assemble_page result body_file)
  read_page_files(frame frame.html)
  read_page_files(style frame.css table.css pictures.css)
  read_page_files(body ${body_file})
  read_page_files(script common.js table.js charts.js ${ARGN})
  string(CONFIGURE "${frame}" page @ONLY)
  set(${result} "${page}" PARENT_SCOPE)
endfunction()

assemble_page(groups_page groups.html network.js layout.js shapes.js drawing.js
              group_details.js group_evidence.js groups.js)
assemble_page(clusters_page clusters.html cluster_pictures.js clusters.js)
configure_file(pages.cpp.in pages.cpp @ONLY)

target_sources(coterie PRIVATE
  clusters_report.cpp
  groups_report.cpp
  page_data.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/pages.cpp
)
