#pragma once

#include <vector>

#include "server/store/tables.hpp"

namespace marienbad::store {

[[nodiscard]] std::vector<row::PushSubscription> subscriptions_of(Database& database, PlayerId id);
/// Does nothing if the device has just been signed out. A player keeps only their ten newest subscriptions.
void add_subscription(Database& database, const row::PushSubscription& subscription);
void remove_subscription(Database& database, PlayerId id, const std::string& endpoint);
void remove_dead_subscription(Database& database, const std::string& endpoint);

/// Returns the stored key of this name. If there is none yet, it first stores `fresh`, in a transaction of its own.
[[nodiscard]] std::string server_key(Database& database, const std::string& name, const std::string& fresh);

}  // namespace marienbad::store
