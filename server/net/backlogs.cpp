#include "server/net/backlogs.hpp"

#include <algorithm>
#include <vector>

namespace marienbad::net {

void Backlogs::set(AddressKey address, Sender& sender, std::size_t bytes) {
    record({address, &sender}, bytes);
    const std::size_t address_limit = options_.max_unsent_bytes_per_address;
    if (bytes > 0 && address != 0 && address_limit > 0 && address_totals_.at(address) > address_limit) {
        shed(address, address_limit);
    }
    if (total_ > options_.max_unsent_bytes) {
        shed(std::nullopt, options_.max_unsent_bytes);
    }
}

void Backlogs::record(Key key, std::size_t bytes) {
    const std::size_t before = std::exchange(backlogs_[key], bytes);
    total_ = total_ - before + bytes;
    std::size_t& address_total = address_totals_[key.first];
    address_total = address_total - before + bytes;
    if (address_total == 0) {
        address_totals_.erase(key.first);
    }
    if (bytes == 0) {
        backlogs_.erase(key);
    }
}

void Backlogs::shed(std::optional<AddressKey> address, std::size_t limit) {
    std::vector<std::pair<std::size_t, Key>> behind;
    std::size_t sum = 0;
    for (auto each = backlogs_.lower_bound({address.value_or(0), nullptr});
         each != backlogs_.end() && each->first.first == address.value_or(each->first.first); ++each) {
        // The kernel does not say when it has sent something, so a sender may have caught up since it last reported.
        sum += behind.emplace_back(each->first.second->measure_backlog(), each->first).first;
    }
    std::ranges::sort(behind, std::greater{});
    for (const auto& [bytes, key] : behind) {
        // Freeing a quarter of the limit keeps the next write from causing all of this again.
        const bool is_cut_off = sum > limit - limit / 4;
        record(key, is_cut_off ? 0 : bytes);
        if (is_cut_off) {
            sum -= bytes;
            key.second->cut_off();
        }
    }
}

}  // namespace marienbad::net
