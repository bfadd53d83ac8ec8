#include "tests/support/rig.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>

#include "server/store/rooms.hpp"

namespace marienbad::test {

Rig::Rig(Disk& disk, std::uint64_t seed, core::Settings settings, Receiver receiver, std::optional<Engines> engines)
    : disk_(disk), random_(seed), settings_(std::move(settings)), receiver_(std::move(receiver)) {
    boot(engines ? engines->now : dawn);
    if (engines) {
        last_connection_ = engines->first_connection;
        node_.emplace(*context_, *hub_, engines->transport, engines->leases);
    } else {
        load();
    }
}

void Rig::boot(core::Moment now) {
    hub_.reset();
    core::ReadQueue& reads = *this;
    context_ = std::make_unique<core::Context>(settings_, static_cast<core::Secrets&>(*this), reads, reads,
                                               game::Random(random_.next()), now);
    context_->limiter.on_overload = [this](core::Overload cause, std::string_view rule, std::string_view /*ip*/) {
        ++overloads[cause];
        ++limited[rule];
    };
    context_->notifier.service = this;
    context_->passkeys = this;
    hub_ = std::make_unique<core::Hub>(*context_, static_cast<core::Clients&>(*this));
}

void Rig::load() {
    store::load_open_rooms(disk_.database, [&](core::Room room) { hub_->adopt(std::move(room)); });
}

core::ConnectionId Rig::connect(const std::string& address) {
    const core::ConnectionId connection{++last_connection_};
    hub_->sessions().connect(connection, {address});
    return connection;
}

bool Rig::run_read(bool succeeds) {
    if (reads_run_ == reads_.size()) {
        return false;
    }
    if (succeeds) {
        reads_[reads_run_].first(disk_.database);
    }
    ++reads_run_;
    return true;
}

bool Rig::finish_read(bool succeeds) {
    if (reads_run_ == 0 && !run_read(succeeds)) {
        return false;
    }
    const auto done = std::move(reads_.front().second);
    reads_.pop_front();
    --reads_run_;
    done();
    return true;
}

bool Rig::begin_commit() {
    if (!context_->journal.wants_commit()) {
        return false;
    }
    in_commit_ = context_->journal.begin_commit(now().instant);
    lease_ = node_ ? std::optional{node_->epoch()} : std::nullopt;
    synced_ = false;
    return true;
}

bool Rig::sync() {
    if (!in_commit_ || synced_) {
        return false;
    }
    synced_ = disk_.write(*in_commit_, lease_);
    return synced_;
}

bool Rig::end_commit() {
    if (!in_commit_) {
        return false;
    }
    in_commit_.reset();
    hub_->end_commit(synced_);
    return true;
}

void Rig::advance() {
    hub_->advance();
    hub_->sessions().do_background_work();
}

void Rig::settle() {
    for (int steps = 0; steps < 1'000'000; ++steps) {
        advance();
        const bool read = finish_read();
        begin_commit();
        if (disk_works) {
            sync();
        }
        if (!end_commit() && !read && next_deadline() > now().instant) {
            return;
        }
    }
    throw std::logic_error("the core never comes to rest");
}

void Rig::pass(core::Millis duration) {
    const core::Instant end = now().instant + duration;
    for (settle(); now().instant < end; settle()) {
        jump(std::chrono::ceil<core::Millis>(
            std::min({end, hub_->next_deadline(), pongs_.empty() ? end : pongs_.begin()->first}) - now().instant));
    }
}

void Rig::jump(core::Millis duration) {
    now().instant += duration;
    now().wall += duration;
    while (!pongs_.empty() && pongs_.begin()->first <= now().instant) {
        hub_->sessions().receive_pong(pongs_.extract(pongs_.begin()).mapped());
    }
}

void Rig::crash(core::Millis downtime) {
    reads_.clear();
    pongs_.clear();
    reads_run_ = 0;
    in_commit_.reset();
    jump(downtime);
    boot(now());
    load();
}

std::size_t Rig::reply(core::ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) {
    receiver_(to, message, id);
    return protocol::encode(message, id).size();
}

std::size_t Rig::reply_encoded(core::ConnectionId to, std::string_view json, const protocol::RequestId& id) {
    receiver_(to, protocol::decode_message(json).value().message, id);
    return json.size();
}

void Rig::broadcast(core::Topic /*source*/, const protocol::Message& event, std::span<const core::ConnectionId> players,
                    std::span<const core::ConnectionId> spectators) {
    for (const auto group : {players, spectators}) {
        for (const core::ConnectionId connection : group) {
            receiver_(connection, event, {});
        }
    }
}

void Rig::hold(core::ConnectionId connection, bool on) {
    if (on) {
        held.insert(connection);
    } else {
        held.erase(connection);
    }
}

void Rig::set_asleep(core::ConnectionId connection, bool is_asleep) {
    if (is_asleep) {
        asleep.insert(connection);
    } else if (asleep.erase(connection) > 0) {
        hub_->sessions().receive_pong(connection);  // A phone that wakes answers the pings that have waited.
    }
}

void Rig::probe(core::ConnectionId connection) {
    if (asleep.contains(connection)) {
        return;
    }
    if (lags.contains(connection)) {
        pongs_.emplace(now().instant + lags.at(connection), connection);
    } else {
        hub_->sessions().receive_pong(connection);
    }
}

void Rig::dismiss(core::ConnectionId connection, core::Dismissal why) {
    dismissed.insert(connection);
    if (on_dismiss) {
        on_dismiss(connection, why);
    }
}

std::variant<store::row::Passkey, protocol::Error> Rig::read_key(const protocol::request::AddPasskey& answer,
                                                                 std::string_view challenge) const {
    if (answer.client_data != challenge) {
        return protocol::refusal("passkey_challenge_wrong");
    }
    return store::row::Passkey{answer.authenticator_data};
}

std::optional<protocol::Error> Rig::verify(const protocol::request::UsePasskey& answer, std::string_view challenge,
                                           const store::row::Passkey& /*key*/) const {
    return answer.client_data == challenge ? std::nullopt : std::optional{protocol::refusal("passkey_challenge_wrong")};
}

void Rig::submit(std::string_view /*purpose*/, std::function<void(store::Database&)> job, std::function<void()> done) {
    reads_.emplace_back(std::move(job), std::move(done));
}

}  // namespace marienbad::test
