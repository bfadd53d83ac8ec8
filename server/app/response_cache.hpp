#pragma once

#include <map>

#include "server/model/basics.hpp"
#include "server/net/handler.hpp"

namespace marienbad::app {

/// Keeps responses that are costly to make, up to a few megabytes. It is for one thread.
class ResponseCache {
public:
    /// Returns the response for `key`, and calls `make` unless there is one that is younger than `life`.
    net::HttpResponse get(const std::string& key, model::Instant now, model::Millis life, auto make) {
        constexpr std::size_t most_bytes = std::size_t{4} << 20U;
        constexpr std::size_t overhead = 500;
        if (const auto found = entries_.find(key); found != entries_.end() && now < found->second.expires) {
            return found->second.response;
        }
        net::HttpResponse response = make();
        // A full cache is simply emptied. That costs each popular entry one more `make`, and needs no usage counts.
        const std::size_t size = key.size() + response.body.size() + overhead;
        bytes_added_ += size;
        if (bytes_added_ > most_bytes) {
            entries_.clear();
            bytes_added_ = size;
        }
        entries_.insert_or_assign(key, Entry{response, now + life});
        return response;
    }

private:
    struct Entry {
        net::HttpResponse response;
        model::Instant expires;
    };

    std::map<std::string, Entry> entries_;
    std::size_t bytes_added_ = 0;  ///< Since the cache was last emptied.
};

}  // namespace marienbad::app
