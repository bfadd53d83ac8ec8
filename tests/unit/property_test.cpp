#include <algorithm>
#include <cmath>

#include <rapidcheck.h>

#include "protocol/codec.hpp"
#include "protocol/text.hpp"
#include "server/game/bots.hpp"
#include "server/game/clock.hpp"
#include "server/game/rating.hpp"
#include "server/game/solver.hpp"
#include "tests/support/catch.hpp"

namespace marienbad {
namespace {

int any_of(int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

std::vector<int> any_rows() {
    std::vector<int> rows(static_cast<std::size_t>(any_of(1, 12)));
    std::ranges::generate(rows, [] { return any_of(1, 99); });
    return rows;
}

game::Rules any_rules() {
    return {game::Board(any_rows()), static_cast<game::LastItem>(any_of(0, 1)),
            any_of(0, 1) == 0 ? std::nullopt : std::optional{any_of(1, 99)}};
}

}  // namespace

TEST_CASE("legal moves match the listed ones, and the solver's favourite always wins") {
    CHECK(rc::check("a move is legal exactly when it is listed, and then takes what it says", [] {
        const game::Rules rules = any_rules();
        const game::Move move{static_cast<std::uint8_t>(any_of(0, 13)), static_cast<std::uint8_t>(any_of(0, 101))};
        const bool legal = !game::why_illegal(rules, rules.start, move.row, move.take);
        RC_ASSERT(legal == (std::ranges::count(game::legal_moves(rules, rules.start), move) == 1));
        if (legal) {
            RC_ASSERT(rules.start.after(move).items() == rules.start.items() - move.take);
        }
    }));
    CHECK(rc::check("whoever the solver favours wins by its moves against any play", [] {
        const game::Rules rules = any_rules();
        game::Random random(static_cast<std::uint64_t>(any_of(0, 1'000'000)));
        const game::Seat favoured = game::mover_wins(rules, rules.start) ? game::Seat::first : game::Seat::second;
        game::Seat mover = game::Seat::second;
        for (game::Board board = rules.start; board.items() > 0;) {
            mover = other(mover);
            board = board.after(game::choose_move(mover == favoured ? game::BotLevel::perfect : game::BotLevel::easy,
                                                  rules, board, random));
        }
        RC_ASSERT(game::winner_after_last_item(rules, mover) == favoured);
    }));
}

TEST_CASE("a move costs the mover its time less the increment, and an expired clock stays at zero") {
    CHECK(rc::check("a move costs the mover its time less the increment, and a fallen flag stays down", [] {
        using game::Millis;
        const auto clock = game::Clock::fresh(Millis{any_of(1000, 9000)}, Millis{any_of(0, 3000)});
        const auto mover = static_cast<game::Seat>(any_of(0, 1));
        const Millis spent{any_of(0, 12'000)};
        const game::Clock after = clock.after_move(mover, spent);
        RC_ASSERT(after.remaining[other(mover)] == clock.initial);
        RC_ASSERT(after.remaining[mover] ==
                  (spent < clock.initial ? clock.initial - spent + clock.increment : Millis{0}));
        RC_ASSERT(clock.charged(mover, spent / 2).charged(mover, spent - spent / 2) == clock.charged(mover, spent));
    }));
}

TEST_CASE("a better result gives a better rating, within the bounds of its deviation") {
    CHECK(rc::check("a better result gives a better rating, and none moves it further than its deviation allows", [] {
        const auto any_rating = [] {
            return game::Rating{1.0 * any_of(-3000, 6000), 1.0 * any_of(20, 350), any_of(20, 200) / 1000.0};
        };
        const game::Rating before = any_rating();
        const game::Rating opponent = any_rating();
        const double furthest = (std::pow(before.deviation, 2) + std::pow(175 * before.volatility, 2)) / 173;
        double worse = before.value - furthest;
        for (const double score : {0.0, 0.5, 1.0}) {
            const game::Encounter encounter{opponent, score};
            const game::Rating after = game::rated(before, {&encounter, 1});
            RC_ASSERT(after.value > worse && after.value < before.value + furthest);
            RC_ASSERT(std::abs(after.volatility / before.volatility - 1) < 0.01);
            RC_ASSERT(after.deviation > 0 && after.deviation <= 350);
            worse = after.value;
        }
    }));
}

TEST_CASE("requests, texts and refusals survive encoding and decoding") {
    using namespace protocol;
    CHECK(rc::check("a request survives the wire", [] {
        const request::Create wish{.rules = {any_rows(), static_cast<LastItem>(any_of(0, 1)), any_of(1, 99)},
                                   .bot = static_cast<BotLevel>(any_of(0, 3)),
                                   .first = {any_of(0, 1)},
                                   .clock = TimeControl{any_of(1000, 10'800'000), any_of(0, 180'000)}};
        const Inbound back = decode_request(encode(Request{wish}, {"12"}));
        RC_ASSERT(encode(get<Request>(back.content), back.id) == encode(Request{wish}, {"12"}));
        RC_ASSERT(get<request::Create>(get<Request>(back.content)).rules.rows == wish.rules.rows);
    }));
    CHECK(rc::check("any text survives in a message", [] {
        std::string text;
        for (int count = any_of(0, 40); count > 0; --count) {
            text += to_utf8(any_of(0, 1) == 0 ? any_of(0, 0xD7FF) : any_of(0, 127));
        }
        RC_ASSERT(get<Chat>(decode_message(encode(Message{Chat{{.text = text}}})).value().message).text == text);
    }));
    CHECK(
        rc::check("whatever is refused, the refusal is a message that a client can read", [](const std::string& junk) {
            for (const std::string& frame :
                 {junk, R"({"type":"ping",")" + junk + R"(":1})", R"({"type":")" + junk + "?\"}"}) {
                const Inbound inbound = decode_request(frame);
                RC_ASSERT(decode_message(encode(Message{get<Error>(inbound.content)}, inbound.id)).has_value());
            }
        }));
}

}  // namespace marienbad
