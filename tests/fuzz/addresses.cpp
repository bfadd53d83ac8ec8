// The client's reading of --server and of links. What it accepts goes into an HTTP request.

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
