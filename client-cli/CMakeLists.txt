# Parsing and drawing: plain functions, which the tests and fuzzers use too.
marienbad_library(client_text connection/address.cpp screen/input.cpp screen/render.cpp screen/listings.cpp
  screen/desk_view.cpp)
target_link_libraries(client_text PUBLIC protocol fmt::fmt PRIVATE Boost::url)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp engine/*.cpp)
marienbad_program(marienbad ${commands}
  connection/account.cpp connection/channel.cpp connection/dial.cpp connection/identities.cpp connection/session.cpp
  screen/chat_view.cpp screen/console.cpp screen/room_view.cpp loop.cpp main.cpp)
target_link_libraries(marienbad PRIVATE client_text asio CLI11::CLI11 CURL::libcurl PkgConfig::edit)
