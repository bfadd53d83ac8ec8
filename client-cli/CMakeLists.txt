# Parsing and drawing: plain functions, which the tests and fuzzers use too.
marienbad_library(client_text address.cpp input.cpp render.cpp)
target_link_libraries(client_text PUBLIC protocol fmt::fmt)

marienbad_program(marienbad
  account.cpp channel.cpp console.cpp identities.cpp lessons.cpp lobby.cpp loop.cpp main.cpp options.cpp play.cpp
  quick_match.cpp records.cpp room_view.cpp session.cpp table.cpp)
target_link_libraries(marienbad PRIVATE client_text asio CLI11::CLI11 PkgConfig::edit)
