#pragma once

// What the core asks the store to keep. The records of one change are committed together or not at all.

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "server/model/announcement.hpp"
#include "server/model/chat_message.hpp"
#include "server/model/room.hpp"
#include "server/model/sanction.hpp"
#include "server/model/tournament.hpp"

namespace marienbad::core {
namespace record {

struct RoomOpened {
    std::shared_ptr<const Room> room;
};

struct RoomChanged {
    std::shared_ptr<const Room> room;
    bool reseated = false;  ///< Who sits where has changed, and with it the indexes.
    bool moved = false;     ///< The change is a move.
};

/// Its chat is set aside for an hour from `at`, where only a report can read it.
struct RoomClosed {
    RoomCode code;
    WallTime at{};
};

/// The room is left for another node to adopt.
struct RoomReleased {
    RoomCode code;
};

/// The room's current game goes into history and into its players' records.
struct GameFinished {
    std::shared_ptr<const Room> room;
    WallTime at;
};

/// Both ratings are updated from what the store holds when this is written. They stay as they are if these two have
/// been rated against each other too often lately, or if just one of them is a program.
struct MatchRated {
    RoomCode room;
    PerSeat<PlayerId> players;
    PerSeat<int> score;
    WallTime at{};
};

/// Pushes out the oldest line of its kind, once the room has as many as are kept.
struct ChatSent {
    RoomCode room;
    ChatMessage line;
};

struct ChallengeUnmet {
    PlayerId from;
    PlayerId to;
    WallTime at;
};

struct TournamentChanged {
    std::shared_ptr<const TournamentChange> change;
};

/// The result of the pairing with this room. It is left for its tournament to count.
struct PairingDecided {
    Pairing pairing;
};

/// Replaces any of its kind.
struct Sanctioned {
    PlayerId player;
    Sanction sanction;
};

/// No new guests come from the address while the sanction lasts, or until the player is pardoned.
struct AddressBarred {
    std::string address;
    PlayerId player;
    Sanction sanction;
};

struct Pardoned {
    PlayerId player;
};

struct Announced {
    Announcement announcement;
};

/// Is dropped if the same person has already made exactly this report. It never replaces one.
struct Reported {
    PlayerId from;
    PlayerId player;
    protocol::Report report;
};

struct ReportDismissed {
    std::int64_t id;
};

struct OperatorActed {
    protocol::Action action;
};

/// Deletes the sanctions and bars that have run out, and old reports, actions and closed rooms' chat.
struct DeskTidied {
    WallTime now;
};

struct DeclaredProgram {
    PlayerId player;
};

struct BlockSet {
    PlayerId player;
    PlayerId whom;
    bool blocked = true;
};

struct LessonPassed {
    PlayerId player;
    std::string lesson;
};

struct GuestCreated {
    Player player;
    Digest token;
    WallTime at;
};

struct Renamed {
    Player player;
};

/// Replaces the player's earlier code, if they have one.
struct LinkOffered {
    PlayerId player;
    Digest code;
    WallTime expires;
};

/// Uses up `code`. If it was valid at `at`, `token` now stands for its player.
struct LinkRedeemed {
    Digest code;
    Digest token;
    WallTime at;
};

/// `token` now stands for the same player as `existing`, unless `existing` has just been signed out.
struct TokenAdded {
    Digest existing;
    Digest token;
};

struct OthersSignedOut {
    PlayerId player;
    Digest kept;
};

/// If a sanction has replaced their name, nobody can take that name for a day from `at`, or until the sanction would
/// have ended.
struct PlayerDeleted {
    PlayerId player;
    WallTime at{};
};

/// Goes with any change that sessions and rooms must learn of, so that a node which missed it can find out.
struct IdentityChanged {
    PlayerId player;
    WallTime at;
};

struct GuestSeen {
    PlayerId player;
    WallTime at;
};

/// Deletes guests last seen before `before` who have no game, no seat and no room.
struct GuestsPruned {
    WallTime before;
    int most = 500;
};

/// Deletes the older IdentityChanged and ChallengeUnmet, and the ratings of deleted players that no open room needs any
/// more.
struct ChangesPruned {
    WallTime before;
};

/// A write of no meaning, to learn whether writing works again.
struct Probe {};

}  // namespace record

using Record =
    protocol::OneOf<record::RoomOpened, record::RoomChanged, record::RoomClosed, record::RoomReleased,
                    record::GameFinished, record::MatchRated, record::LessonPassed, record::GuestCreated,
                    record::Renamed, record::LinkOffered, record::LinkRedeemed, record::OthersSignedOut,
                    record::PlayerDeleted, record::IdentityChanged, record::GuestSeen, record::GuestsPruned,
                    record::ChangesPruned, record::Probe, record::ChatSent, record::ChallengeUnmet, record::BlockSet,
                    record::DeclaredProgram, record::TournamentChanged, record::PairingDecided, record::Sanctioned,
                    record::AddressBarred, record::Pardoned, record::Announced, record::Reported,
                    record::ReportDismissed, record::OperatorActed, record::DeskTidied, record::TokenAdded>;

/// A type of its own, so that a room's format can name it before it is defined.
struct Records : std::vector<Record> {
    using vector::vector;
};

}  // namespace marienbad::core
