#include "server/push/endpoints.hpp"
#include "server/push/outbox.hpp"
#include "tests/support/catch.hpp"

namespace marienbad::push {
namespace {

using namespace std::chrono_literals;

Bytes decoded(std::string_view text) {
    return from_base64url(text).value();
}

Message message_to(const std::string& endpoint, const std::string& topic = "room", const std::string& payload = "") {
    static const Key key = Key::generate();
    return {endpoint, {key, {}}, topic, payload};
}

}  // namespace

TEST_CASE("a push message is encrypted as in the example of RFC 8291, section 5") {
    const Key sender =
        Key::from(decoded("BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8"),
                  decoded("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"))
            .value();
    const Recipient browser{
        Key::from(decoded("BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"))
            .value(),
        decoded("BTBZMqHH6r4Tts7J_aSIgg")};
    CHECK(to_base64url(encrypt("When I grow up, I want to be a watermelon", browser, sender,
                               decoded("DGv6ra1nlYgDCS1FRnbzlw"))) ==
          "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_"
          "c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_"
          "yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN");
}

TEST_CASE("a saved key is read back, and a point off the curve is refused") {
    const Key key = Key::generate();
    const Key peer = Key::generate();
    CHECK(Key::load(key.save()).agree_with(peer) == peer.agree_with(key));
    CHECK_THROWS(Key::load("damaged"));
    Bytes point = key.point();
    point.back() ^= 1U;
    CHECK_FALSE(Key::from(point));
}

TEST_CASE("base64url is read with or without padding, in either alphabet") {
    CHECK(from_base64url("-_8") == Bytes{0xFB, 0xFF});
    CHECK(from_base64url("+/8=") == Bytes{0xFB, 0xFF});
    CHECK(from_base64url("") == Bytes{});
    CHECK_FALSE(from_base64url("a*b!"));
}

TEST_CASE("only the browsers' push services, or the named hosts, are posted to") {
    const auto allows = [](const std::string& url, const std::vector<std::string>& named = {}) {
        const auto origin = origin_of(url);
        return origin && is_allowed(*origin, named);
    };
    for (const char* url : {"https://fcm.googleapis.com/fcm/send/a", "HTTPS://FCM.googleapis.com:443/a",
                            "https://web.push.apple.com/a", "https://updates.push.services.mozilla.com/wpush/v2/a",
                            "https://wns2-par02p.notify.windows.com/w/?token=a%2b"}) {
        CHECK(allows(url));
        CHECK_FALSE(allows(url, {"https://push.example:8443"}));
    }
    for (const char* url :
         {"http://fcm.googleapis.com/a", "https://fcm.googleapis.com:8443/a", "https://fcm.googleapis.com.example/a",
          "https://fcm.googleapis.com@example.org/", "https://me@fcm.googleapis.com/",
          "https://example.org/.push.apple.com", "https://example.org#.push.apple.com",
          "https://example.org\\.push.apple.com", "https://example.org%2f.push.apple.com", "https://notpush.apple.com/",
          "https://xfcm.googleapis.com/", "https://127.0.0.1/", "fcm.googleapis.com/a",
          "https://fcm.googleapis.com/a\r\nHost: example.org", ""}) {
        INFO(url);
        CHECK_FALSE(allows(url));
    }
    CHECK(allows("https://push.example:8443/a", {"https://push.example:8443"}));
    CHECK_FALSE(allows("https://push.example/a", {"https://push.example:8443"}));
}

TEST_CASE("a failing push endpoint backs off, delays no other, and is given up") {
    Outbox outbox;
    Outbox::Instant now;
    outbox.add(message_to("failing"), now);
    for (const auto wait : {2s, 4s, 8s, 16s, 32s}) {
        outbox.retry(outbox.take(now).value(), now, 0s);
        outbox.add(message_to("failing"), now);
        outbox.add(message_to("working"), now);
        CHECK(outbox.take(now).value().endpoint == "working");
        outbox.finish("working", now);
        CHECK(outbox.next_due() == now + wait);
        now += wait;
    }
    outbox.retry(outbox.take(now).value(), now, 0s);
    CHECK(outbox.size() == 0);
    CHECK(outbox.next_due() == Outbox::Instant::max());
}

TEST_CASE("a push service's Retry-After is kept, and a newer message replaces the one that failed") {
    Outbox outbox;
    const Outbox::Instant now;
    outbox.add(message_to("phone", "room", "old"), now);
    Message old = outbox.take(now).value();
    outbox.add(message_to("phone", "room", "new"), now);
    outbox.retry(std::move(old), now, 90s);
    CHECK_FALSE(outbox.take(now + 89s));
    CHECK(outbox.take(now + 90s).value().payload == "new");
    CHECK(outbox.size() == 0);
}

TEST_CASE("the push queue is bounded, for one endpoint and for all") {
    Outbox outbox;
    for (std::size_t each = 0; each < 2 * Outbox::most_for_one_endpoint; ++each) {
        outbox.add(message_to("phone", std::to_string(each)), {});
    }
    CHECK(outbox.size() == Outbox::most_for_one_endpoint);
    for (std::size_t each = 0; each < Outbox::most_messages; ++each) {
        outbox.add(message_to(std::to_string(each)), {});
    }
    CHECK(outbox.size() == Outbox::most_messages);
}

}  // namespace marienbad::push
