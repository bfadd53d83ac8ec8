#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "server/net/options.hpp"

namespace marienbad::net {

/// Bounds the output that waits for slow readers, for each IP address and for the whole server. Beyond either limit,
/// the connections that are furthest behind are cut off.
class Backlogs {
public:
    class Sender {
    public:
        virtual ~Sender() = default;
        /// How many bytes wait now, in the server and in the kernel.
        virtual std::size_t measure_backlog() = 0;
        virtual void cut_off() = 0;
    };
    /// A hash of an IP address. Zero while the client behind a proxy is not known yet, which has no limit of its own.
    using AddressKey = std::uint64_t;

    explicit Backlogs(const Options& options) : options_(options) {}

    /// Notes a sender's backlog. That may cut off any senders, this one included.
    void set(AddressKey address, Sender& sender, std::size_t bytes);
    void forget(AddressKey address, Sender& sender) { record({address, &sender}, 0); }
    [[nodiscard]] std::size_t total() const { return total_; }

private:
    using Key = std::pair<AddressKey, Sender*>;

    void record(Key key, std::size_t bytes);
    /// Cuts off senders at `address`, or anywhere if that is empty, until they are well within `limit`.
    void shed(std::optional<AddressKey> address, std::size_t limit);

    const Options& options_;
    std::map<Key, std::size_t> backlogs_;  ///< Only the senders who are behind.
    std::map<AddressKey, std::size_t> address_totals_;
    std::size_t total_ = 0;
};

}  // namespace marienbad::net
