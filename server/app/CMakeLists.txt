marienbad_library(app
  application.cpp backend.cpp card.cpp disk_watch.cpp feed.cpp fido_verifier.cpp greeting.cpp logging.cpp metrics.cpp
  operator_files.cpp operator_key.cpp options.cpp pages.cpp previews.cpp read_watch.cpp responses.cpp routes.cpp
  secrets.cpp service_settings.cpp site.cpp stored_routes.cpp web_push.cpp)
target_compile_definitions(app PRIVATE MARIENBAD_VERSION="${PROJECT_VERSION}" ZLIB_CONST)
# It runs once, and optimising CLI11 would double the time that it takes to compile. The package wants it small.
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS $<IF:$<BOOL:${MARIENBAD_PACKAGE}>,-Os,-O0>)
target_link_libraries(app
  PUBLIC cluster_engines net push spdlog::spdlog
  PRIVATE web Boost::url CLI11::CLI11 OpenSSL::Crypto PkgConfig::prometheus PkgConfig::fido2 PkgConfig::png ZLIB::ZLIB
          nlohmann_json::nlohmann_json "${QRCODEGEN_LIBRARY}")

marienbad_program(marienbad-server main.cpp)
target_link_libraries(marienbad-server PRIVATE app)
if(TARGET PkgConfig::jemalloc)
  target_link_libraries(marienbad-server PRIVATE PkgConfig::jemalloc)
endif()
