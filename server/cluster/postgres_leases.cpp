#include "server/cluster/postgres_leases.hpp"

#include <utility>

#include "server/store/lease.hpp"
#include "server/store/postgres.hpp"
#include "server/store/rooms.hpp"

namespace marienbad::cluster {
namespace {

class PostgresLeaseTable final : public LeaseTable {
public:
    explicit PostgresLeaseTable(store::Database& database) : database_(database) {}

    Epoch take() override { return store::take_lease(database_, store::Tenancy::shared); }
    void renew(Epoch epoch) override { store::renew_lease(database_, epoch); }
    void give_up(Epoch epoch) override { store::give_up_lease(database_, epoch); }
    void reap() override { store::reap_leases(database_); }
    std::vector<Epoch> members() override { return store::list_leases(database_); }
    std::vector<store::StoredRoom> adopt(Epoch epoch, std::size_t most) override {
        return store::adopt_rooms(database_, epoch, most);
    }
    void set_aside(RoomCode room) override { store::set_aside(database_, room); }
    std::optional<Epoch> owner_of(RoomCode room) override { return store::owner_of(database_, room); }

private:
    store::Database& database_;
};

store::Worker::Job on_table(Leases::Job job) {
    return [job = std::move(job)](store::Database& database) {
        PostgresLeaseTable table(database);
        job(table);
    };
}

}  // namespace

PostgresLeases::PostgresLeases(const std::string& url, store::Worker& reads, store::Worker::Post post)
    : reads_(reads), keeper_(open(url), std::move(post)) {}

std::unique_ptr<store::Database> PostgresLeases::open(const std::string& url) {
    auto database = std::make_unique<store::Postgres>(
        url, [](store::Database& fresh) { store::lock_database(fresh, store::Tenancy::shared); });
    cluster_id_ = store::cluster_id(*database);
    return database;
}

void PostgresLeases::keep(Job job, Done done) {
    keeper_.submit(on_table(std::move(job)), std::move(done));
}

void PostgresLeases::read(Job job, Done done) {
    reads_.submit(on_table(std::move(job)), std::move(done));
}

}  // namespace marienbad::cluster
