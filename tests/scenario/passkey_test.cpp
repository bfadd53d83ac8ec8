// What the core does around a passkey's answer. tests/e2e/passkeys.test.js covers real answers.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

std::string challenge_for(Actor& actor) {
    return actor.get<protocol::PasskeyChallenge>(ask::PasskeyChallenge{}).challenge;
}

/// Ada has saved herself under the passkey "hers". The phone is a new guest.
struct SavedPlayer {
    SavedPlayer() { ada.get<protocol::Ok>(ask::AddPasskey{challenge_for(ada), "hers"}); }

    std::string name_signed_in() {
        const std::string token = phone.get<protocol::Token>(ask::UsePasskey{"hers", challenge_for(phone)}).token;
        return scene.stranger().get<protocol::Welcome>(ask::Hello{.token = token}).player.name;
    }

    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& phone = scene.guest("Guest");
};

}  // namespace

TEST_CASE_METHOD(SavedPlayer, "a passkey signs its player in, even a guest who has been away for weeks") {
    CHECK(ada.get<protocol::Profile>(ask::Profile{}).passkeys == 1);
    ada.disconnect();
    scene->jump(std::chrono::days{30});
    scene->pass(10min);
    CHECK(name_signed_in() == "Ada");
}

TEST_CASE_METHOD(SavedPlayer, "a challenge is good for one answer, on one connection, for five minutes") {
    const ask::UsePasskey answer{"hers", challenge_for(phone)};
    CHECK(ada.get<protocol::Error>(answer).reason == "passkey_challenge_wrong");
    if (GENERATE(true, false)) {
        CHECK(phone.outcome(answer) == "token");
    } else {
        scene->pass(5min);
    }
    CHECK(phone.get<protocol::Error>(answer).reason == "passkey_challenge_wrong");
}

TEST_CASE_METHOD(SavedPlayer, "nobody takes over a passkey by saving another with its id") {
    phone.request(ask::AddPasskey{challenge_for(phone), "hers"});
    CHECK(name_signed_in() == "Ada");
}

TEST_CASE_METHOD(SavedPlayer, "signing other devices out, or deleting the player, ends their passkeys") {
    ada.request(GENERATE(protocol::Request{ask::SignOutOthers{}}, ask::DeleteIdentity{}));
    CHECK(phone.get<protocol::Error>(ask::UsePasskey{"hers", challenge_for(phone)}).reason == "unknown_passkey");
}

}  // namespace marienbad::test
