# Parsing and drawing: plain functions, which the tests and fuzzers use too.
marienbad_library(client_text connection/address.cpp screen/input.cpp screen/render.cpp screen/listings.cpp
  screen/desk_view.cpp screen/layout.cpp)
target_link_libraries(client_text PUBLIC protocol fmt::fmt PRIVATE Boost::url)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp engine/*.cpp panels/*.cpp)
marienbad_program(marienbad ${commands}
  connection/account.cpp connection/channel.cpp connection/dial.cpp connection/identities.cpp connection/session.cpp
  screen/chat_view.cpp screen/console.cpp screen/room_view.cpp screen/screen.cpp screen/terminal.cpp
  screen/typed_line.cpp loop.cpp main.cpp)
# The macros of curses.h must reach no other file.
set_source_files_properties(screen/terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS "NCURSES_NOMACROS;NCURSES_WIDECHAR=1")
target_link_libraries(marienbad PRIVATE client_text asio CLI11::CLI11 CURL::libcurl PkgConfig::edit PkgConfig::curses)
