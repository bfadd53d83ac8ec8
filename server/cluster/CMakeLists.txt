# The cluster's logic. It does no I/O, so the simulation can run it too.
marienbad_library(cluster forwarder.cpp cluster_survey.cpp inbox_relay.cpp lease_keeper.cpp links.cpp node.cpp responder.cpp)
target_link_libraries(cluster PUBLIC core PRIVATE spdlog::spdlog)
# Few servers use it, so it is compiled for a small package or a fast build.
target_compile_options(cluster PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${MARIENBAD_PACKAGE}>,-Os,-O1>>)

marienbad_library(cluster_engines bus.cpp postgres_leases.cpp)
target_link_libraries(cluster_engines PUBLIC cluster PRIVATE "${NATS_LIBRARY}" spdlog::spdlog)
target_compile_options(cluster_engines PRIVATE $<$<CONFIG:Release>:${light_optimisation}>) # Only calls to NATS and PostgreSQL.
