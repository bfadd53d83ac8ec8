# The gateway only relays bytes, so more optimisation would only slow the build down.
add_compile_options($<$<CONFIG:Release>:${light_optimisation}> ${link_time_optimisation})
add_link_options(${link_time_optimisation})

marienbad_program(marienbad-ssh client_process.cpp connection.cpp listener.cpp main.cpp options.cpp relay.cpp
  state_folder.cpp visit.cpp)
target_link_libraries(marienbad-ssh PRIVATE net client_text spdlog::spdlog CLI11::CLI11 PkgConfig::ssh)
add_dependencies(marienbad-ssh marienbad)
