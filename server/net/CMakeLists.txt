marienbad_library(net address.cpp background.cpp backlogs.cpp buffered_stream.cpp connection.cpp fan_out.cpp gate.cpp
  handshakes.cpp http_session.cpp listen.cpp outbox.cpp reader.cpp server.cpp tls.cpp)
target_link_libraries(net PUBLIC asio PRIVATE spdlog::spdlog)
