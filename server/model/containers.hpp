#pragma once

// Containers for what every move looks up. On a busy server each pointer that is followed is a cache miss, and the
// standard containers follow three or four for a lookup.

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

/// A hash table in one array. Its values move when it grows: what is referred to for long needs a unique_ptr.
template <class Key, class Value>
using HashMap = boost::unordered_flat_map<Key, Value, std::hash<Key>>;

/// Gives back the array that a crowd has left behind.
template <class Key, class Value>
void shrink_if_sparse(HashMap<Key, Value>& map) {
    if (map.bucket_count() > 8 * map.size() + 1000) {
        map.rehash(0);
    }
}

/// Items that each become due after the same delay, so that they are in order without sorting.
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

// These keep up to `Usual` elements inside themselves, and any number on the heap.

template <class T, std::size_t Usual>
using SmallVector = boost::container::small_vector<T, Usual>;
template <class Key, std::size_t Usual>
using SmallSet = boost::container::small_flat_set<Key, Usual>;
template <class Key, class Value, std::size_t Usual>
using SmallMap = boost::container::small_flat_map<Key, Value, Usual>;

}  // namespace marienbad::model
