# Parsing and drawing: plain functions, which the tests and fuzzers use too.
marienbad_library(client_text connection/address.cpp screen/input.cpp screen/render.cpp)
target_link_libraries(client_text PUBLIC protocol fmt::fmt)

marienbad_program(marienbad
  connection/account.cpp connection/channel.cpp screen/console.cpp connection/identities.cpp commands/lessons.cpp commands/lobby.cpp loop.cpp main.cpp commands/options.cpp commands/play.cpp
  commands/quick_match.cpp commands/records.cpp screen/room_view.cpp connection/session.cpp commands/room_screen.cpp)
target_link_libraries(marienbad PRIVATE client_text asio CLI11::CLI11 PkgConfig::edit)
