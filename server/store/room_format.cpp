#include "server/store/room_format.hpp"

#include <array>
#include <limits>
#include <span>

#include <boost/crc.hpp>
#include <protozero/pbf_builder.hpp>
#include <protozero/pbf_message.hpp>
#include <spdlog/spdlog.h>

#include "server/store/database.hpp"

namespace marienbad::store {
namespace {

using core::Room;
using core::Seat;

constexpr char tagged_format = 2;
constexpr std::size_t checksum_bytes = 4;
constexpr std::uint64_t large = 1ULL << 62U;

/// A number is never used for anything else. A field that is absent is 0, or empty.
enum class Tag : protozero::pbf_tag_type {
    version = 1,
    created = 2,
    rows = 3,  ///< A byte for each.
    last_wins = 4,
    max_take = 5,
    first = 6,  ///< This and `winner` are the seat plus 1.
    host = 7,
    is_public = 8,
    format = 9,
    occupant_0 = 10,  ///< 0 for nobody, 1 for a person, and from 2 the bots.
    occupant_1 = 11,
    status = 12,
    game = 13,
    starter = 14,
    moves = 15,  ///< A row and a count for each.
    score_0 = 16,
    score_1 = 17,
    offer = 18,   ///< The seat plus 1.
    unseen = 19,  ///< A bit for each seat.
    initial_ms = 20,
    increment_ms = 21,
    remaining_ms_0 = 22,
    remaining_ms_1 = 23,
    reason = 24,  ///< Plus 1.
    winner = 25,
    lesson = 26,
    banned = 27,  ///< Repeated.
    first_to = 28,
    invited = 29,
    due = 30,
    closing = 31,
    offers_unmet_0 = 32,
    offers_unmet_1 = 33,
    undone = 34,
    days = 35,
    title = 36,
    chat_off = 37,
    hinted = 38,
    standing = 39,
    line = 40,  ///< Repeated.
    table_games = 41,
    table_wins = 42,
    table_streak = 43,
    last_winner = 44,
    tournament = 45,
    rated = 46,
    used_ms_0 = 47,
    used_ms_1 = 48,
    absent = 49,  ///< A bit for each seat.
};
constexpr auto last_tag = static_cast<std::size_t>(Tag::absent);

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

std::uint64_t occupant_number(const core::Occupant& occupant) {
    const auto* bot = get_if<game::BotLevel>(&occupant);
    return occupant.index() + (bot != nullptr ? static_cast<std::size_t>(*bot) : 0);
}

/// The fields of a stored room, by tag.
class Fields {
public:
    explicit Fields(std::string_view bytes) {
        protozero::pbf_message<Tag> message(bytes.data(), bytes.size());
        for (const char* begin = bytes.data(); message.next(); begin = message.data().data()) {
            const Tag tag = message.tag();
            const auto index = static_cast<std::size_t>(tag);
            const bool is_text = tag == Tag::rows || tag == Tag::moves || tag == Tag::lesson || tag == Tag::title;
            if (index > last_tag) {
                message.skip();
                unknown.append(begin, message.data().data());
                continue;
            }
            using protozero::pbf_wire_type;
            expect(message.wire_type() == (is_text ? pbf_wire_type::length_delimited : pbf_wire_type::varint),
                   "a field has the wrong type");
            if (is_text) {
                texts_.at(index) = message.get_string();
            } else if (tag == Tag::banned || tag == Tag::line) {
                (tag == Tag::line ? line : banned).push_back(core::PlayerId{message.get_uint64()});
            } else {
                numbers_.at(index) = message.get_uint64();
            }
        }
    }

    template <class T = int>
    [[nodiscard]] T number(Tag tag, std::uint64_t largest = std::numeric_limits<int>::max() - 1) const {
        const std::uint64_t value = numbers_.at(static_cast<std::size_t>(tag));
        expect(value <= largest, "a field is out of range");
        return static_cast<T>(value);
    }
    [[nodiscard]] const std::string& text(Tag tag) const { return texts_.at(static_cast<std::size_t>(tag)); }
    [[nodiscard]] core::Millis duration(Tag tag) const { return core::Millis{number<std::int64_t>(tag, 1ULL << 40U)}; }

    [[nodiscard]] core::WallTime date(Tag tag) const {
        return core::WallTime{core::WallTime::duration{number<std::int64_t>(tag, large)}};
    }
    [[nodiscard]] std::optional<core::PlayerId> player(Tag tag) const {
        const auto id = number<core::PlayerId>(tag, large);
        return id == core::PlayerId{} ? std::nullopt : std::optional{id};
    }
    [[nodiscard]] std::optional<Seat> seat(Tag tag) const {
        return number(tag, 2) == 0 ? std::nullopt : std::optional{static_cast<Seat>(number(tag) - 1)};
    }
    [[nodiscard]] core::PerSeat<bool> flags(Tag tag) const { return {{number(tag, 3) % 2 == 1, number(tag) >= 2}}; }
    [[nodiscard]] core::Occupant occupant(Tag tag) const {
        const int kind = number(tag, 2 + static_cast<int>(game::BotLevel::perfect));
        if (kind < 2) {
            return kind == 0 ? core::Occupant{} : core::Player{};
        }
        return static_cast<game::BotLevel>(kind - 2);
    }

    std::vector<core::PlayerId> banned;
    std::vector<core::PlayerId> line;
    std::string unknown;

private:
    std::array<std::uint64_t, last_tag + 1> numbers_{};
    std::array<std::string, last_tag + 1> texts_;
};

/// Writes fields, and leaves out those that are 0 or empty.
class Packer {
public:
    explicit Packer(std::string& bytes) : message_(bytes) {}

    void operator()(Tag tag, auto value) {
        if (static_cast<std::uint64_t>(value) != 0) {
            message_.add_uint64(tag, static_cast<std::uint64_t>(value));
        }
    }
    void seat(Tag tag, std::optional<Seat> taken) { (*this)(tag, taken ? static_cast<int>(*taken) + 1 : 0); }
    void flags(Tag tag, core::PerSeat<bool> set) {
        (*this)(tag, (set[Seat::first] ? 1 : 0) + (set[Seat::second] ? 2 : 0));
    }
    void bytes(Tag tag, const auto& items) {
        if (!items.empty()) {
            message_.add_bytes(tag, reinterpret_cast<const char*>(items.data()), items.size() * sizeof(*items.data()));
        }
    }
    void players(Tag tag, std::span<const core::PlayerId> ids) {
        for (const core::PlayerId id : ids) {
            (*this)(tag, id);
        }
    }

private:
    protozero::pbf_builder<Tag> message_;
};

core::Format read_format(const Fields& fields) {
    const std::array<core::Format, std::variant_size_v<core::Format>> formats{
        core::Casual{},
        core::Table{{},
                    fields.number<bool>(Tag::standing, 1),
                    fields.line,
                    {fields.number(Tag::table_games), fields.number(Tag::table_wins), fields.number(Tag::table_streak),
                     fields.player(Tag::last_winner)}},
        core::Match{},
        core::Lesson{{}, fields.text(Tag::lesson)},
        core::ByDays{{}, fields.number(Tag::days, 365)},
        core::TournamentMatch{{},
                              {fields.number<std::uint64_t>(Tag::tournament, (1ULL << 40U) - 1)},
                              fields.number<bool>(Tag::rated, 1),
                              {{fields.duration(Tag::used_ms_0), fields.duration(Tag::used_ms_1)}},
                              fields.flags(Tag::absent)}};
    return formats.at(fields.number<std::size_t>(Tag::format, formats.size() - 1));
}

void write_format(Packer& put, const core::Format& format) {
    put(Tag::format, format.index());
    if (const auto* table = get_if<core::Table>(&format)) {
        put(Tag::standing, table->standing);
        put.players(Tag::line, table->waiting_list);
        put(Tag::table_games, table->record.games);
        put(Tag::table_wins, table->record.wins);
        put(Tag::table_streak, table->record.streak);
        put(Tag::last_winner, table->record.last_winner.value_or(core::PlayerId{}));
    } else if (const auto* lesson = get_if<core::Lesson>(&format)) {
        put.bytes(Tag::lesson, lesson->id);
    } else if (const auto* by_days = get_if<core::ByDays>(&format)) {
        put(Tag::days, by_days->days);
    } else if (const auto* fixture = get_if<core::TournamentMatch>(&format)) {
        put(Tag::tournament, fixture->tournament.bits);
        put(Tag::rated, fixture->rated);
        put(Tag::used_ms_0, fixture->used[Seat::first].count());
        put(Tag::used_ms_1, fixture->used[Seat::second].count());
        put.flags(Tag::absent, fixture->absent);
    }
}

Room unpack_tagged(std::string_view bytes) {
    const std::string_view body = bytes.substr(0, bytes.size() - std::min(bytes.size(), checksum_bytes));
    expect(body.starts_with(tagged_format) && bytes.substr(body.size()) == checksum_of(body), "its checksum is wrong");
    const Fields fields(body.substr(1));
    const std::string& rows = fields.text(Tag::rows);
    const std::string& moves = fields.text(Tag::moves);
    Room room{.version = fields.number<std::int64_t>(Tag::version, large),
              .created = fields.date(Tag::created),
              .rules = {game::Board(std::vector<int>(rows.begin(), rows.end())),
                        fields.number<game::LastItem>(Tag::last_wins, 1)},
              .first = fields.seat(Tag::first),
              .host = fields.player(Tag::host),
              .is_public = fields.number<bool>(Tag::is_public, 1),
              .title = fields.text(Tag::title),
              .chat_off = fields.number<bool>(Tag::chat_off, 1),
              .format = read_format(fields),
              .banned = fields.banned,
              .first_to = fields.number(Tag::first_to),
              .invited = fields.player(Tag::invited),
              .due = fields.date(Tag::due),
              .closing = fields.number<bool>(Tag::closing, 1),
              .seats = {{fields.occupant(Tag::occupant_0), fields.occupant(Tag::occupant_1)}},
              .score = {{fields.number(Tag::score_0), fields.number(Tag::score_1)}},
              .offer = fields.seat(Tag::offer),
              .offers_unmet = {{fields.number(Tag::offers_unmet_0), fields.number(Tag::offers_unmet_1)}},
              .undone = fields.number(Tag::undone),
              .hinted = fields.number<bool>(Tag::hinted, 1),
              .status = fields.number<core::Status>(Tag::status, 2),
              .game = fields.number(Tag::game),
              .starter = fields.number<Seat>(Tag::starter, 1),
              .unseen = fields.flags(Tag::unseen),
              .unknown_fields = fields.unknown};
    if (const int cap = fields.number(Tag::max_take); cap > 0) {
        room.rules.max_take = cap;
    }
    for (std::size_t at = 0; at + 1 < moves.size(); at += 2) {
        room.moves.push_back({static_cast<std::uint8_t>(moves[at]), static_cast<std::uint8_t>(moves[at + 1])});
    }
    if (fields.duration(Tag::initial_ms).count() > 0) {
        room.clock = {fields.duration(Tag::initial_ms),
                      fields.duration(Tag::increment_ms),
                      {{fields.duration(Tag::remaining_ms_0), fields.duration(Tag::remaining_ms_1)}}};
    }
    if (const int reason = fields.number(Tag::reason, names_of(core::EndReason{}).size()); reason > 0) {
        room.result = {fields.seat(Tag::winner), static_cast<core::EndReason>(reason - 1)};
    }
    return room;
}

}  // namespace

std::string pack(const Room& room) {
    std::string bytes(1, tagged_format);
    bytes.reserve(128);
    Packer put(bytes);
    static_assert(sizeof(game::Move) == 2);
    put(Tag::version, room.version);
    put(Tag::created, room.created.time_since_epoch().count());
    put.bytes(Tag::rows, room.rules.start.rows());
    put(Tag::last_wins, room.rules.last);
    put(Tag::max_take, room.rules.max_take.value_or(0));
    put.seat(Tag::first, room.first);
    put(Tag::host, room.host.value_or(core::PlayerId{}));
    put(Tag::is_public, room.is_public);
    write_format(put, room.format);
    put(Tag::occupant_0, occupant_number(room.seats[Seat::first]));
    put(Tag::occupant_1, occupant_number(room.seats[Seat::second]));
    put(Tag::status, room.status);
    put(Tag::game, room.game);
    put(Tag::starter, room.starter);
    put.bytes(Tag::moves, room.moves);
    put(Tag::score_0, room.score[Seat::first]);
    put(Tag::score_1, room.score[Seat::second]);
    put.seat(Tag::offer, room.offer);
    put(Tag::offers_unmet_0, room.offers_unmet[Seat::first]);
    put(Tag::offers_unmet_1, room.offers_unmet[Seat::second]);
    put(Tag::undone, room.undone);
    put(Tag::first_to, room.first_to);
    put(Tag::invited, room.invited.value_or(core::PlayerId{}));
    put(Tag::due, room.due.time_since_epoch().count());
    put(Tag::closing, room.closing);
    put(Tag::chat_off, room.chat_off);
    put(Tag::hinted, room.hinted);
    put.bytes(Tag::title, room.title);
    put.flags(Tag::unseen, room.unseen);
    if (room.clock) {
        put(Tag::initial_ms, room.clock->initial.count());
        put(Tag::increment_ms, room.clock->increment.count());
        put(Tag::remaining_ms_0, room.clock->remaining[Seat::first].count());
        put(Tag::remaining_ms_1, room.clock->remaining[Seat::second].count());
    }
    if (room.result) {
        put(Tag::reason, static_cast<int>(room.result->reason) + 1);
        put.seat(Tag::winner, room.result->winner);
    }
    put.players(Tag::banned, room.banned);
    bytes += room.unknown_fields;
    return bytes += checksum_of(bytes);
}

Room unpack(const StoredRoom& stored) {
    Room room;
    try {
        // The first format goes by way of the second, so that nothing is accepted which could not be read back.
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

std::vector<Room> unpack_all(const std::vector<StoredRoom>& rows,
                             const std::function<void(core::RoomCode)>& set_aside) {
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
