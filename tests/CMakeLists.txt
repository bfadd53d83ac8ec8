marienbad_library(rig support/memory_disk.cpp support/memory_tournaments.cpp support/rig.cpp)
target_link_libraries(rig PUBLIC cluster spdlog::spdlog)
add_subdirectory(fuzz)
if(NOT MARIENBAD_TESTS)
  return()
endif()

find_package(Catch2 REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
find_program(NODE node REQUIRED)
if(Catch2_VERSION VERSION_LESS 3)
  marienbad_library(catch_main support/catch_main.cpp)
  target_compile_options(catch_main PRIVATE -O0 -fno-sanitize=all)
else()
  add_library(catch_main INTERFACE)
  target_link_libraries(catch_main INTERFACE Catch2::Catch2WithMain)
endif()

marienbad_program(unit-tests
  unit/client_test.cpp unit/draw_test.cpp unit/game_test.cpp unit/hosting_test.cpp unit/property_test.cpp unit/protocol_test.cpp
  unit/store_test.cpp)
target_link_libraries(unit-tests PRIVATE catch_main app client_text "${RAPIDCHECK_LIBRARY}")

file(GLOB scenarios CONFIGURE_DEPENDS scenario/*.cpp)
marienbad_program(scenario-tests ${scenarios} support/scene.cpp)
target_link_libraries(scenario-tests PRIVATE catch_main rig)

foreach(program unit-tests scenario-tests)
  target_compile_options(${program} PRIVATE -O0) # Optimising them takes longer than running them.
  add_test(NAME ${program} COMMAND ${program})
  set_tests_properties(${program} PROPERTIES LABELS asan ENVIRONMENT "RC_PARAMS=seed=1961 max_success=300")
endforeach()

file(GLOB simulations CONFIGURE_DEPENDS simulation/*.cpp)
marienbad_program(simulate ${simulations})
target_link_libraries(simulate PRIVATE rig)
add_test(NAME simulation COMMAND simulate $<IF:$<CONFIG:Release>,20000,500>)
add_test(NAME cluster-simulation COMMAND simulate --cluster $<IF:$<CONFIG:Release>,10000,300>)
add_test(NAME table-simulation COMMAND simulate --table 1)
set_tests_properties(simulation cluster-simulation PROPERTIES LABELS asan)

marienbad_program(describe-protocol support/describe_protocol.cpp)

# An end-to-end test, and the sanitizers that it also runs under.
function(add_e2e name)
  add_test(NAME e2e-${name} COMMAND "${NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/e2e/${name}.test.js")
  set_tests_properties(e2e-${name} PROPERTIES LABELS "${ARGN}" TIMEOUT 600 ENVIRONMENT
    "MARIENBAD_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};MARIENBAD_SANITIZE=${MARIENBAD_SANITIZE}")
endfunction()

add_e2e(cluster asan tsan)
add_e2e(bus asan tsan)
add_e2e(browser)
add_e2e(browser-wandering)
add_e2e(page)
add_e2e(evening)
add_e2e(public)
add_e2e(tournament)
add_e2e(engine asan)
add_e2e(postgres asan)
add_e2e(protocol asan tsan)
add_e2e(client asan)
add_e2e(terminal asan)
add_e2e(durability asan tsan)
add_e2e(files asan)
add_e2e(hosting asan)
add_e2e(proxies asan)
add_e2e(bench)
