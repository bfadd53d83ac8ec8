cmake_minimum_required(VERSION 3.25)
project(marienbad VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "Nim as played in Last Year at Marienbad: game server and terminal client")

option(MARIENBAD_TESTS "Build the tests and the benchmark's floor" OFF)
option(MARIENBAD_FUZZ "Build the fuzzers (needs Clang)" OFF)
set(MARIENBAD_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(protocol)
add_subdirectory(server/game)
add_subdirectory(server/core)
add_subdirectory(server/store)
add_subdirectory(server/net)
add_subdirectory(server/cluster)
add_subdirectory(server/web)
add_subdirectory(server/app)
add_subdirectory(client-cli)
if(NOT MARIENBAD_SANITIZE)
  add_subdirectory(tests/bench)
  add_subdirectory(packaging)
endif()

if(MARIENBAD_TESTS OR MARIENBAD_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
