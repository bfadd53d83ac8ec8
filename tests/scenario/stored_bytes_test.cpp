// No IP address can fill the disk, and a disk that is nearly full starts nothing new.

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

constexpr std::int64_t allowance = 1'000'000;

/// A server at which an address may store a megabyte a day. No other limit is in the way.
struct SmallAllowance {
    /// Repeats `action` until it is refused, and checks how much the database has grown by then.
    void fill(const std::function<protocol::Message(int)>& action) {
        const std::int64_t before = store::size_in_bytes(scene.database());
        for (int count = 0; count < 100'000; ++count) {
            if (const auto reply = action(count); core::is<protocol::Error>(reply)) {
                CHECK(get<protocol::Error>(reply).reason == "too_much_stored");
                CHECK(store::size_in_bytes(scene.database()) - before < allowance * 6 / 10);
                CHECK(scene.guest("Far", "192.0.2.9").outcome(ask::Create{}) == "joined");
                return;
            }
        }
        FAIL("nothing was refused");
    }

    /// Leaves the usual address with a debt that takes six minutes to pay.
    void use_up() {
        const std::uint64_t ip_hash = core::Origin{"192.0.2.1"}.ip_hash;
        while (!scene->storage().admit(ip_hash, 10)) {
        }
        scene->storage().charge(ip_hash, allowance / 2 / 240);
    }

    Scene scene{{.limits = {.requests_per_second = 1'000'000,
                            .chat_per_minute = 1'000'000,
                            .work_per_second = 100'000'000,
                            .guests_per_hour = 1'000'000,
                            .stored_mb_per_day = 1}}};
};

std::string emoji(int count) {
    std::string text;
    for (; count > 0; --count) {
        text += "🙂";
    }
    return text;
}

}  // namespace

TEST_CASE_METHOD(SmallAllowance, "rematches stop when their address has used up its storage") {
    auto [ada, ben] = scene.start_game({.rules = {.rows = {1}}, .title = emoji(GENERATE(1, 60))});
    fill([&one = ada, &another = ben](int /*count*/) {
        (one.state().turn == 0 ? one : another).move(0, 1);
        one.inbox.clear();
        another.inbox.clear();
        one.act<ask::Rematch>();
        return another.request(ask::Rematch{{another.room}});
    });
    scene->pass(5min);
    CHECK(ben.act<ask::Rematch>() == "ok");
}

TEST_CASE_METHOD(SmallAllowance, "rooms, chat, tokens, subscriptions and entries all count as storage") {
    const auto stranger = [&]() -> Actor& { return scene.guest("Guest"); };
    SECTION("rooms") {
        Actor* host = nullptr;
        fill([&](int count) {
            host = count % 20 == 0 ? &stranger() : host;
            return host->request(ask::Create{.title = emoji(60)});
        });
    }
    SECTION("chat") {
        Actor* host = nullptr;
        fill([&](int count) {
            if (count % 50 == 0) {
                host = &stranger();
                if (auto opened = host->request(ask::Create{}); core::is<protocol::Error>(opened)) {
                    return opened;
                }
            }
            return host->request(ask::Say{host->room, std::to_string(count) + emoji(290)});
        });
    }
    SECTION("push subscriptions") {
        Actor* player = nullptr;
        fill([&](int count) {
            player = count % 10 == 0 ? &stranger() : player;
            return player->request(ask::Push{std::to_string(count) + std::string(900, 'x'), "key", "secret"});
        });
    }
    SECTION("the rest") {
        Actor& ada = stranger();
        const ask::InTournament code{
            ada.get<protocol::Standings>(ask::OpenTournament{.title = "T", .minutes = 5}).tournament};
        const std::string table = ada.get<protocol::Joined>(ask::Create{.play = false}).room;
        use_up();
        for (const protocol::Request& request : std::initializer_list<protocol::Request>{
                 ask::NewToken{}, ask::Link{}, ask::Join{{table}}, ask::JoinWaitingList{{table}}, ask::Queue{},
                 ask::Learn{"one-row"}, ask::Enter{code}, ask::Block{stranger().id()},
                 ask::Report{stranger().id(), "Rude"}, ask::OpenTournament{.title = "T", .minutes = 5}}) {
            CHECK(ada.refusal(request) == "too_much_stored");
        }
        CHECK(ada.outcome(ask::SignOutOthers{}) == "ok");
    }
}

TEST_CASE_METHOD(SmallAllowance, "chat that replaces a room's older messages is not charged") {
    auto [ada, ben] = scene.start_game();
    for (int line = 1000; line < 2000; ++line) {
        REQUIRE(ada.outcome(ask::Say{ada.room, std::to_string(line) + emoji(290)}) == "ok");
        ada.inbox.clear();
        ben.inbox.clear();
    }
}

TEST_CASE_METHOD(SmallAllowance, "without storage a game goes on to its end, and its series waits") {
    auto [ada, ben] = scene.start_game({.rules = {.rows = {2}}, .first_to = 3});
    SECTION("because the address has used up its allowance") {
        use_up();
    }
    SECTION("because the disk is nearly full") {
        scene->storage().disk_is_low = true;
    }
    CHECK(scene.again(ben).outcome(ask::Join{{ben.room}}) == "joined");
    CHECK(ada.move(0, 1) == "ok");
    CHECK(ben.move(0, 1) == "ok");
    scene->pass(5min);
    CHECK(ada.state().game == 1);
    scene->storage().disk_is_low = false;
    scene->pass(4min);
    CHECK(ada.state().game == 2);
}

TEST_CASE_METHOD(SmallAllowance, "an arena passes over entrants whose address has used up its storage") {
    Actor& organiser = scene.guest("Organiser");
    const ask::InTournament code{
        organiser.get<protocol::Standings>(ask::OpenTournament{.title = "T", .minutes = 60}).tournament};
    std::vector<Actor*> entrants;
    for (const char* address : {"192.0.2.1", "192.0.2.1", "192.0.2.8", "192.0.2.9"}) {
        entrants.push_back(&scene.guest("Entrant", address));
        entrants.back()->get<protocol::Ok>(ask::Enter{code});
    }
    entrants[1]->get<protocol::Ok>(ask::Follow{code, false});
    use_up();
    organiser.get<protocol::Ok>(ask::Start{code});
    scene->pass(5s);
    CHECK(organiser.get<protocol::Standings>(ask::Standings{code}).matches == 1);
    CHECK(entrants[0]->room.empty());
    CHECK(entrants[2]->room == entrants[3]->room);
}

TEST_CASE_METHOD(SmallAllowance, "an arena does not pair disconnected entrants whose address has used up its storage") {
    Actor& organiser = scene.guest("Organiser", "192.0.2.9");
    const ask::InTournament code{
        organiser.get<protocol::Standings>(ask::OpenTournament{.title = "T", .minutes = 60}).tournament};
    std::array entrants{&scene.guest("Ada"), &scene.guest("Ben")};
    std::ranges::for_each(entrants, [&](Actor* each) { each->get<protocol::Ok>(ask::Enter{code}); });
    const bool is_used_up = GENERATE(false, true);
    if (is_used_up) {
        use_up();
    }
    std::ranges::for_each(entrants, &Actor::disconnect);
    organiser.get<protocol::Ok>(ask::Start{code});
    scene->pass(5s);
    CHECK(organiser.get<protocol::Standings>(ask::Standings{code}).matches == (is_used_up ? 0 : 1));
}

TEST_CASE("a school of 300 can each play 40 games in their own rooms, and meet no limit on storage") {
    Scene scene;
    for (int pupil = 0; pupil < 3; ++pupil) {
        Actor& actor = scene.guest("Pupil");
        for (int game = 0; game < 40; ++game) {
            REQUIRE(actor.outcome(ask::Create{.bot = protocol::BotLevel::easy}) == "joined");
            actor.act<ask::Resign>();
            actor.act<ask::Leave>();
            scene->pass(100ms);
        }
    }
    // Those three are a hundredth of the school. The bucket refills at a known rate, so its debt shows their share.
    const core::Subject school{.ip_hash = static_cast<std::uint32_t>(core::Origin{"192.0.2.1"}.ip_hash)};
    const auto used = scene->limiter().ready_at("storage", school) + 24h - scene->now().instant;
    CHECK(used > 1min);
    CHECK(100 * used < 12h);
}

TEST_CASE("while the disk is nearly full, nothing new starts and people are told why") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& host = scene.guest("Host");
    host.get<protocol::Joined>(ask::Create{});
    scene->storage().disk_is_low = true;
    Actor& cy = scene.guest("Cy");
    for (const protocol::Request& request : std::initializer_list<protocol::Request>{
             ask::Create{}, ask::Create{.daily = true}, ask::Queue{}, ask::Join{{host.room}},
             ask::OpenTournament{.title = "T", .minutes = 5}}) {
        CHECK(cy.refusal(request) == "disk_nearly_full");
    }
    CHECK(cy.outcome(ask::Watch{{ada.room}}) == "joined");
    CHECK(cy.refusal(ask::Say{ada.room, "Hello"}) == "disk_nearly_full");
    CHECK(ada.act<ask::Resign>() == "ok");
    ada.act<ask::Rematch>();
    CHECK(ben.refusal(ask::Rematch{{ben.room}}) == "disk_nearly_full");
    scene->storage().disk_is_low = false;
    CHECK(ben.act<ask::Rematch>() == "ok");
    CHECK(ada.state().game == 2);
}

TEST_CASE("a tournament says that it waits for the disk, and goes on afterwards") {
    const bool is_swiss = GENERATE(false, true);
    Club club(is_swiss ? ask::OpenTournament{.system = protocol::System::swiss, .rounds = 2}
                       : ask::OpenTournament{.minutes = 60},
              4, false);
    club.scene->storage().disk_is_low = true;
    club.start();
    club.scene->pass(20min);
    CHECK(club.organiser->last<protocol::Standings>().wait.value().reason == protocol::WaitReason::server_full);
    CHECK(club.standings().matches == 0);
    club.scene->storage().disk_is_low = false;
    club.scene->pass(2s);
    CHECK_FALSE(club.organiser->last<protocol::Standings>().wait);
    CHECK(club.standings().matches == 2);
}

TEST_CASE("one address can open 400 standing tables at once, and others can still open theirs") {
    Scene scene;
    const ask::Create table{.bot = protocol::BotLevel::easy, .play = false, .standing = true};
    for (int guest = 0; guest < 20; ++guest) {
        Actor& host = scene.guest("Host");
        for (int count = 0; count < 20; ++count) {
            REQUIRE(host.outcome(table) == "joined");
        }
    }
    CHECK(scene.guest("Next").refusal(table) == "too_many_lasting_rooms");
    CHECK(scene.guest("Next").refusal(ask::Create{.days_per_move = 3}) == "too_many_lasting_rooms");
    CHECK(scene.guest("Next").outcome(ask::Create{}) == "joined");
    CHECK(scene.guest("Far", "192.0.2.9").outcome(table) == "joined");
}

TEST_CASE("a standing table that only its host has entered closes after three days") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.get<protocol::Joined>(ask::Create{.bot = protocol::BotLevel::easy, .play = false, .standing = true});
    scene->crash(71h);
    scene.again(host).disconnect();
    const bool is_visited = GENERATE(false, true);
    if (is_visited) {
        scene.onlooker().get<protocol::Joined>(ask::Watch{{host.room}});
    }
    scene->crash(97h);
    scene->settle();
    CHECK(scene.guest("Ben").outcome(ask::Watch{{host.room}}) == (is_visited ? "joined" : "no_such_room"));
}

TEST_CASE("a tournament that finished with no entrant is deleted after two days") {
    const int entrants = GENERATE(0, 1);
    Club club({.minutes = 5}, entrants, false);
    club.organiser->get<protocol::Ok>(ask::Stop{club.code});
    const auto outcome_after = [&](core::Millis time) {
        club.scene->crash(time);
        club.scene->pass(6min);
        return club.scene.guest("Reader").outcome(ask::Standings{club.code});
    };
    CHECK(outcome_after(47h) == "standings");
    CHECK(outcome_after(1h) == (entrants == 0 ? "no_such_tournament" : "standings"));
}

}  // namespace marienbad::test
