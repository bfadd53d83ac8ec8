marienbad_library(push base64url.cpp endpoints.cpp keys.cpp message.cpp outbox.cpp sender.cpp)
target_link_libraries(push PUBLIC Threads::Threads OpenSSL::Crypto PRIVATE CURL::libcurl fmt::fmt)
target_compile_options(push PRIVATE $<$<CONFIG:Release>:${light_optimisation}>) # Only calls to OpenSSL and libcurl.
