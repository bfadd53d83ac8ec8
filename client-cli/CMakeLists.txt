# Parsing and drawing: plain functions, which the tests and fuzzers use too.
marienbad_library(client_text connection/address.cpp screen/input.cpp screen/render.cpp)
target_link_libraries(client_text PUBLIC protocol fmt::fmt PRIVATE Boost::url)

marienbad_program(marienbad
  commands/lessons.cpp commands/lobby.cpp commands/options.cpp commands/play.cpp commands/quick_match.cpp
  commands/records.cpp commands/room_screen.cpp connection/account.cpp connection/channel.cpp connection/dial.cpp
  connection/identities.cpp connection/session.cpp screen/console.cpp screen/room_view.cpp loop.cpp main.cpp)
target_link_libraries(marienbad PRIVATE client_text asio CLI11::CLI11 CURL::libcurl PkgConfig::edit)
