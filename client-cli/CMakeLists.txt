# The client mostly waits for input and the network, so more optimisation would only slow the build down.
add_compile_options($<$<CONFIG:Release>:${light_optimisation}> ${link_time_optimisation})
add_link_options(${link_time_optimisation})

# Parsing and drawing: plain functions, which the tests and fuzzers use too.
marienbad_library(client_text connection/address.cpp connection/sign_in_codes.cpp screen/input.cpp screen/render.cpp
  screen/listings.cpp screen/moderation_view.cpp screen/layout.cpp screen/room_model.cpp screen/room_text.cpp
  screen/inbox_text.cpp screen/intent.cpp screen/keystrokes.cpp screen/table_text.cpp screen/tournament_text.cpp
  screen/why_text.cpp)
target_link_libraries(client_text PUBLIC protocol fmt::fmt PRIVATE Boost::url)

# Every file that includes Asio belongs here, because it needs the compile definitions of the asio target.
marienbad_library(client_io connection/channel.cpp connection/dial.cpp engine/process.cpp screen/crash_guard.cpp
  screen/terminal.cpp loop.cpp)
target_compile_definitions(client_io PRIVATE MARIENBAD_VERSION="${PROJECT_VERSION}")
target_link_libraries(client_io PUBLIC client_text PRIVATE asio CURL::libcurl PkgConfig::curses)
# ncurses accepts a whole description in the variable TERMINFO, in the form that -Q2 prints.
execute_process(COMMAND infocmp -0 -Q2 -x xterm-256color OUTPUT_VARIABLE xterm COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "b64:[^\n]+" xterm "${xterm}")
# The macros of curses.h must reach no other file.
set_source_files_properties(screen/terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "NCURSES_NOMACROS;NCURSES_WIDECHAR=1;MARIENBAD_XTERM_DESCRIPTION=\"${xterm}\"")

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp panels/*.cpp)
marienbad_library(client ${commands}
  connection/account.cpp connection/identities.cpp connection/session.cpp
  engine/driver.cpp engine/engine.cpp engine/keeper.cpp engine/tally.cpp
  screen/canvas.cpp screen/console.cpp screen/inbox_view.cpp screen/message_log.cpp screen/overlay.cpp
  screen/plain_printer.cpp screen/screen.cpp screen/standard_input.cpp screen/typed_line.cpp)
target_compile_definitions(client PRIVATE MARIENBAD_VERSION="${PROJECT_VERSION}")
target_link_libraries(client PRIVATE client_io CLI11::CLI11 PkgConfig::edit OpenSSL::Crypto)

marienbad_program(marienbad main.cpp)
target_link_libraries(marienbad PRIVATE client)

if(MARIENBAD_PACKAGE)
  # The code that the client shares with the server is compiled again, for size. The linker then prefers this copy.
  file(GLOB shared CONFIGURE_DEPENDS ../protocol/*.cpp ../cmake/asio.cpp)
  add_library(client_shared OBJECT ${shared})
  target_link_libraries(client_shared PRIVATE asio)
  target_link_libraries(marienbad PRIVATE client_shared)
endif()
