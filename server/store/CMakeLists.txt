file(GLOB sources CONFIGURE_DEPENDS *.cpp)
marienbad_library(store ${sources})
target_link_libraries(store PUBLIC model Threads::Threads PRIVATE SQLite::SQLite3 PkgConfig::pq spdlog::spdlog)
target_include_directories(store SYSTEM PRIVATE "${PROTOZERO_INCLUDE}")
