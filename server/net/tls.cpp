#include "server/net/tls.hpp"

#include <stdexcept>

namespace marienbad::net {

std::shared_ptr<boost::asio::ssl::context> load_certificate(const std::string& chain_file,
                                                            const std::string& key_file) {
    using boost::asio::ssl::context;
    auto tls = std::make_shared<context>(context::tls_server);
    SSL_CTX_set_min_proto_version(tls->native_handle(), TLS1_2_VERSION);
    SSL_CTX_set_options(tls->native_handle(), SSL_OP_NO_RENEGOTIATION);
    // Without this, an encrypted key would make OpenSSL stop and ask the terminal.
    tls->set_password_callback([](std::size_t /*size*/, context::password_purpose /*purpose*/) { return ""; });
    boost::system::error_code error;
    if (tls->use_certificate_chain_file(chain_file, error); error) {
        throw std::runtime_error("Cannot use the certificate " + chain_file + ": it must be a readable PEM file.");
    }
    if (tls->use_private_key_file(key_file, context::pem, error);
        error || SSL_CTX_check_private_key(tls->native_handle()) != 1) {
        throw std::runtime_error("Cannot use the key " + key_file +
                                 ": it must be a readable, unencrypted PEM file that matches the certificate.");
    }
    return tls;
}

}  // namespace marienbad::net
