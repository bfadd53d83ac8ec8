#pragma once

#include <memory>
#include <string>
#include <utility>

#include <boost/asio/ssl/context.hpp>

namespace marienbad::net {

/// A context that serves this certificate chain. Throws std::runtime_error, naming the file that is at fault.
[[nodiscard]] std::shared_ptr<boost::asio::ssl::context> load_certificate(const std::string& chain_file,
                                                                          const std::string& key_file);

}  // namespace marienbad::net
