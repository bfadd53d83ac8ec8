// Fuzzes the client's parsers for --server and for links. An accepted address goes into an HTTP request, so it must
// have no spaces or control characters.

#include "client-cli/connection/address.hpp"
#include "tests/fuzz/target.hpp"

using namespace marienbad::client;

void fuzz(std::string_view input) {
    for (const auto& server : {parse_server(input), parse_destination(input).value_or(Destination{}).server}) {
        for (const char letter : server ? server->url() : "") {
            abort_unless(letter > ' ' && letter <= '~');
        }
    }
}
