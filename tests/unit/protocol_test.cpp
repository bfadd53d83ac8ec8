#include <set>

#include "protocol/codec.hpp"
#include "protocol/number.hpp"
#include "protocol/refusals.hpp"
#include "protocol/room_code.hpp"
#include "protocol/text.hpp"
#include "tests/support/catch.hpp"

namespace marienbad::protocol {
namespace {

/// Decodes a request, and returns the error's code and field, or "fine" if there is no error.
std::string verdict_on(const std::string& frame) {
    const Inbound inbound = decode_request(frame);
    const auto* error = get_if<Error>(&inbound.content);
    return error == nullptr ? "fine"
                            : std::string(name_of(error->code)) + (error->field.empty() ? "" : " " + error->field);
}

std::string take_of(const std::string& take) {
    return R"({"type":"move","room":"x","row":0,"take":)" + take + R"(,"id":7})";
}

}  // namespace

TEST_CASE("a number is parsed only if it is the whole text, and fits") {
    CHECK(parse_number<int>("-12") == -12);
    CHECK(parse_number<unsigned char>("fF", 16) == 255);
    CHECK_FALSE(parse_number<unsigned char>(GENERATE("", "1x", " 1", "+1", "-1", "1.0", "256")));
}

TEST_CASE("a request is refused with the first code that fits, and the field at fault") {
    const auto [frame, verdict] = GENERATE(table<std::string, std::string>({
        {"", "bad_json"},
        {"é", "bad_json"},
        {std::string("{\"type\":\"ping\"}\0x", 17), "bad_json"},
        {R"({"type":"ping"} x)", "bad_json"},
        {std::string(7000, '[') + std::string(7000, ']'), "bad_json"},
        {std::string(33, '[') + std::string(33, ']'), "bad_json"},
        {std::string(32, '[') + std::string(32, ']'), "bad_request"},
        {"null", "bad_request"},
        {"{}", "bad_request type"},
        {R"({"type":3})", "bad_request type"},
        {R"({"type":"dance","id":[]})", "unknown_type type"},
        {R"({"type":"hello","protocol":2,"extra":1})", "unsupported_protocol protocol"},
        {R"({"type":"hello"})", "bad_request protocol"},
        {R"({"type":"hello","protocol":1.0,"name":null,"id":null})", "fine"},
        {R"({"type":"hello","protocol":1,"token":"a","link":"b"})", "bad_request link"},
        {R"({"type":"ping","type":"ping"})", "bad_request type"},
        {R"({"type":"ping","id":1.5})", "bad_request id"},
        {R"({"type":"ping","id":")" + std::string(65, 'x') + "\"}", "bad_request id"},
        {R"({"type":"join","rom":"x"})", "bad_request rom"},
        {R"({"type":"join","room":null})", "bad_request room"},
        {R"({"type":"create","rules":{"rows":[1],"rows":[2]}})", "bad_request rules.rows"},
        {R"({"type":"create","rules":{"rows":[]}})", "bad_request rules.rows"},
        {R"({"type":"create","rules":{"rows":[1,null]}})", "bad_request rules.rows"},
        {R"({"type":"create","rules":{"rows":[4294967297]}})", "bad_request rules.rows"},
        {R"({"type":"create","rules":{"rows":[1,1,1,1,1,1,1,1,1,1,1,1,1]}})", "bad_request rules.rows"},
        {R"({"type":"create","rules":{"id":1}})", "bad_request rules.id"},
        {R"({"type":"create","rules":{"max_take":0}})", "bad_request rules.max_take"},
        {R"({"type":"create","bot":"Hard"})", "bad_request bot"},
        {R"({"type":"create","first":2})", "bad_request first"},
        {R"({"type":"create","public":1})", "bad_request public"},
        {R"({"type":"create","clock":{"initial_ms":999}})", "bad_request clock.initial_ms"},
        {R"({"type":"create","rules":null,"first":"random","clock":{"initial_ms":1e3}})", "fine"},
        {R"({"type":"move","room":"x","row":0,"take":1,"ply":0})", "bad_request game"},
        {take_of("1.5"), "bad_request take"},
        {take_of("true"), "bad_request take"},
        {take_of("\"1\""), "bad_request take"},
    }));
    CAPTURE(frame.substr(0, 100));
    CHECK(verdict_on(frame) == verdict);
}

TEST_CASE("a huge number never becomes a small one, and its request keeps its id") {
    const Inbound inbound =
        decode_request(take_of(GENERATE("4294967297", "-4294967295", "18446744073709551617", "1e999", "-1e999")));
    const std::int64_t take = get<request::Move>(get<Request>(inbound.content)).take;
    CHECK((take > 99 || take < 0));
    CHECK(inbound.id.json == "7");
}

TEST_CASE("an id is echoed as it was given, with an error too") {
    const std::string id = GENERATE("0", "-5", "18446744073709551615", R"("")", R"("a\"é")");
    CHECK(encode(Message{Pong{}}, decode_request(R"({"type":"nonsense","id":)" + id + "}").id) ==
          R"({"type":"pong","id":)" + id + "}");
}

TEST_CASE("names of any script are kept, and controls and blanks are not") {
    for (const char* name :
         {"Zoë", "李雷", "O'Brien\"; --", "<b>x</b>", "{} %s", "👩‍👩‍👧", "می‌خواهم"}) {
        CHECK_FALSE(text_fault(name, 32));
    }
    const std::string overrides = to_utf8(0x202E);
    for (const std::string& name :
         std::vector<std::string>{"", "  ", "a\x1b", "a\u009B", "a\n", "a" + overrides, "a\u2028b", "\u200B", "\u3164",
                                  "\u2800", "\u0301", "a\xFF"}) {
        CHECK(text_fault(name, 32));
    }
    CHECK_FALSE(text_fault(" 李雷 ", 2));
    CHECK(text_fault("李雷雷", 2));
    CHECK(trimmed("\u3000 Ada L\u00A0") == "Ada L");
    CHECK(printable("a\x1b[2J\xFF") == "a\uFFFD[2J\uFFFD");
}

TEST_CASE("a room code is read as people type it") {
    CHECK(RoomCode::parse(" k7qm-2xpd ").value().str() == "K7QM2XPD");
    CHECK(RoomCode::parse("oOiI lL01").value().display() == "0011-1101");
    for (const char* wrong : {"", "K7QM2XP", "K7QM2XPDD", "K7QM2XPU", "K7QM_2XPD"}) {
        CHECK_FALSE(RoomCode::parse(wrong));
    }
}

TEST_CASE("a client skips what it does not know") {
    CHECK(decode_message(R"({"type":"chat","room":"x","from":{"id":"a","name":"b","new":1},"text":"c","new":[{}]})"));
    CHECK(decode_message(R"({"type":"error","code":"brand_new","message":"m"})"));
    CHECK_FALSE(decode_message(R"({"type":"fireworks"})"));
}

TEST_CASE("a client accepts larger ranges, and tells an unknown value from the default") {
    const State sent{.rules = {std::vector(13, 200)},
                     .rows = std::vector(13, 200),
                     .clock = Clock{.initial_ms = 1'209'600'000},
                     .result = Result{0, EndReason::timeout}};
    std::string frame = encode(Message{sent});
    frame.replace(frame.find("timeout"), 7, "agreed");
    const auto state = get<State>(decode_message(frame).value().message);
    CHECK(state.rows == sent.rows);
    CHECK(state.result.value().reason == unknown<EndReason>);
    CHECK_FALSE(decode_message(encode(Message{State{.rows = {1}, .turn = 2}})));
}

TEST_CASE("no two errors share a reason") {
    std::set<std::string_view> reasons;
    for (const Refusal& entry : catalogue::refusals) {
        INFO(entry.reason);
        CHECK(reasons.insert(entry.reason).second);
    }
}

TEST_CASE("an error carries the values that its sentence quotes") {
    const std::string json = encode(Message{refusal("more_than_row", 2, 3)});
    CHECK(json == R"({"type":"error","code":"illegal_move","message":"Row 2 has only 3 left. Take fewer.",)"
                  R"("field":"take","reason":"more_than_row","values":{"left":3,"row":2}})");
    CHECK(encode(decode_message(json).value().message) == json);
}

TEST_CASE("braces in a quoted value are not taken for a placeholder") {
    const Error error = refusal("field_not_a_choice", "{choices}", "{field}");
    CHECK(error.message == R"(The field "{choices}" must be one of {field}.)");
    CHECK(error.field == "{choices}");
}

}  // namespace marienbad::protocol
