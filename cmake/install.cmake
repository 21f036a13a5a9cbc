include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/coterie)

install(TARGETS coterie_cli)
install(TARGETS coterie EXPORT coterie-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/coterie TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT coterie-targets NAMESPACE coterie:: DESTINATION ${config_folder})
write_basic_package_version_file(coterie-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/coterie-config.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/coterie-config-version.cmake
        DESTINATION ${config_folder})
