#include "server/core/limits/limiter.hpp"

#include <numeric>

namespace marienbad::core {
namespace {

Rate rate_of(const RuleDefinition& rule, const Limits& limits) {
    const auto scaled = [&](std::int64_t number) {
        return std::max<std::int64_t>(
            1, rule.setting == nullptr ? number : number * limits.*rule.setting / Limits{}.*rule.setting);
    };
    return {Instant::duration{rule.period} / scaled(rule.count),
            static_cast<int>(std::min<std::int64_t>(scaled(rule.burst), std::numeric_limits<int>::max()))};
}

/// Forgets the tenth of the buckets that are nearest to full. Forgiving those is better than refusing every newcomer.
void make_room(HashMap<std::uint64_t, Bucket>& buckets) {
    std::vector<std::pair<Instant, std::uint64_t>> by_debt;
    by_debt.reserve(buckets.size());
    for (const auto& [key, bucket] : buckets) {
        by_debt.emplace_back(bucket.full_at(), key);
    }
    const auto tenth = by_debt.begin() + std::ssize(by_debt) / 10;
    std::nth_element(by_debt.begin(), tenth, by_debt.end());
    std::for_each(by_debt.begin(), tenth, [&](const auto& each) { buckets.erase(each.second); });
}

Rule rule_for(Guess guess) {
    return guess == Guess::room_code ? Rule{"wrong_room_codes"} : Rule{"wrong_sign_in_codes"};
}

}  // namespace

std::uint64_t Subject::key(Per per) const {
    const std::array keys{static_cast<std::uint64_t>(connection), static_cast<std::uint64_t>(player), ip_hash,
                          room.bits};
    return keys.at(static_cast<std::size_t>(per));
}

Limiter::Limiter(const Limits& limits, const Moment& now) : now_(now), enforced_(limits.enforced) {
    for (const RuleDefinition& rule : rule_table::rules) {
        rules_.push_back({rate_of(rule, limits)});
    }
}

bool Limiter::take(Rule rule, const Subject& subject, int tokens) {
    const bool allowed = has_token(rule, subject);
    charge(rule, subject, allowed ? tokens : 0);
    return allowed;
}

std::optional<protocol::Error> Limiter::admit(Rule rule, const Subject& subject, int tokens) {
    if (take(rule, subject, tokens)) {
        return std::nullopt;
    }
    report(rule, subject);
    return refusal(rule->refusal);
}

void Limiter::charge(Rule rule, const Subject& subject, int tokens) {
    if (enforced_ && tokens > 0) {
        auto& [rate, buckets] = rules_[rule.index];
        if (buckets.size() >= max_buckets) {
            make_room(buckets);
        }
        buckets[subject.key(rule->per)].charge(rate, now_.instant, tokens * (rule->is_shared ? node_count_ : 1));
    }
}

Instant Limiter::ready_at(Rule rule, const Subject& subject) const {
    const auto& [rate, buckets] = rules_[rule.index];
    const auto found = enforced_ ? buckets.find(subject.key(rule->per)) : buckets.end();
    return found == buckets.end() ? Instant::min() : found->second.has_room_at(rate);
}

void Limiter::report(Rule rule, const Subject& subject) const {
    const Overload waiting = rule->per == Per::player ? Overload::player : Overload::address;
    on_overload(rule->refusal.entry != nullptr ? Overload::refusal : waiting, rule->name, subject.ip_address);
}

std::optional<protocol::Error> Limiter::admit_guess(Guess guess, const Subject& subject) const {
    const bool is_careful =
        guess == Guess::room_code && subject.player != PlayerId{} && has_token("own_wrong_room_codes", subject);
    if (has_token(rule_for(guess), subject) || (is_careful && has_token("all_wrong_room_codes", subject))) {
        return std::nullopt;
    }
    report(is_careful ? Rule{"all_wrong_room_codes"} : rule_for(guess), subject);
    return refusal("too_many_wrong_codes");
}

void Limiter::count_wrong(Guess guess, const Subject& subject) {
    take(rule_for(guess), subject);
    if (guess == Guess::room_code && subject.player != PlayerId{}) {
        take("all_wrong_room_codes", subject);
        take("own_wrong_room_codes", subject);
    }
}

void Limiter::sweep() {
    for (auto& [rate, buckets] : rules_) {
        erase_if(buckets, [&](const auto& each) { return each.second.full_at() <= now_.instant; });
        shrink_if_sparse(buckets);
    }
}

std::size_t Limiter::entry_count() const {
    return std::accumulate(rules_.begin(), rules_.end(), std::size_t{0},
                           [](std::size_t sum, const Buckets& each) { return sum + each.by_subject.size(); });
}

}  // namespace marienbad::core
