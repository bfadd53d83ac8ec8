#pragma once

// Containers for what every move looks up. On a busy server each pointer that is followed is a cache miss, and the
// standard containers follow three or four for a lookup.

#include <cstddef>
#include <functional>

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

// These keep up to `Usual` elements inside themselves, and any number on the heap.

template <class T, std::size_t Usual>
using SmallVector = boost::container::small_vector<T, Usual>;
template <class Key, std::size_t Usual>
using SmallSet = boost::container::small_flat_set<Key, Usual>;
template <class Key, class Value, std::size_t Usual>
using SmallMap = boost::container::small_flat_map<Key, Value, Usual>;

}  // namespace marienbad::model
