file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/public/*" "${CMAKE_CURRENT_SOURCE_DIR}/languages/*")
# This file changes when the list does, so that removing a source also rebuilds the page.
file(CONFIGURE OUTPUT sources.txt CONTENT "${sources}")
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND "${CMAKE_COMMAND}" "-DESBUILD=${ESBUILD}" "-DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/assets"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake"
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/assets" -DOUTPUT=embedded.cpp
          -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS ${sources} "${CMAKE_CURRENT_BINARY_DIR}/sources.txt" bundle.cmake embed.cmake
  COMMENT "Bundling and embedding the page"
  VERBATIM)
marienbad_library(web "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
