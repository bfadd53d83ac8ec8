#include "server/app/routes.hpp"
#include "server/net/gate.hpp"
#include "tests/support/catch.hpp"

namespace marienbad {

using boost::asio::ip::make_address;

TEST_CASE("an IPv6 /64 is one address, and a mapped IPv4 address is itself") {
    CHECK(net::limit_key(make_address("2001:db8:1:2:3:4:5:6")) == "2001:db8:1:2::/64");
    CHECK(net::limit_key(make_address("::ffff:192.0.2.7")) == "192.0.2.7");
}

TEST_CASE("the last untrusted address in X-Forwarded-For counts, and only from a trusted proxy") {
    const net::TrustedProxies proxies({"198.51.100.0/25", "::1"});
    const auto client = [&](const char* peer, const char* header) {
        return proxies.client_behind(make_address(peer), header).to_string();
    };
    CHECK(client("198.51.100.128", "192.0.2.1") == "198.51.100.128");
    CHECK(client("198.51.100.1", "203.0.113.66, 192.0.2.1:80, 198.51.100.2") == "192.0.2.1");
    CHECK(client("::1", "[2001:db8::1]:443") == "2001:db8::1");
    CHECK(client("::1", "192.0.2.1, junk") == "::1");
    CHECK_THROWS_AS(net::TrustedProxies({"192.0.2.0/33"}), std::invalid_argument);
}

TEST_CASE("only the server's own page and listed origins are let in") {
    const net::Options options{.allowed_origins = {"https://Friend.example/"}};
    const net::Gate gate(options);
    CHECK(gate.allows_origin("http://localhost:1357", "localhost:1357", ""));
    CHECK(gate.allows_origin("https://example.org", "127.0.0.1:1357", "example.org:443"));
    CHECK(gate.allows_origin("https://friend.example", "example.org", ""));
    for (const char* origin :
         {"null", "", "http://example.org:81", "https://example.org.evil.example", "http://friend.example"}) {
        CHECK_FALSE(gate.allows_origin(origin, "example.org", ""));
    }
}

TEST_CASE("routes are found with the prefix and without") {
    using enum app::Route::Kind;
    const auto [target, kind, text] = GENERATE(table<const char*, app::Route::Kind, std::string>(
        {{"/", page, "./"},
         {"/nim", redirect, "/nim/"},
         {"/nim/r/K7QM2XPD?x", page, "../"},
         {"/r/K7QM2XPD/", page, "../../"},
         {"/g/K7QM2XPD/2", page, "../../"},
         {"/nim/ws", socket, ""},
         {"/nimble/ws", lost_page, "../"},
         {"/NIM/R/K7QM2XPD", redirect, "/nim/r/K7QM2XPD"},
         {"/r/K7QM2XPD/x?a=[b]|c", page, "../../"},
         {"/k7qm-2xpd", page, "./"},
         {"/r/", lost_page, "../"},
         {"http://example.org/nim/healthz", health, ""},
         {"/assets/net/connection.js", asset, "net/connection.js"},
         {"/api/games/K7QM%202XPD/2", game, ""},
         {"/nim/daily", page, "./"},
         {"/nim/embed/r/K7QM2XPD?transparent", embedded_page, "../../"},
         {"/embed/tv", embedded_page, "../"},
         {"/embed/t/K7QM2XPD", lost_page, "../../"},
         {"/r/no/card.png", not_found, ""},
         {"/t/K7QM2XPD/feed.atom", not_found, ""},
         {"/api/games/K7QM2XPD/2x", not_found, ""},
         {"/assets/../x", not_found, ""},
         {"/qr.svg?link=hello", not_found, ""},
         {"*", not_found, ""}}));
    const app::Route route = app::find_route(target, "/nim");
    CHECK(route.kind == kind);
    CHECK(route.text == text);
}

TEST_CASE("a route names the room, game or tournament that it is about") {
    using Kind = app::Route::Kind;
    using About = app::Subject::Kind;
    const auto [target, kind, about, code, game] = GENERATE(table<const char*, Kind, About, std::string, int>(
        {{"/api/games/K7QM%202XPD/2", Kind::game, About::game, "K7QM 2XPD", 2},
         {"/api/games?after=7", Kind::game_list, About::none, "", 0},
         {"/api/rooms/k7qm-2xpd", Kind::room, About::room, "k7qm-2xpd", 0},
         {"/api/tournaments/K7QM2XPD/games", Kind::game_list, About::tournament, "K7QM2XPD", 0},
         {"/nim/R/K7QM2XPD/", Kind::page, About::room, "K7QM2XPD", 0},
         {"/g/K7QM2XPD/3/card.png", Kind::card, About::game, "K7QM2XPD", 3},
         {"/r/K7QM2XPD/feed.atom", Kind::feed, About::room, "K7QM2XPD", 0}}));
    const app::Route route = app::find_route(target, "/nim");
    CHECK(route.kind == kind);
    CHECK(route.subject.kind == about);
    CHECK(route.subject.code == code);
    CHECK(route.subject.game == game);
}

}  // namespace marienbad
