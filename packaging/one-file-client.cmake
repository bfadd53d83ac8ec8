# The portable archive's client: the usual one, with every library except the C library linked into it.
#
# Debian has no static fmt. Its static libcurl needs Kerberos, of which there is no static build. So both are compiled
# from Debian's source packages, which scripts/release unpacks in MARIENBAD_SOURCES. The client only asks libcurl to
# connect, directly or through a proxy, so nearly all of libcurl is left out.

include(ExternalProject)
set(unused ALTSVC COOKIES CRYPTO_AUTH DOH HSTS MIME NETRC PARSEDATE PROGRESS_METER)
list(TRANSFORM unused REPLACE ".+" "-DCURL_DISABLE_\\0=ON")
ExternalProject_Add(small-curl
  SOURCE_DIR "${MARIENBAD_SOURCES}/curl"
  BINARY_DIR curl
  CMAKE_ARGS "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}" -DCMAKE_BUILD_TYPE=MinSizeRel --log-level=WARNING
             "-DCMAKE_C_FLAGS=-ffunction-sections -fdata-sections -fstack-protector-strong -fPIE" -DPICKY_COMPILER=OFF
             -DBUILD_SHARED_LIBS=OFF -DBUILD_CURL_EXE=OFF -DBUILD_TESTING=OFF -DHTTP_ONLY=ON -DCURL_ENABLE_SSL=OFF
             -DCURL_ZLIB=OFF -DUSE_LIBIDN2=OFF -DCURL_USE_LIBSSH2=OFF -DCURL_USE_LIBPSL=OFF ${unused}
  INSTALL_COMMAND ""
  BUILD_BYPRODUCTS curl/lib/libcurl.a
  EXCLUDE_FROM_ALL ON)

# Boost.URL is compiled here, so that the linker can drop the parts that are not used.
file(CONFIGURE OUTPUT boost_url.cpp CONTENT "#include <boost/url/src.hpp>\n")
add_executable(one-file-client EXCLUDE_FROM_ALL
  ../client-cli/main.cpp $<TARGET_OBJECTS:client_shared> boost_url.cpp "${MARIENBAD_SOURCES}/fmtlib/src/format.cc")
target_include_directories(one-file-client PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(one-file-client PRIVATE -Os ${link_time_optimisation})
target_link_options(one-file-client PRIVATE ${link_time_optimisation})
set_target_properties(one-file-client PROPERTIES UNITY_BUILD OFF)
add_dependencies(one-file-client small-curl marienbad)
# Our libraries are named by their files, since naming their targets would bring in the shared libraries that they use.
target_link_libraries(one-file-client PRIVATE
  $<TARGET_FILE:client> $<TARGET_FILE:client_io> $<TARGET_FILE:client_text> "${CMAKE_CURRENT_BINARY_DIR}/curl/lib/libcurl.a"
  -l:libssl.a -l:libcrypto.a -l:libutf8proc.a -l:libedit.a -l:libbsd.a -l:libmd.a -l:libncursesw.a -l:libtinfo.a
  -static-libstdc++ -static-libgcc)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  # Packed relocations save 600 kB, and for ARM only LLVM's linker has them. It cannot do GCC's link-time optimisation.
  target_link_options(one-file-client PRIVATE -B/usr/lib/llvm-16/bin -fuse-ld=lld LINKER:-z,pack-relative-relocs)
endif()
