marienbad_library(net address.cpp connection.cpp fan_out.cpp gate.cpp outbox.cpp server.cpp tls.cpp buffered_stream.cpp)
target_link_libraries(net PUBLIC asio PRIVATE spdlog::spdlog)
