#include "server/store/import.hpp"

#include "server/store/tables.hpp"

namespace marienbad::store {

std::int64_t import_all(Database& from, Database& into) {
    std::int64_t rows = 0;
    into.transaction([&] {
        if (into.number("SELECT 1 WHERE EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM rooms)"
                        " OR EXISTS (SELECT 1 FROM games)") != 0) {
            throw Failure("The PostgreSQL database already holds players or games. Import into an empty one.");
        }
        boost::mp11::mp_for_each<row::All>([&]<class Row>(const Row& /*tag*/) {
            const auto copy = [&](const Row& row) {
                insert(into, row);
                ++rows;
            };
            // The new database gives out serials of its own, in the same order.
            select_each<Row>(from, copy,
                             "SELECT t.* FROM " + std::string(Row::table.name) +
                                 (Row::table.key == "serial" ? " t ORDER BY serial" : " t"));
        });
    });
    return rows;
}

}  // namespace marienbad::store
