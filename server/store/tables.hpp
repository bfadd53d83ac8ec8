// Reads and writes the structs of rows.hpp, so that no other code lists their columns or counts positions.
#pragma once

#include <tuple>
#include <vector>

#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <boost/pfr/tuple_size.hpp>

#include "server/store/database.hpp"
#include "server/store/rows.hpp"

namespace marienbad::store {

struct Column {
    std::string name;
    Value zero;  ///< A default value, whose alternative gives the column's type.
    bool nullable = false;
};

/// A table and its columns, as they are needed at run time.
struct Layout {
    Layout(TableInfo described, std::vector<Column> all);

    TableInfo table;
    std::vector<Column> columns;
    std::string insert;   ///< The statement that adds a row. It leaves a serial to the database.
    std::string replace;  ///< The clause that makes `insert` overwrite any row with the same key.
};

/// Returns null unless `T` is one of the structs in rows.hpp.
template <class T>
[[nodiscard]] const Layout* layout_of();

namespace detail {

template <class T>
concept Row = requires { T::table.name; };
template <Row T>
using Members = boost::describe::describe_members<T, boost::describe::mod_public>;
template <class T>
using Plain = boost::mp11::mp_eval_if_c<!protocol::is_optional<T>, T, boost::mp11::mp_first, T>;

/// Calls `each(member's name, suffix, value)` for each column of a row.
template <class T>
void for_each_column(T& row, auto each) {
    boost::mp11::mp_for_each<Members<std::remove_const_t<T>>>([&](auto member) {
        auto& value = row.*member.pointer;
        if constexpr (requires { value[Seat::first]; }) {
            each(member.name, "0", value[Seat::first]);
            each(member.name, "1", value[Seat::second]);
        } else {
            each(member.name, "", value);
        }
    });
}

/// Reads as many columns as `value` has, and moves `column` past them.
template <class T>
void read(const ResultRow& result, int& column, T& value) {
    if constexpr (protocol::is_optional<T>) {
        if (!result.is_null(column)) {
            return read(result, column, value.emplace());
        }
        const Layout* layout = layout_of<Plain<T>>();
        column += layout != nullptr ? static_cast<int>(layout->columns.size()) : 1;
    } else if constexpr (Row<T>) {
        for_each_column(value, [&](auto /*name*/, auto /*suffix*/, auto& member) { read(result, column, member); });
    } else {
        value = from_column<T>(result, column++);
    }
}

/// Replaces each `name.*` in `sql` with the columns of the next layout that is not null.
[[nodiscard]] std::string expand(std::string_view sql, std::initializer_list<const Layout*> layouts);

template <Row T>
[[nodiscard]] std::vector<Column> columns_of() {
    using Declared = boost::mp11::mp_if<std::is_base_of<Tournament, T>, Tournament, T>;
    static_assert(boost::pfr::tuple_size_v<Declared> == boost::mp11::mp_size<Members<T>>(),
                  "name each member in BOOST_DESCRIBE_STRUCT");
    static_assert(boost::mp11::mp_contains<row::All, T>(), "add the row to row::All");
    std::vector<Column> columns;
    const T row{};
    for_each_column(row, [&]<class Member>(std::string_view name, const char* suffix, const Member& /*value*/) {
        if constexpr (std::same_as<T, row::Tournament>) {
            for (const auto& [member, column] : T::renamed) {
                name = name == member ? column : name;
            }
        }
        static const Plain<Member> zero{};
        columns.push_back({std::string(name) + suffix, to_value(zero), protocol::is_optional<Member>});
    });
    return columns;
}

}  // namespace detail

template <class T>
const Layout* layout_of() {
    if constexpr (detail::Row<T>) {
        static const Layout layout(T::table, detail::columns_of<T>());
        return &layout;
    }
    return nullptr;
}

[[nodiscard]] std::vector<const Layout*> all_layouts();

/// Runs a query, and calls `each` with the `Results` of each row. A result is one column's value, or a whole row for
/// which the query says `table.*`. Make it a std::optional if it can be NULL, as after a LEFT JOIN.
template <class... Results, class... Parameters>
void select_each(Database& database, auto each, std::string_view sql, const Parameters&... parameters) {
    const std::array<Value, sizeof...(Parameters)> values{to_value(parameters)...};
    database.execute(detail::expand(sql, {layout_of<detail::Plain<Results>>()...}), values, [&](const ResultRow& row) {
        std::tuple<Results...> results;
        int column = 0;
        std::apply([&](auto&... result) { (detail::read(row, column, result), ...); }, results);
        std::apply(each, std::move(results));
    });
}

/// Like `select_each`, but returns the rows. Several results come as a tuple.
template <class First, class... More>
[[nodiscard]] auto select(Database& database, std::string_view sql, const auto&... parameters) {
    std::vector<std::conditional_t<sizeof...(More) == 0, First, std::tuple<First, More...>>> rows;
    select_each<First, More...>(
        database, [&](auto... results) { rows.emplace_back(std::move(results)...); }, sql, parameters...);
    return rows;
}

template <class T>
[[nodiscard]] std::optional<T> first_of(std::vector<T> rows) {
    return rows.empty() ? std::nullopt : std::optional<T>{std::move(rows.front())};
}

/// The row with this key, in a table whose key is one column.
template <detail::Row T>
[[nodiscard]] std::optional<T> find(Database& database, const auto& key) {
    return first_of(select<T>(
        database, "SELECT t.* FROM " + std::string(T::table.name) + " t WHERE " + std::string(T::table.key) + " = $1",
        key));
}

template <detail::Row T>
void insert(Database& database, const T& row, const std::string& on_conflict = "") {
    std::vector<Value> values;
    detail::for_each_column(row, [&](std::string_view name, auto /*suffix*/, const auto& value) {
        if (name != "serial") {
            values.push_back(to_value(value));
        }
    });
    database.execute(layout_of<T>()->insert + on_conflict, values, nullptr);
}

/// Sets one column of the row with this key, as in `update(database, id, &row::Player::program, true)`.
template <detail::Row T, class Member>
void update(Database& database, const auto& key, Member T::*member, const Member& value) {
    const T row{};
    auto column = layout_of<T>()->columns.begin();
    detail::for_each_column(row, [&](auto /*name*/, auto /*suffix*/, const auto& each) {
        if (static_cast<const void*>(&each) == &(row.*member)) {
            database.run("UPDATE " + std::string(T::table.name) + " SET " + column->name + " = $2 WHERE " +
                             std::string(T::table.key) + " = $1",
                         key, value);
        }
        ++column;
    });
}

}  // namespace marienbad::store
