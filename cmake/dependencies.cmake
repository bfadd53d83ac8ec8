# The libraries that the programs use. scripts/packages.sh installs them on Debian and Ubuntu.

find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(spdlog 1.10 REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
find_package(CURL 7.86 REQUIRED)
find_package(ZLIB REQUIRED)
find_program(ESBUILD esbuild REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_path(PROTOZERO_INCLUDE protozero/pbf_reader.hpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(curses REQUIRED IMPORTED_TARGET ncursesw)
pkg_check_modules(pq REQUIRED IMPORTED_TARGET libpq>=14)
pkg_check_modules(fido2 REQUIRED IMPORTED_TARGET libfido2>=1.9)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng>=1.6.29)
# jemalloc is built for one page size, and refuses to start on an ARM kernel with larger pages, such as a Raspberry Pi 5's.
# Sanitizers bring their own allocator.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT MARIENBAD_SANITIZE)
  pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET jemalloc)
endif()
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
# Only the ssh gateway needs libssh, and a first build for playing does not wait for it. The tests cover the gateway.
if(MARIENBAD_TESTS)
  set(ssh_need REQUIRED)
endif()
pkg_check_modules(ssh QUIET ${ssh_need} IMPORTED_TARGET libssh>=0.10.6)
find_library(NATS_LIBRARY nats REQUIRED)
find_library(LEMON_LIBRARY NAMES liblemon.a lemon REQUIRED)
find_library(QRCODEGEN_LIBRARY qrcodegencpp REQUIRED)

# Asio and Beast are compiled once, here, and not in every file that includes them.
marienbad_library(asio "${PROJECT_SOURCE_DIR}/cmake/asio.cpp")
target_compile_definitions(asio PUBLIC BOOST_ASIO_SEPARATE_COMPILATION BOOST_BEAST_SEPARATE_COMPILATION
                                       BOOST_ASIO_NO_DEPRECATED)
target_link_libraries(asio PUBLIC Boost::headers OpenSSL::SSL Threads::Threads)
