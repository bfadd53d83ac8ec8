#pragma once

#include <string>

#include "server/cluster/leases.hpp"
#include "server/store/worker.hpp"

namespace marienbad::cluster {

class PostgresLeases final : public Leases {
public:
    PostgresLeases(const std::string& url, store::Worker& reads, store::Worker::Post post);

    void keep(Job job, Done done) override;
    void read(Job job, Done done) override;
    [[nodiscard]] std::int64_t cluster_id() const { return cluster_id_; }

private:
    std::unique_ptr<store::Database> open(const std::string& url);

    std::int64_t cluster_id_ = 0;
    store::Worker& reads_;
    store::Worker keeper_;
};

}  // namespace marienbad::cluster
