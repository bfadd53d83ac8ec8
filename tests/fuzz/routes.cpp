// Fuzzes the parsing of an HTTP request's target, and of its X-Forwarded-For and Origin headers.

#include "server/app/routes.hpp"

#include "server/net/gate.hpp"
#include "tests/fuzz/target.hpp"

using namespace marienbad;

void fuzz(std::string_view input) {
    for (const char* prefix : {"", "/nim"}) {
        const app::Route route = app::find_route(input, prefix);
        // A page's text goes into HTML, and a redirect's into a header.
        const bool is_page = route.kind == app::Route::Kind::page || route.kind == app::Route::Kind::lost_page ||
                             route.kind == app::Route::Kind::embedded_page;
        abort_unless(!is_page || route.text.find_first_not_of("./") == std::string::npos);
        abort_unless(route.kind != app::Route::Kind::redirect ||
                     (route.text.starts_with("/nim/") &&
                      route.text.find_first_not_of("/nimrt0123456789ABCDEFGHJKMNPQRSTVWXYZ") == std::string::npos));
    }
    static const net::Options options{.trusted_proxies = {"::1"}};
    static const net::Gate gate(options);
    abort_unless(!net::limit_key(gate.proxies().client_behind(boost::asio::ip::address_v6::loopback(), input)).empty());
    abort_unless(!gate.allows_origin(input, "", ""));
}
