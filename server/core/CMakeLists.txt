file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
marienbad_library(core ${sources})
target_link_libraries(core PUBLIC store)
