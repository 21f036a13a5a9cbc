file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(coterie PRIVATE ${sources})
target_link_libraries(coterie PRIVATE PkgConfig::Clp)
