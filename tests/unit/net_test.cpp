// Tests broadcasting to large audiences, the limits on unsent output, the pool of WebSocket readers, and the timing of
// background work.

#include <array>
#include <cstring>
#include <set>

#include "server/app/spare_time.hpp"
#include "server/net/backlogs.hpp"
#include "server/net/fan_out.hpp"
#include "server/net/reader.hpp"
#include "tests/support/catch.hpp"

namespace marienbad {
namespace {

using namespace std::chrono_literals;
using net::ConnectionId;

constexpr core::Instant noon = core::Instant{} + 12h;

struct Audience final : net::FanOut::Sockets {
    void queue(ConnectionId to, std::string_view message) override { got.at(static_cast<std::size_t>(to)) += message; }
    [[nodiscard]] bool is_congested(ConnectionId which) const override { return congested.contains(which); }

    void tell(std::string_view letters, net::Topic topic = {}) {
        for (const char letter : letters) {
            fan_out.add(std::array{ConnectionId{2}, ConnectionId{0}}, {&letter, 1}, topic, noon);
        }
    }

    std::array<std::string, 3> got;
    std::set<ConnectionId> congested;
    net::FanOut fan_out{*this};
};

struct SlowReader final : net::Backlogs::Sender {
    std::size_t measure_backlog() override { return bytes; }
    void cut_off() override { is_cut_off = true; }

    void fall_behind(net::Backlogs& backlogs, net::Backlogs::AddressKey address, std::size_t by) {
        backlogs.set(address, *this, bytes = by);
    }

    std::size_t bytes = 0;
    bool is_cut_off = false;
};

/// Borrows and returns readers as a connection does.
struct Talker final : net::Reader::Borrower {
    explicit Talker(net::ReaderPool& readers) : pool(&readers) {}

    void on_message(std::string_view message, bool /*is_text*/) override { heard.emplace_back(message); }
    void on_control(std::string_view /*payload*/) override {}
    void on_output(std::string_view bytes) override { answers += bytes; }
    void on_end(bool /*too_big*/) override { FAIL("the reader gave up"); }
    void on_hungry() override {
        if (reader->is_free()) {
            pool->take_back(std::move(reader));
        }
    }

    void send(std::string_view bytes) {
        reader = reader ? std::move(reader) : pool->lend(*this);
        std::memcpy(reader->space().data(), bytes.data(), bytes.size());
        reader->give({}, bytes.size());
    }

    net::ReaderPool* pool;
    std::unique_ptr<net::Reader> reader;
    std::vector<std::string> heard;
    std::string answers;
};

/// A WebSocket frame as a client sends it. Its mask is zero, so the payload is unchanged.
std::string frame(unsigned first_byte, const std::string& payload) {
    return std::string{static_cast<char>(first_byte), static_cast<char>(0x80U | payload.size()), 0, 0, 0, 0} + payload;
}

}  // namespace

TEST_CASE("each spectator gets each message once and in order, however the writes are scheduled") {
    Audience audience;
    const std::string letters = "abcdefghijklmnopqrstuvwxyz";
    audience.tell(letters);
    audience.fan_out.catch_up(ConnectionId{2});
    CHECK(audience.got == std::array<std::string, 3>{"", "", letters});
    audience.fan_out.serve(noon);
    CHECK(audience.got == std::array<std::string, 3>{letters, "", letters});
    CHECK(audience.fan_out.next_due() == core::never);

    audience.tell(std::string(1000, '.'));
    CHECK(audience.got[0].size() > 700);  // The backlog is bounded, so most of it was written without `serve`.
}

TEST_CASE("a spectator who is behind gets the newest state, and all of the chat") {
    Audience audience;
    audience.congested.insert(ConnectionId{0});
    for (const char letter : std::string("abcdefghijklmnopqrstuvwxyz")) {
        audience.tell({&letter, 1}, {1, 1});
        audience.tell("-", {1, 0});
        audience.fan_out.catch_up(ConnectionId{2});
    }
    audience.fan_out.serve(noon);
    CHECK(audience.got[0].empty());
    audience.congested.clear();
    while (audience.fan_out.next_due() != core::never) {
        audience.fan_out.serve(noon + 1s);
    }
    CHECK(audience.got[0] == std::string(25, '-') + "z-");
    CHECK(audience.got[2].size() == 52);
    CHECK(audience.fan_out.skipped() == 25);
}

TEST_CASE("a congested spectator's long messages go to their outbox, where the limits count them") {
    Audience audience;
    audience.congested.insert(ConnectionId{0});
    const std::string message(20'000, 'a');
    for (int snapshot = 0; snapshot < 3; ++snapshot) {  // Only the last of these is kept.
        audience.fan_out.add(std::array{ConnectionId{0}}, message, {1, 1}, noon);
    }
    audience.fan_out.serve(noon);
    CHECK(audience.got[0].empty());
    audience.fan_out.add(std::array{ConnectionId{0}}, message, {}, noon);
    audience.fan_out.serve(noon + 1s);
    CHECK(audience.got[0] == message + message);
}

TEST_CASE("beyond a limit on unsent output, whoever is furthest behind is cut off first") {
    const net::Options options{.max_unsent_bytes = 400, .max_unsent_bytes_per_address = 100};
    net::Backlogs backlogs(options);
    std::array<SlowReader, 5> readers;
    const auto cut_off = [&] {
        std::string marks;
        std::ranges::for_each(readers, [&](const SlowReader& each) { marks += each.is_cut_off ? 'x' : '.'; });
        return marks;
    };
    readers[0].fall_behind(backlogs, 1, 90);
    readers[1].fall_behind(backlogs, 2, 60);
    readers[2].fall_behind(backlogs, 2, 30);

    SECTION("within one IP address") {
        readers[3].fall_behind(backlogs, 2, 20);
        CHECK(cut_off() == ".x...");
        CHECK(backlogs.total() == 140);
    }
    SECTION("unless they have caught up meanwhile") {
        readers[1].bytes = 0;
        readers[3].fall_behind(backlogs, 2, 20);
        CHECK(cut_off() == ".....");
        CHECK(backlogs.total() == 140);
    }
    SECTION("in the whole server, which is the only limit on a proxy") {
        readers[3].fall_behind(backlogs, 0, 200);
        CHECK(cut_off() == ".....");
        readers[4].fall_behind(backlogs, 3, 30);
        CHECK(cut_off() == "...x.");
    }
}

TEST_CASE("connections that share readers get their own messages, wherever their bytes are cut") {
    const std::string whole = frame(0x81, "one") + frame(0x89, "hi") + frame(0x81, "caf\xC3\xA9");
    const std::string in_fragments = frame(0x01, "o") + frame(0x80, "ne") + frame(0x01, "caf\xC3") + frame(0x89, "hi") +
                                     frame(0x00, "") + frame(0x80, "\xA9");
    const std::string bytes = GENERATE_COPY(whole, in_fragments);
    const auto piece = GENERATE(range<std::size_t>(1, 32));
    boost::asio::io_context io;
    net::ReaderPool pool(io.get_executor(), 1000);
    std::array talkers{Talker(pool), Talker(pool), Talker(pool)};
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
        for (Talker& talker : talkers) {
            talker.send(&talker == &talkers[1] ? frame(0x81, "other") : bytes.substr(at, piece));
            io.restart();
            io.poll();
        }
    }
    for (const Talker* talker : {talkers.data(), &talkers[2]}) {
        CHECK(talker->heard == std::vector<std::string>{"one", "caf\xC3\xA9"});
        CHECK(talker->answers == "\x8A\x02hi");
        CHECK((talker->reader == nullptr) == (bytes == whole));
    }
    CHECK(talkers[1].heard == std::vector<std::string>((bytes.size() + piece - 1) / piece, "other"));
}

TEST_CASE("background work waits for a commit, but only for a bounded time") {
    app::SpareTime spare;
    CHECK(spare.opens_at(noon, std::nullopt) == noon);
    CHECK(spare.opens_at(noon, noon) == noon + 500us);
    CHECK(spare.opens_at(noon, noon + 1s) == noon + 1ms);
    CHECK(spare.closes_at(noon, noon + 900us) == noon + 1200us);
}

}  // namespace marienbad
