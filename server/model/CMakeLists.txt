file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
marienbad_library(model ${sources})
target_link_libraries(model PUBLIC game protocol Boost::headers PRIVATE fmt::fmt)
