#pragma once

// Cache-friendly containers for the lookups that every move makes. On a busy server each pointer that is followed is a
// cache miss, and the standard containers follow three or four per lookup.

#include <chrono>
#include <cstddef>
#include <deque>
#include <functional>
#include <optional>

#include <boost/container/flat_map.hpp>
#include <boost/container/flat_set.hpp>
#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

namespace marienbad::model {

/// An open-addressing hash table. Values move when it grows, so hold them by unique_ptr if references must last.
template <class Key, class Value>
using HashMap = boost::unordered_flat_map<Key, Value, std::hash<Key>>;

/// Frees the memory of a map that is mostly empty after a peak in load.
template <class Key, class Value>
void shrink_if_sparse(HashMap<Key, Value>& map) {
    if (map.bucket_count() > 8 * map.size() + 1000) {
        map.rehash(0);
    }
}

/// A FIFO queue of timed items. All items must have the same delay, which keeps them in order without sorting.
template <class T>
class DelayQueue {
public:
    using Instant = std::chrono::steady_clock::time_point;

    void push(Instant due, T item) { items_.emplace_back(due, std::move(item)); }

    /// Removes and returns the first item, if it is due.
    std::optional<T> pop(Instant now) {
        if (next_due() > now) {
            return std::nullopt;
        }
        T item = std::move(items_.front().second);
        items_.pop_front();
        return item;
    }

    [[nodiscard]] Instant next_due() const { return items_.empty() ? Instant::max() : items_.front().first; }
    [[nodiscard]] std::size_t size() const { return items_.size(); }

private:
    std::deque<std::pair<Instant, T>> items_;
};

// These containers store up to `Usual` elements inline, and allocate on the heap only beyond that.

template <class T, std::size_t Usual>
using SmallVector = boost::container::small_vector<T, Usual>;
template <class Key, std::size_t Usual>
using SmallSet = boost::container::small_flat_set<Key, Usual>;
template <class Key, class Value, std::size_t Usual>
using SmallMap = boost::container::small_flat_map<Key, Value, Usual>;

}  // namespace marienbad::model
