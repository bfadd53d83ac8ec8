#include "tests/simulation/machine.hpp"

#include <algorithm>
#include <utility>

namespace marienbad::test {

using core::Millis;

void Schedule::pass(Millis duration) {
    const core::Instant end = now_.instant + duration;
    const auto move_to = [&](core::Instant when) {
        now_.wall += std::chrono::floor<core::WallTime::duration>(when - now_.instant);
        now_.instant = when;
    };
    for (int at_once = 0; !due_.empty() && due_.begin()->first <= end;) {
        const auto next = due_.extract(due_.begin());
        at_once = next.key() == now_.instant ? at_once + 1 : 0;
        ensure(at_once < 1'000'000, "a node never comes to rest");
        move_to(next.key());
        next.mapped()();
    }
    move_to(end);
}

void Machine::boot() {
    constexpr std::uint64_t connections_per_boot = 1'000'000;
    boot_number_ = ++environment_.boots;
    rig_ = std::make_unique<Rig>(
        environment_.disk, environment_.random.next(), environment_.settings, environment_.receiver,
        Rig::Engines{*this, *this, environment_.schedule.now(), boot_number_ * connections_per_boot});
    rig_->on_dismiss = environment_.on_dismiss;
    post({}, [] {});
}

void Machine::kill() {
    boot_number_ = 0;
    rig_.reset();
    receiver_ = nullptr;
    name_ = {};
    held_.clear();
    wakes_at_ = core::never;
    frozen_ = reading_ = retiring_ = handing_over_ = false;
}

void Machine::retire() {
    post({}, [this] {
        retiring_ = true;
        rig_->node().stop_serving();
    });
}

void Machine::freeze() {
    frozen_ = true;
}

void Machine::thaw() {
    frozen_ = false;
    const auto frozen_for = environment_.schedule.now().instant - rig_->now().instant;
    rig_->now() = environment_.schedule.now();
    rig_->hub().discount(frozen_for);
    for (auto& action : std::exchange(held_, {})) {
        action();
    }
}

void Machine::post(Millis delay, std::function<void()> action) {
    environment_.schedule.after(delay, [this, boot_number = boot_number_, action = std::move(action)]() mutable {
        if (boot_number != boot_number_ || !rig_) {
            return;
        }
        auto run = [this, action = std::move(action)] {
            rig_->now() = environment_.schedule.now();
            environment_.disk.now = rig_->now().instant;
            action();
            run_cycle();
        };
        if (frozen_) {
            held_.emplace_back(std::move(run));
        } else {
            run();
        }
    });
}

void Machine::run_cycle() {
    cluster::Node& node = rig_->node();
    node.advance();
    if (!retiring_) {
        rig_->advance();
    }
    for (const core::ConnectionId connection : std::exchange(rig_->dismissed, {})) {
        post(short_delay(), [this, connection] { rig_->disconnect(connection); });
    }
    commit();
    if (rig_->reads_waiting() > 0 && !std::exchange(reading_, true)) {
        post(Millis{1}, [this] { rig_->run_read(reaches_database); });
        post(short_delay(), [this] {
            reading_ = false;
            rig_->finish_read(reaches_database);
        });
    }
    if (retiring_ && !rig_->committing() && !std::exchange(handing_over_, true)) {
        node.hand_over([] {});
    }
    node.flush();
    const core::Instant next = std::min(node.next_deadline(), retiring_ ? core::never : rig_->next_deadline());
    if (next < wakes_at_) {
        wakes_at_ = next;
        post(std::chrono::ceil<Millis>(std::max(next, rig_->now().instant) - rig_->now().instant),
             [this, next] { wakes_at_ = wakes_at_ == next ? core::never : wakes_at_; });
    }
}

void Machine::commit() {
    if (rig_->begin_commit()) {
        post(short_delay(), [this] {
            if (reaches_database && rig_->sync()) {
                return end_commit();
            }
            ++environment_.failed_commits;
            rig_->end_commit();
        });
    }
}

/// The node learns that a stored commit succeeded only once it can reach the database again.
void Machine::end_commit() {
    post(reaches_database ? short_delay() : Millis{200}, [this] {
        if (reaches_database) {
            rig_->end_commit();
        } else {
            end_commit();
        }
    });
}

void Machine::listen(store::Epoch self, Receiver receiver) {
    name_ = self;
    receiver_ = std::move(receiver);
    environment_.names[self] = this;
}

void Machine::send(store::Epoch to, std::string_view payload) {
    const auto found = environment_.names.find(to);
    if (!reaches_bus || found == environment_.names.end() || environment_.random.percent(environment_.loss_percent)) {
        return;
    }
    Machine& other = *found->second;
    const core::Instant now = environment_.schedule.now().instant;
    const Millis delay = environment_.random.percent(environment_.late_percent)
                             ? Millis{environment_.random.between(1, longest_delay_ms)}
                             : short_delay();
    core::Instant& arrives = last_arrivals_[&other];
    arrives = std::max(arrives, now + delay);
    other.post(std::chrono::ceil<Millis>(arrives - now), [&other, to, message = std::string(payload)] {
        if (other.reaches_bus && other.name_ == to) {
            other.receiver_(message);
        }
    });
}

void Machine::keep(Job job, Done done) {
    post(short_delay(), [this, job = std::move(job), done = std::move(done)] {
        std::exception_ptr failure;
        try {
            if (!reaches_database) {
                throw store::Failure("the database cannot be reached");
            }
            job(environment_.disk);
        } catch (const store::Failure&) {
            failure = std::current_exception();
        }
        post(short_delay(), [done, failure] { done(failure); });
    });
}

}  // namespace marienbad::test
