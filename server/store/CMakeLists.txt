marienbad_library(store
  backup.cpp desk.cpp import.cpp lease.cpp postgres.cpp ratings.cpp rivals.cpp room_format.cpp room_format_1.cpp schema.cpp sql_reader.cpp sqlite.cpp sqlite_file.cpp tournaments.cpp worker.cpp
  writer.cpp)
target_link_libraries(store PUBLIC core Threads::Threads PRIVATE SQLite::SQLite3 PkgConfig::pq spdlog::spdlog)
target_include_directories(store SYSTEM PRIVATE "${PROTOZERO_INCLUDE}")
