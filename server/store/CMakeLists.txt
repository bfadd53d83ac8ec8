marienbad_library(store
  import.cpp lease.cpp postgres.cpp room_format.cpp schema.cpp sql_reader.cpp sqlite.cpp sqlite_file.cpp worker.cpp
  writer.cpp)
target_link_libraries(store PUBLIC core Threads::Threads PRIVATE SQLite::SQLite3 PkgConfig::pq)
