marienbad_library(net address.cpp connection.cpp crowds.cpp gate.cpp outbox.cpp server.cpp tls.cpp wire.cpp)
target_link_libraries(net PUBLIC asio PRIVATE spdlog::spdlog)
