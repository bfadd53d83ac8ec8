#include "server/app/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace marienbad::app {
namespace {

double in_seconds(Metrics::Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

}  // namespace

struct Metrics::Instruments {
    prometheus::Family<prometheus::Counter>& counters(const std::string& name, const char* help) {
        return prometheus::BuildCounter().Name("marienbad_" + name).Help(help).Register(registry);
    }

    prometheus::Gauge& gauge(const std::string& name, const char* help) {
        return prometheus::BuildGauge().Name("marienbad_" + name).Help(help).Register(registry).Add({});
    }

    prometheus::Histogram& histogram(const std::string& name, const char* help) {
        const prometheus::Histogram::BucketBoundaries bounds{0.00025, 0.0005, 0.001, 0.0025, 0.005,
                                                             0.01,    0.025,  0.1,   0.5,    2.5};
        return prometheus::BuildHistogram().Name("marienbad_" + name).Help(help).Register(registry).Add({}, bounds);
    }

    using Counters = prometheus::Family<prometheus::Counter>;

    prometheus::Registry registry;
    prometheus::Gauge& connections = gauge("connections", "Open connections, HTTP and WebSocket.");
    prometheus::Gauge& rooms = gauge("rooms", "Open rooms that this server owns.");
    prometheus::Gauge& entries =
        gauge("table_entries", "Entries in all of the core's tables: sessions, rooms, timers.");
    prometheus::Gauge& healthy = gauge("healthy", "1 while the server can serve.");
    prometheus::Counter& moves = counters("moves_total", "Moves stored.").Add({});
    prometheus::Counter& failures = counters("commit_failures_total", "Commits that failed.").Add({});
    prometheus::Counter& reports = counters("reports_total", "Reports made to this server.").Add({});
    prometheus::Gauge& open_reports = gauge("reports_open", "Reports that wait for the operator.");
    Counters& read_time = counters("read_seconds_total", "Time spent reading the database.");
    Counters& read_failures = counters("read_failures_total", "Reads of the database that failed.");
    Counters& refusals = counters("refusals_total", "Requests answered with an error.");
    Counters& pushes = counters("pushes_total", "Attempts to send a Web Push message.");
    Counters& rejections = counters("rejections_total", "Connections refused or cut off.");
    Counters& overloads = counters("overload_total", "Requests that were slowed or refused for causing too much work.");
    Counters& limited = counters("rate_limited_total", "Requests that a rate limit has slowed or refused.");
    prometheus::Gauge& waiting =
        gauge("requests_waiting", "Requests that wait for spare time, or for their sender's allowance.");
    prometheus::Counter& skipped =
        counters("skipped_messages_total", "Messages that a spectator who was behind got a newer one in place of.")
            .Add({});
    prometheus::Gauge& unsent = gauge("unsent_bytes", "Output that waits for slow readers, here and in the kernel.");
    prometheus::Gauge& disk_low = gauge("disk_low", "1 while no new game starts, because the disk is nearly full.");
    prometheus::Gauge* disk_free = nullptr;  ///< Left out if the disk is not known.
    // These start at zero, because an alert misses the first increase of a counter that did not exist before.
    prometheus::Counter& full = rejections.Add({{"cause", "server_full"}});
    prometheus::Counter& not_accepted = rejections.Add({{"cause", "accept_failed"}});
    prometheus::Histogram& commits = histogram("commit_seconds", "Time to store one group of changes.");
    prometheus::Histogram& latency = histogram("move_latency_seconds", "From reading a move to releasing its state.");
};

Metrics::Metrics() : instruments_(std::make_unique<Instruments>()) {
    for (const char* code : names_of(protocol::ErrorCode{})) {
        instruments_->refusals.Add({{"code", code}});
    }
    for (const char* cause : names_of(core::Overload{})) {
        instruments_->overloads.Add({{"cause", cause}});
    }
    for (const core::RuleDefinition& rule : core::rule_table::rules) {
        instruments_->limited.Add({{"rule", std::string(rule.name)}});
    }
}

Metrics::~Metrics() = default;

void Metrics::count_commit(Duration took, bool stored, std::size_t moves) {
    instruments_->commits.Observe(in_seconds(took));
    if (stored) {
        instruments_->moves.Increment(static_cast<double>(moves));
    } else {
        instruments_->failures.Increment();
    }
}

void Metrics::count_move_latency(Duration took) {
    instruments_->latency.Observe(in_seconds(took));
}

void Metrics::count_refusal(protocol::ErrorCode code) {
    instruments_->refusals.Add({{"code", std::string(name_of(code))}}).Increment();
}

void Metrics::count_overload(core::Overload cause, std::string_view rule) {
    instruments_->overloads.Add({{"cause", std::string(protocol::name_of(cause))}}).Increment();
    if (!rule.empty()) {
        instruments_->limited.Add({{"rule", std::string(rule)}}).Increment();
    }
}

void Metrics::count_report() {
    instruments_->reports.Increment();
}

void Metrics::count_push(std::string_view outcome) {
    instruments_->pushes.Add({{"outcome", std::string(outcome)}}).Increment();
}

void Metrics::count_rejection(std::string_view cause) {
    instruments_->rejections.Add({{"cause", std::string(cause)}}).Increment();
}

void Metrics::add_read_queue(const std::string& queue) {
    for (const char* cause : {"overload", "database"}) {
        instruments_->read_failures.Add({{"queue", queue}, {"cause", cause}});
    }
}

void Metrics::count_read(const std::string& queue, std::string_view purpose, Duration took) {
    instruments_->read_time.Add({{"queue", queue}, {"purpose", std::string(purpose)}}).Increment(in_seconds(took));
}

void Metrics::count_read_failure(const std::string& queue, std::string_view cause) {
    instruments_->read_failures.Add({{"queue", queue}, {"cause", std::string(cause)}}).Increment();
}

void Metrics::set_disk(std::optional<std::uintmax_t> free_bytes, bool is_low) {
    instruments_->disk_low.Set(is_low ? 1 : 0);
    if (free_bytes) {
        auto& gauge = instruments_->disk_free;
        gauge =
            gauge != nullptr ? gauge : &instruments_->gauge("disk_free_bytes", "Free space on the database's disk.");
        gauge->Set(static_cast<double>(*free_bytes));
    }
}

std::string Metrics::report(const Levels& levels) {
    instruments_->connections.Set(static_cast<double>(levels.connections));
    instruments_->rooms.Set(static_cast<double>(levels.rooms));
    instruments_->entries.Set(static_cast<double>(levels.table_entries));
    instruments_->open_reports.Set(static_cast<double>(levels.open_reports));
    instruments_->waiting.Set(static_cast<double>(levels.requests_waiting));
    instruments_->skipped.Increment(static_cast<double>(levels.messages_skipped) - instruments_->skipped.Value());
    instruments_->unsent.Set(static_cast<double>(levels.unsent_bytes));
    instruments_->healthy.Set(levels.healthy ? 1 : 0);
    return prometheus::TextSerializer().Serialize(instruments_->registry.Collect());
}

}  // namespace marienbad::app
