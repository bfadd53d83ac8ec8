#include "server/store/room_format.hpp"

#include <array>
#include <atomic>

#include <boost/crc.hpp>
#include <boost/mp11/algorithm.hpp>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>
#include <spdlog/spdlog.h>

#include "server/store/database.hpp"

namespace marienbad::store {
namespace {

constexpr char tagged_format = 2;
constexpr std::size_t checksum_bytes = 4;
constexpr std::uint64_t large = 1ULL << 62U;

/// The highest tag in use. Fields with higher tags come from a later version. Raise this with each new field.
constexpr std::uint32_t last_tag = 59;

struct Tag {
    consteval Tag(int tag) : number(tag <= int{last_tag} ? static_cast<std::uint32_t>(tag) : throw "raise last_tag") {}
    std::uint32_t number;
};

void format_fields(auto& format, auto& field) {
    if (auto* table = get_if<Table>(&format)) {
        field(39, table->standing);
        field(40, table->waiting_list);
        field(41, table->record.games);
        field(42, table->record.wins);
        field(43, table->record.streak);
        field(44, table->record.last_winner);
        field(58, table->unvisited);
    } else if (auto* lesson = get_if<Lesson>(&format)) {
        field(26, lesson->id);
    } else if (auto* by_days = get_if<ByDays>(&format)) {
        field(35, by_days->days, 365U);
    } else if (auto* match = get_if<TournamentMatch>(&format)) {
        field(45, match->tournament.bits, (1ULL << 40U) - 1);
        field(46, match->rated);
        field(47, match->used.values[0]);
        field(48, match->used.values[1]);
        field(49, match->absent);
        field(54, match->aliases.values[0]);
        field(55, match->aliases.values[1]);
        field(56, match->ended_by_organiser);
        field(57, match->forfeiter);
    } else if (auto* side_game = get_if<SideGame>(&format)) {
        field(52, side_game->table.bits, (1ULL << 40U) - 1);
    } else if (auto* daily = get_if<Daily>(&format)) {
        field(53, daily->day, 1'000'000U);
    }
}

/// Calls `field` with the tag of each stored member and, where its type does not imply one, its maximum value. Never
/// reuse a tag. A member that is zero or empty is not written.
void room_fields(auto& room, auto& field) {
    field(1, room.version, large);
    field(2, room.created);
    field(3, room.rules.start);
    field(4, room.rules.last, 1U);
    field(5, room.rules.max_take);
    field(6, room.first);
    field(7, room.host);
    field(8, room.is_public);
    field(59, room.address_group, address_groups);
    field(9, room.format);
    format_fields(room.format, field);
    field(10, room.seats.values[0]);
    field(11, room.seats.values[1]);
    field(12, room.status, 2U);
    field(13, room.game);
    field(14, room.starter, 1U);
    field(15, room.moves);
    field(16, room.score.values[0]);
    field(17, room.score.values[1]);
    field(18, room.offer);
    field(32, room.offers_unmet.values[0]);
    field(33, room.offers_unmet.values[1]);
    field(34, room.undone);
    field(28, room.first_to);
    field(29, room.invited);
    field(30, room.due);
    field(31, room.closing);
    field(37, room.chat_off);
    field(38, room.hinted);
    field(36, room.title);
    field(19, room.unseen);
    if (field.has(20, room.clock)) {
        field(20, room.clock->initial);
        field(21, room.clock->increment);
        field(22, room.clock->remaining.values[0]);
        field(23, room.clock->remaining.values[1]);
    }
    if (field.has(24, room.result)) {
        field(24, room.result->reason);
        field(25, room.result->winner);
    }
    field(27, room.banned);
    if (field.has(50, room.missed)) {
        field(50, room.missed->reason);
        field(51, room.missed->seat, 1U);
    }
}

std::string checksum_of(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    std::string sum;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        sum += static_cast<char>(crc.checksum() >> shift);
    }
    return sum;
}

void expect(bool holds, const char* otherwise) {
    if (!holds) {
        throw Damage(otherwise);
    }
}

/// The `field` argument of `room_fields` that serialises a room.
class FieldWriter {
public:
    explicit FieldWriter(std::string& bytes) : message_(bytes) {}

    static bool has(Tag /*tag*/, const auto& optional) { return optional.has_value(); }

    template <class T>
    void operator()(Tag tag, const T& value, std::uint64_t /*largest*/ = 0) {
        if constexpr (std::same_as<T, game::Board>) {
            (*this)(tag, value.rows());
        } else if constexpr (std::same_as<T, std::vector<PlayerId>>) {
            std::ranges::for_each(value, [&](PlayerId id) { (*this)(tag, id); });
        } else if constexpr (std::ranges::range<T>) {
            static_assert(sizeof(game::Move) == 2, "a move is stored as its two bytes");
            if (!value.empty()) {
                message_.add_bytes(tag.number, reinterpret_cast<const char*>(value.data()),
                                   std::span(value).size_bytes());
            }
        } else if (const auto number = static_cast<std::uint64_t>(number_of(value)); number != 0) {
            message_.add_uint64(tag.number, number);
        }
    }

private:
    static auto number_of(auto value) { return value; }
    static auto number_of(Millis value) { return value.count(); }
    static auto number_of(WallTime value) { return value.time_since_epoch().count(); }
    static auto number_of(std::optional<int> value) { return value.value_or(0); }
    static auto number_of(std::optional<PlayerId> value) { return value.value_or(PlayerId{}); }
    static auto number_of(std::optional<Seat> value) { return value ? static_cast<int>(*value) + 1 : 0; }
    static auto number_of(EndReason value) { return static_cast<int>(value) + 1; }
    static auto number_of(DeadlineReason value) { return static_cast<int>(value) + 1; }
    static auto number_of(PerSeat<bool> value) { return (value[Seat::first] ? 1 : 0) + (value[Seat::second] ? 2 : 0); }
    static auto number_of(const Format& value) { return value.index(); }
    /// 0 for nobody, 1 for a person, and from 2 the bots.
    static std::size_t number_of(const Occupant& value) {
        return value.index() + (is<game::BotLevel>(value) ? static_cast<std::size_t>(get<game::BotLevel>(value)) : 0);
    }

    protozero::pbf_writer message_;
};

/// The `field` argument of `room_fields` that deserialises a room. Throws Damage at a value that is out of range.
class FieldReader {
public:
    explicit FieldReader(std::string_view bytes) {
        protozero::pbf_reader message(bytes.data(), bytes.size());
        for (const char* begin = bytes.data(); message.next(); begin = message.data().data()) {
            if (message.tag() > last_tag) {
                message.skip();
                unknown.append(begin, message.data().data());
            } else if (message.wire_type() == protozero::pbf_wire_type::varint) {
                auto& numbers = numbers_.at(message.tag());
                numbers.push_back(message.get_uint64());
            } else {
                expect(message.wire_type() == protozero::pbf_wire_type::length_delimited, "a field has the wrong type");
                auto& text = texts_.at(message.tag());
                text = message.get_string();
            }
        }
    }

    bool has(Tag tag, auto& optional) const {
        if (number(tag, large) != 0) {
            optional.emplace();
        }
        return optional.has_value();
    }

    template <class T>
    void operator()(Tag tag, T& value, std::uint64_t largest = std::same_as<T, bool> ? 1 : largest_int) const {
        value = static_cast<T>(number(tag, largest));
    }
    template <class T>
    void operator()(Tag tag, std::optional<T>& value) const {
        constexpr bool is_seat = std::same_as<T, Seat>;
        if (const auto found = number(tag, is_seat ? 2 : (std::same_as<T, int> ? largest_int : large)); found != 0) {
            value = static_cast<T>(is_seat ? found - 1 : found);
        }
    }
    void operator()(Tag tag, Millis& value) const { value = Millis{number(tag, 1ULL << 40U)}; }
    void operator()(Tag tag, WallTime& value) const { value = WallTime{WallTime::duration{number(tag, large)}}; }
    void operator()(Tag tag, PerSeat<bool>& value) const { value = {{number(tag, 3) % 2 == 1, number(tag, 3) >= 2}}; }
    void operator()(Tag tag, EndReason& value) const { read_reason(tag, value); }
    void operator()(Tag tag, DeadlineReason& value) const { read_reason(tag, value); }
    void operator()(Tag tag, std::string& value) const { value = text(tag); }
    void operator()(Tag tag, game::Board& value) const {
        value = game::Board(std::vector<int>(text(tag).begin(), text(tag).end()));
    }
    void operator()(Tag tag, decltype(Room::moves)& moves) const {
        for (std::string_view rest = text(tag); rest.size() >= 2; rest.remove_prefix(2)) {
            moves.push_back({static_cast<std::uint8_t>(rest[0]), static_cast<std::uint8_t>(rest[1])});
        }
    }
    void operator()(Tag tag, std::vector<PlayerId>& ids) const {
        std::ranges::transform(numbers_.at(tag.number), std::back_inserter(ids), [](auto id) { return PlayerId{id}; });
    }
    void operator()(Tag tag, Format& format) const {
        constexpr std::size_t count = std::variant_size_v<AnyFormat>;
        boost::mp11::mp_with_index<count>(number(tag, count - 1), [&](auto index) { format.emplace<index>(); });
    }
    void operator()(Tag tag, Occupant& occupant) const {
        if (const auto kind = number(tag, 2 + static_cast<int>(game::BotLevel::perfect)); kind != 0) {
            occupant = kind == 1 ? Occupant{Player{}} : static_cast<game::BotLevel>(kind - 2);
        }
    }

    std::string unknown;

private:
    static constexpr std::uint64_t largest_int = std::numeric_limits<int>::max() - 1;

    [[nodiscard]] std::uint64_t number(Tag tag, std::uint64_t largest) const {
        const auto& found = numbers_.at(tag.number);
        expect(texts_.at(tag.number).empty(), "a field has the wrong type");
        expect(found.empty() || found.back() <= largest, "a field is out of range");
        return found.empty() ? 0 : found.back();
    }
    template <class Reason>
    void read_reason(Tag tag, Reason& value) const {
        value = static_cast<Reason>(number(tag, names_of(value).size()) - 1);
    }

    [[nodiscard]] const std::string& text(Tag tag) const {
        expect(numbers_.at(tag.number).empty(), "a field has the wrong type");
        return texts_.at(tag.number);
    }

    std::array<SmallVector<std::uint64_t, 1>, last_tag + 1> numbers_;
    std::array<std::string, last_tag + 1> texts_;
};

Room unpack_tagged(std::string_view bytes) {
    const std::string_view body = bytes.substr(0, bytes.size() - std::min(bytes.size(), checksum_bytes));
    expect(body.starts_with(tagged_format) && bytes.substr(body.size()) == checksum_of(body), "its checksum is wrong");
    const FieldReader reader(body.substr(1));
    Room room{.unknown_fields = reader.unknown};
    room_fields(room, reader);
    return room;
}

}  // namespace

std::int64_t reader_version_for(const Room& room) {
    return is<SideGame, Daily>(room.format) || (room.format->is_match() && !room.clock) ? 1 : 0;
}

std::string pack(const Room& room) {
    std::string bytes(1, tagged_format);
    bytes.reserve(128);
    FieldWriter writer(bytes);
    room_fields(room, writer);
    bytes += room.unknown_fields;
    return bytes += checksum_of(bytes);
}

Room unpack(const StoredRoom& stored) {
    Room room;
    try {
        // Format 1 is converted to format 2 and read again, so that no room is accepted that could not be read back.
        room = stored.state.starts_with('\1') ? unpack_tagged(pack(unpack_format_1(stored.state)))
                                              : unpack_tagged(stored.state);
    } catch (const protozero::exception& cause) {
        throw Damage(cause.what());
    } catch (const std::invalid_argument& cause) {
        throw Damage(cause.what());
    }
    room.code = stored.code;
    room.board = room.rules.start;
    for (const game::Move move : room.moves) {
        expect(!game::why_illegal(room.rules, room.board, move.row, move.take), "one of its moves is illegal");
        room.board = room.board.after(move);
    }
    for (const Seat seat : game::both_seats) {
        if (room.person(seat) != nullptr) {
            room.seats[seat] = stored.people[seat];
        }
    }
    if (const auto fault = room.fault()) {
        throw Damage(std::string(*fault));
    }
    return room;
}

std::optional<Room> unpack_or_warn(const StoredRoom& stored) {
    try {
        return unpack(stored);
    } catch (const Damage& damage) {
        // A client can ask for the same game again and again, so this is logged once a minute at most.
        static std::atomic<Instant> quiet_until;
        if (const Instant now = Instant::clock::now(); quiet_until.load() <= now) {
            quiet_until = now + std::chrono::minutes{1};
            spdlog::warn("a stored game of room {} cannot be read ({}), and is left out", stored.code.str(),
                         damage.what());
        }
        return std::nullopt;
    }
}

std::vector<Room> unpack_all(const std::vector<StoredRoom>& rows, const std::function<void(RoomCode)>& set_aside) {
    std::vector<Room> rooms;
    rooms.reserve(rows.size());
    for (const StoredRoom& row : rows) {
        try {
            rooms.push_back(unpack(row));
        } catch (const Damage& damage) {
            spdlog::error("room {} cannot be read ({}), and is set aside in the table damaged_rooms", row.code.str(),
                          damage.what());
            set_aside(row.code);
        }
    }
    return rooms;
}

}  // namespace marienbad::store
