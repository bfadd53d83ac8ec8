# Without MARIENBAD_FUZZ the targets are only declared, so that the linter sees them.
add_custom_target(fuzzers)

function(add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;LIBRARIES")
  marienbad_program(fuzz-${name} EXCLUDE_FROM_ALL ${name}.cpp entry.cpp ${given_SOURCES})
  target_link_libraries(fuzz-${name} PRIVATE ${given_LIBRARIES})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${name})
endfunction()

add_fuzzer(requests LIBRARIES rig)
add_fuzzer(stored LIBRARIES store)
add_fuzzer(typing LIBRARIES client_text)
add_fuzzer(addresses LIBRARIES client_text)
add_fuzzer(messages LIBRARIES client_text)
# Only the files that it needs, since the rest of those two libraries is slow to build.
add_fuzzer(routes SOURCES ../../server/app/routes.cpp ../../server/net/address.cpp ../../server/net/gate.cpp
           LIBRARIES Boost::url protocol)
