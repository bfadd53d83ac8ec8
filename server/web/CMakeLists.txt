file(GLOB_RECURSE assets CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/public/*")
add_custom_command(
  OUTPUT assets.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/public" -DOUTPUT=assets.cpp
          -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS ${assets} embed.cmake
  COMMENT "Embedding the page"
  VERBATIM)
marienbad_library(web "${CMAKE_CURRENT_BINARY_DIR}/assets.cpp")
