// Fuzzes the unpacking of stored rooms. Any room that is accepted must keep every invariant and survive a round trip.

#include <boost/crc.hpp>

#include "server/store/database.hpp"
#include "server/store/room_format.hpp"
#include "tests/fuzz/target.hpp"

using namespace marienbad;

void fuzz(std::string_view input) {
    store::StoredRoom row{{1}, std::string(input), {{{{core::PlayerId{1}}, {core::PlayerId{2}}}}}};
    if (input.starts_with('\2')) {  // Appends a valid checksum, which the fuzzer would never find.
        boost::crc_32_type crc;
        crc.process_bytes(input.data(), input.size());
        for (unsigned shift = 0; shift < 32; shift += 8) {
            row.state += static_cast<char>(crc.checksum() >> shift);
        }
    }
    try {
        const core::Room room = store::unpack(row);
        abort_unless(!room.fault());
        row.state = store::pack(room);
    } catch (const store::Damage&) {
        return;
    }
    abort_unless(store::pack(store::unpack(row)) == row.state);
}
