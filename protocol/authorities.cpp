#include "protocol/authorities.hpp"

#include <cstdlib>

#include <unistd.h>

namespace marienbad::protocol {

std::string adopt_system_authorities(const char* openssl_default) {
    if (::access(openssl_default, R_OK) == 0) {
        return "";
    }
    for (const char* file : {
             "/etc/ssl/certs/ca-certificates.crt",                 // Debian, Ubuntu, Arch, Gentoo and NixOS
             "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // Fedora and Red Hat
             "/etc/pki/tls/certs/ca-bundle.crt",                   // Their older releases
             "/etc/ssl/ca-bundle.pem",                             // SUSE
             "/etc/ssl/cert.pem",
         }) {
        if (::access(file, R_OK) == 0) {
            ::setenv("SSL_CERT_FILE", file, 0);
            return file;
        }
    }
    return "";
}

}  // namespace marienbad::protocol
