#include "server/store/tables.hpp"

#include <fmt/format.h>

namespace marienbad::store {

Layout::Layout(TableInfo described, std::vector<Column> all) : table(described), columns(std::move(all)) {
    std::vector<std::string> names;
    std::vector<std::string> parameters;
    std::vector<std::string> assignments;
    for (const Column& column : columns) {
        if (column.name != "serial") {
            names.push_back(column.name);
            parameters.push_back(fmt::format("${}", names.size()));
            assignments.push_back(fmt::format("{0} = excluded.{0}", column.name));
        }
    }
    insert = fmt::format("INSERT INTO {} ({}) VALUES ({}) ", table.name, fmt::join(names, ", "),
                         fmt::join(parameters, ", "));
    if (!table.key.empty()) {
        replace = fmt::format("ON CONFLICT ({}) DO UPDATE SET {}", table.key, fmt::join(assignments, ", "));
    }
}

std::vector<const Layout*> all_layouts() {
    return []<class... Rows>(boost::mp11::mp_list<Rows...>) { return std::vector{layout_of<Rows>()...}; }(row::All{});
}

std::string detail::expand(std::string_view sql, std::initializer_list<const Layout*> layouts) {
    std::string expanded;
    for (const Layout* layout : layouts) {
        if (layout == nullptr) {
            continue;
        }
        const std::size_t dot = sql.find(".*");
        require(dot != std::string_view::npos, "a query selects `table.*` for each row that it returns");
        const std::size_t start = sql.rfind(' ', dot) + 1;
        expanded += sql.substr(0, start);
        for (const Column& column : layout->columns) {
            expanded.append(sql.substr(start, dot + 1 - start)).append(column.name).push_back(',');
        }
        expanded.pop_back();
        sql.remove_prefix(dot + 2);
    }
    return expanded.append(sql);
}

}  // namespace marienbad::store
