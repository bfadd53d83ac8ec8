#pragma once

#include <string>

namespace marienbad::protocol {

/// Makes OpenSSL trust this system's certificate authorities. Call it before any thread starts.
///
/// The portable archive contains Debian's OpenSSL, which looks for the authorities only where Debian keeps them. So if
/// `openssl_default`, the file that OpenSSL would read, is missing, this looks where other distributions keep theirs.
/// It puts that file in SSL_CERT_FILE unless the user has set it, and returns the file. Otherwise it returns "".
std::string adopt_system_authorities(const char* openssl_default);

}  // namespace marienbad::protocol
