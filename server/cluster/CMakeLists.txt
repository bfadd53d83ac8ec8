marienbad_library(cluster bus.cpp forwarder.cpp lease_keeper.cpp links.cpp list_gatherer.cpp node.cpp owner.cpp)
target_link_libraries(cluster PUBLIC store PRIVATE "${NATS_LIBRARY}" spdlog::spdlog)
