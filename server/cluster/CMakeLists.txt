# The logic, which the simulation runs too.
marienbad_library(cluster forwarder.cpp gatherer.cpp lease_keeper.cpp links.cpp node.cpp owner.cpp)
target_link_libraries(cluster PUBLIC store PRIVATE spdlog::spdlog)

marienbad_library(cluster_engines bus.cpp postgres_leases.cpp)
target_link_libraries(cluster_engines PUBLIC cluster PRIVATE "${NATS_LIBRARY}" spdlog::spdlog)
