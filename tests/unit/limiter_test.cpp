#include "server/core/limits/limiter.hpp"

#include <fstream>
#include <sstream>

#include "tests/support/catch.hpp"

namespace marienbad::core {
namespace {

struct LimiterFixture {
    /// Takes all the tokens that the subject has now, and returns how many there were.
    int drain(Rule rule, const Subject& subject) {
        int taken = 0;
        while (limiter.take(rule, subject)) {
            ++taken;
        }
        return taken;
    }

    Moment now{Instant{} + std::chrono::hours{1}, {}};
    Limiter limiter{{.chat_per_minute = 120}, now};
};

}  // namespace

TEST_CASE_METHOD(LimiterFixture, "a command-line limit scales both the rate and the burst of its rule") {
    CHECK(drain("chat", {.player = PlayerId{1}}) == 20);
    now.instant += std::chrono::seconds{3};
    CHECK(drain("chat", {.player = PlayerId{1}}) == 6);
}

TEST_CASE_METHOD(LimiterFixture,
                 "a full table of buckets forgives those who used least, and no newcomer who used much") {
    const auto address = [](std::size_t number) { return Subject{.ip_hash = number}; };
    for (std::size_t number = 0; number < Limiter::max_buckets; ++number) {
        limiter.take("reports", address(number));
    }
    const std::size_t first_newcomer = Limiter::max_buckets;
    for (std::size_t number = first_newcomer; number < first_newcomer + 20'000; ++number) {
        limiter.take("reports", address(number), 10);
    }
    CHECK(limiter.entry_count() <= Limiter::max_buckets);
    int forgiven = 0;
    for (std::size_t number = first_newcomer; number < first_newcomer + 20'000; ++number) {
        forgiven += drain("reports", address(number));
    }
    CHECK(forgiven == 0);
}

TEST_CASE_METHOD(LimiterFixture, "each node of a cluster allows its part of what protects the database") {
    const auto [nodes, part] = GENERATE(table<std::size_t, int>({{1, 30'000}, {2, 15'000}, {3, 10'000}, {9, 10'000}}));
    limiter.share_with_nodes(nodes);
    CHECK(drain("address_play", {.ip_hash = 1}) == part);
    CHECK(drain("connecting", {.ip_hash = 1}) == 30'000);
}

TEST_CASE("docs/limits.md names every rule") {
    std::stringstream page;
    page << std::ifstream(MARIENBAD_FIXTURES "/../../docs/limits.md").rdbuf();
    for (const RuleDefinition& rule : rule_table::rules) {
        INFO(rule.name);
        CHECK(page.str().find('`' + std::string(rule.name) + '`') != std::string::npos);
    }
}

}  // namespace marienbad::core
