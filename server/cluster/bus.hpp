#pragma once

#include <memory>

#include "server/cluster/links.hpp"
#include "server/store/worker.hpp"

namespace marienbad::cluster {

/// The Transport that uses core NATS, without JetStream.
class Bus final : public Transport {
public:
    /// Connects, or throws std::runtime_error. It then reconnects whenever it has to. `cluster` is an id that separates
    /// clusters on the same NATS server. `post` runs the receiver on the network thread.
    Bus(const std::string& urls, std::int64_t cluster, store::Worker::Post post);

    void listen(Epoch self, Receiver receiver) override;
    void send(Epoch to, std::string_view payload) override;
    [[nodiscard]] bool connected() const override;

private:
    struct Impl;
    struct Close {
        void operator()(Impl* impl) const;
    };

    [[nodiscard]] std::string subject_of(Epoch node) const;

    std::int64_t cluster_;
    std::unique_ptr<Impl, Close> impl_;
};

}  // namespace marienbad::cluster
