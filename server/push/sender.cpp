#include "server/push/sender.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include <curl/curl.h>
#include <fmt/format.h>

#include "server/push/endpoints.hpp"

namespace marienbad::push {
namespace {

using Steady = std::chrono::steady_clock;

/// One request, with everything that libcurl points to while it runs.
struct Transfer {
    Transfer(Message sent, const std::string& proof, const std::string& ca_file)
        : message(std::move(sent)), body(encrypt(message.payload, message.recipient)) {
        constexpr long timeout_seconds = 10;
        for (const std::string& header : std::initializer_list<std::string>{
                 "Authorization: " + proof, "Content-Encoding: aes128gcm", "Content-Type: application/octet-stream",
                 "Urgency: high", "Topic: " + message.topic, fmt::format("TTL: {}", message.lifetime.count())}) {
            headers.reset(curl_slist_append(headers.release(), header.c_str()));
        }
        const curl_write_callback discard = [](char* /*bytes*/, std::size_t size, std::size_t count, void* /*user*/) {
            return size * count;
        };
        curl_easy_setopt(handle.get(), CURLOPT_URL, message.endpoint.c_str());
        curl_easy_setopt(handle.get(), CURLOPT_PROTOCOLS_STR, "https");
        curl_easy_setopt(handle.get(), CURLOPT_FOLLOWLOCATION, 0L);
        curl_easy_setopt(handle.get(), CURLOPT_NOSIGNAL, 1L);
        curl_easy_setopt(handle.get(), CURLOPT_TIMEOUT, timeout_seconds);
        curl_easy_setopt(handle.get(), CURLOPT_HTTPHEADER, headers.get());
        curl_easy_setopt(handle.get(), CURLOPT_POSTFIELDS, body.data());
        curl_easy_setopt(handle.get(), CURLOPT_POSTFIELDSIZE, static_cast<long>(body.size()));
        curl_easy_setopt(handle.get(), CURLOPT_WRITEFUNCTION, discard);
        if (!ca_file.empty()) {
            curl_easy_setopt(handle.get(), CURLOPT_CAINFO, ca_file.c_str());
        }
    }

    Message message;
    Bytes body;
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers{nullptr, curl_slist_free_all};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace

class Sender::Worker {
public:
    Worker(Options options, Report report) : options_(std::move(options)), report_(std::move(report)) {
        curl_global_init(CURL_GLOBAL_DEFAULT);
        multi_ = curl_multi_init();
        curl_multi_setopt(multi_, CURLMOPT_MAXCONNECTS, static_cast<long>(most_transfers));
        thread_ = std::thread([this] { run(); });
    }

    ~Worker() {
        stopping_ = true;
        curl_multi_wakeup(multi_);
        thread_.join();
        for (const auto& [handle, transfer] : transfers_) {
            curl_multi_remove_handle(multi_, handle);
        }
        curl_multi_cleanup(multi_);
    }

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    void add(Message message) {
        const std::string endpoint = message.endpoint;
        if (!with_outbox([&] { return outbox_.add(std::move(message), Steady::now()); })) {
            report_(Outcome::dropped, endpoint, "too many are waiting");
        }
        curl_multi_wakeup(multi_);
    }

private:
    static constexpr std::size_t most_transfers = 64;

    template <class Action>
    std::invoke_result_t<Action> with_outbox(Action action) {
        const std::scoped_lock lock(mutex_);
        return action();
    }

    void run() {
        constexpr std::chrono::milliseconds longest_sleep{60'000};
        while (!stopping_) {
            start_due();
            int unused = 0;
            curl_multi_perform(multi_, &unused);
            while (const CURLMsg* done = curl_multi_info_read(multi_, &unused)) {
                conclude(done->easy_handle, done->data.result);
            }
            const auto due = transfers_.size() < most_transfers ? with_outbox([&] { return outbox_.next_due(); })
                                                                : Steady::time_point::max();
            const auto wait = std::chrono::ceil<std::chrono::milliseconds>(
                std::clamp<Steady::duration>(due - Steady::now(), {}, longest_sleep));
            curl_multi_poll(multi_, nullptr, 0, static_cast<int>(wait.count()), nullptr);
        }
    }

    void start_due() {
        while (transfers_.size() < most_transfers) {
            auto message = with_outbox([&] { return outbox_.take(Steady::now()); });
            if (!message) {
                return;
            }
            const std::string proof = proof_for(origin_of(message->endpoint).value());
            auto transfer = std::make_unique<Transfer>(std::move(*message), proof, options_.ca_file);
            CURL* handle = transfer->handle.get();
            curl_multi_add_handle(multi_, handle);
            transfers_.emplace(handle, std::move(transfer));
        }
    }

    /// Apple asks senders not to renew a token more than once an hour.
    std::string proof_for(const std::string& origin) {
        constexpr std::size_t most_origins = 1000;
        const auto now = std::chrono::system_clock::now();
        if (abs(now - proofs_made_) > std::chrono::hours{6} || proofs_.size() > most_origins) {
            proofs_.clear();
            proofs_made_ = now;
        }
        const auto [entry, is_new] = proofs_.try_emplace(origin);
        if (is_new) {
            entry->second = authorization(options_.key, origin, options_.contact, now + std::chrono::hours{12});
        }
        return entry->second;
    }

    void conclude(CURL* handle, CURLcode result) {
        const std::unique_ptr<Transfer> transfer = std::move(transfers_.extract(handle).mapped());
        const std::string endpoint = transfer->message.endpoint;
        long status = 0;
        curl_off_t retry_after = 0;
        curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
        curl_easy_getinfo(handle, CURLINFO_RETRY_AFTER, &retry_after);
        curl_multi_remove_handle(multi_, handle);

        const bool is_gone = status == 404 || status == 410;
        with_outbox([&] {
            if (is_gone) {
                outbox_.give_up(endpoint);
            } else if (status == 0 || status == 429 || status >= 500) {
                outbox_.retry(std::move(transfer->message), Steady::now(), std::chrono::seconds{retry_after});
            } else {
                outbox_.finish(endpoint, Steady::now());
            }
        });
        const Outcome failure = is_gone ? Outcome::gone : Outcome::failed;
        report_(status / 100 == 2 ? Outcome::sent : failure, endpoint,
                status == 0 ? curl_easy_strerror(result) : fmt::format("the answer was {}", status));
    }

    Options options_;
    Report report_;
    std::mutex mutex_;
    Outbox outbox_;  ///< The only member that both threads use, under `mutex_`.
    CURLM* multi_ = nullptr;
    std::map<CURL*, std::unique_ptr<Transfer>> transfers_;
    std::map<std::string, std::string> proofs_;
    std::chrono::system_clock::time_point proofs_made_;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

Sender::Sender(Options options, Report report)
    : worker_(std::make_unique<Worker>(std::move(options), std::move(report))) {}

Sender::~Sender() = default;

void Sender::send(Message message) {
    worker_->add(std::move(message));
}

}  // namespace marienbad::push
