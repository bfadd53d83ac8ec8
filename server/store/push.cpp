#include "server/store/push.hpp"

namespace marienbad::store {

std::vector<row::PushSubscription> subscriptions_of(Database& database, PlayerId id) {
    // The join covers a device that a node of an earlier version has signed out.
    return select<row::PushSubscription>(
        database, "SELECT s.* FROM push_subscriptions s JOIN tokens ON hash = token WHERE s.player = $1", id);
}

void add_subscription(Database& database, const row::PushSubscription& subscription) {
    constexpr int most_each = 10;
    if (!find<row::Token>(database, subscription.token)) {
        return;
    }
    insert(database, subscription, layout_of<row::PushSubscription>()->replace);
    database.run(R"(DELETE FROM push_subscriptions WHERE player = $1 AND endpoint NOT IN (
        SELECT endpoint FROM push_subscriptions WHERE player = $1 ORDER BY made DESC LIMIT $2))",
                 subscription.player, most_each);
}

void remove_subscription(Database& database, PlayerId id, const std::string& endpoint) {
    database.run("DELETE FROM push_subscriptions WHERE player = $1 AND endpoint = $2", id, endpoint);
}

void remove_dead_subscription(Database& database, const std::string& endpoint) {
    database.run("DELETE FROM push_subscriptions WHERE endpoint = $1", endpoint);
}

std::string server_key(Database& database, const std::string& name, const std::string& fresh) {
    if (!find<row::ServerKey>(database, name)) {
        database.transaction([&] { insert(database, row::ServerKey{name, fresh}, " ON CONFLICT DO NOTHING"); });
    }
    return find<row::ServerKey>(database, name).value().value;
}

}  // namespace marienbad::store
