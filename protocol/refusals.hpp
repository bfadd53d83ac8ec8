#pragma once

// Every error that the server can give. Write `refusal("row_empty", 3)` to make one: an unknown reason, or the wrong
// number of values, does not compile. Clients act on reasons and translate by them, so a reason is never renamed or
// reused.

#include <algorithm>
#include <array>
#include <initializer_list>

#include "protocol/error.hpp"

namespace marienbad::protocol {

struct Refusal {
    std::string_view reason;
    ErrorCode code;
    std::string_view sentence;  ///< Each `{name}` in it stands for one of the error's `values`.
    std::string_view field{};   ///< The request's field that is at fault, unless the sentence has a `{field}`.
};

namespace catalogue {

using enum ErrorCode;

inline constexpr auto refusals = std::to_array<Refusal>({
    // A message that cannot be decoded.
    {"not_json", bad_json, "That is not JSON, or it nests deeper than 32. Send one JSON object."},
    {"binary_frame", bad_request, "Send JSON in text frames, not binary ones."},
    {"not_an_object", bad_request, R"(A message is one JSON object, such as {"type": "ping"}.)"},
    {"type_missing", bad_request, R"(The field "type" is required, as a string such as "ping".)", "type"},
    {"unknown_type", unknown_type, R"(There is no message of type "{type}"; check its spelling.)", "type"},
    {"unsupported_protocol", unsupported_protocol, "This server speaks protocol 1 only.", "protocol"},
    {"bad_id", bad_request, R"(The field "id" must be an integer or a string of up to 64 characters.)", "id"},
    {"field_missing", bad_request, R"(The field "{field}" is required.)"},
    {"field_unknown", bad_request, R"(The field "{field}" is not known here; check its spelling or leave it out.)"},
    {"field_repeated", bad_request, R"(The field "{field}" is given twice; give it once.)"},
    {"field_not_boolean", bad_request, R"(The field "{field}" must be true or false.)"},
    {"field_not_number", bad_request, R"(The field "{field}" must be a number.)"},
    {"field_not_integer", bad_request, R"(The field "{field}" takes whole numbers only.)"},
    {"field_not_string", bad_request, R"(The field "{field}" must be a string.)"},
    {"field_not_array", bad_request, R"(The field "{field}" must be an array.)"},
    {"field_not_object", bad_request, R"(The field "{field}" must be an object.)"},
    {"field_not_starter", bad_request, R"(The field "{field}" must be 0, 1 or "random".)"},
    {"field_not_a_choice", bad_request, R"(The field "{field}" must be one of {choices}.)"},
    {"field_out_of_range", bad_request, R"(The field "{field}" takes numbers from {low} to {high}.)"},
    {"field_wrong_count", bad_request, R"(The field "{field}" must have {low} to {high} entries.)"},
    {"text_has_controls", bad_request,
     R"(The field "{field}" must be one line of UTF-8, with no control or direction-override characters.)"},
    {"text_blank", bad_request, R"(The field "{field}" must have at least one visible character.)"},
    {"text_too_long", bad_request, R"(The field "{field}" must be at most {longest} characters long.)"},
    {"game_without_ply", bad_request, R"(Give both "game" and "ply", or neither.)", "ply"},
    {"ply_without_game", bad_request, R"(Give both "game" and "ply", or neither.)", "game"},
    {"undone_without_ply", bad_request, R"(Give "game" and "ply" with "undone".)", "undone"},
    {"token_and_link", bad_request, R"(Give "token" or "link", not both.)", "link"},
    {"anonymous_with_identity", bad_request, R"(An anonymous hello has no "token", "link" or "program".)", "anonymous"},
    {"bad_cursor", bad_request, R"(The field "after" must be the "next" of an earlier page.)", "after"},

    // The server or the connection.
    {"unavailable", unavailable, "The server cannot do that right now. Try again in a moment."},
    {"node_did_not_answer", unavailable,
     "The node that holds this room did not answer. Check the board, then try again."},
    {"hello_required", hello_required, R"(Start with {"type": "hello", "protocol": 1}.)"},
    {"hello_repeated", bad_request, "This connection has said hello already.", "type"},
    {"in_too_many_rooms", limit_reached, "This connection is in too many rooms. Leave one first."},

    // Rate limits.
    {"too_many_requests", rate_limited, "Too many requests. Wait a moment."},
    {"too_many_lookups", rate_limited, "Too many requests from your IP address. Wait a moment."},
    {"too_many_guests", rate_limited,
     "Too many new guests from your IP address. Use the token that you have, or wait a minute."},
    {"too_many_wrong_codes", rate_limited,
     "Too many wrong codes from your IP address. Wait a minute, and check the code."},
    {"too_many_identity_changes", rate_limited, "Too many changes to your identity. Wait a minute."},
    {"too_many_reports", rate_limited, "Too many reports from your IP address. Wait a few minutes."},
    {"too_many_new_tournaments", rate_limited, "Too many new tournaments from your IP address. Wait an hour."},
    {"too_many_tournament_changes", rate_limited, "You have made many changes just now. Wait a few seconds."},
    {"too_much_stored", rate_limited,
     "Your IP address has used up its share of storage for now. Games under way can finish. Try again later."},
    {"too_many_lasting_rooms", rate_limited,
     "Your IP address has opened many standing tables and games by days. Try again in a quarter of an hour."},
    {"chatting_too_fast", rate_limited, "You are chatting too fast. Wait a moment."},
    {"chat_slowed", rate_limited, "This room is crowded, so its chat is slowed. Wait a little between messages."},
    {"room_chat_too_busy", rate_limited,
     "This room is crowded, and many are speaking at once. Say it again in a moment."},
    {"chat_repeated", rate_limited, "You have just said that. Wait a little before you say it again."},
    {"too_many_links", rate_limited, "In their first hour, guests can send only a few links. Wait a minute."},

    // Identities.
    {"identity_required", not_allowed, R"(This connection can only watch. Connect again without "anonymous".)"},
    {"unknown_token", bad_token, "This server does not know that token. Say hello without one to be a new guest."},
    {"unknown_link_code", bad_token, "That code is wrong, used or expired. Ask your other device for a new one."},
    {"identity_deleted", bad_token, "This identity no longer exists. Connect as a new guest."},
    {"no_such_player", no_such_player, "Nobody has that id. Check it, or ask them for their link.", "player"},
    {"name_reserved", not_allowed, "That name stands for the operator or for deleted players. Choose another.", "name"},
    {"name_withheld", not_allowed, "The operator has recently removed that name. Choose another.", "name"},
    {"blocking_yourself", not_allowed, "You cannot block yourself.", "player"},
    {"too_many_devices", limit_reached, "This player is signed in on 500 devices. Sign the other devices out first."},
    {"too_many_blocked", limit_reached, "You have blocked 500 people. Unblock someone first."},
    {"too_many_muted", limit_reached, "You have muted 500 people. Mute the whole chat instead."},

    // Passkeys.
    {"passkeys_off", not_allowed, "Passkeys need a server with an https:// name. Use a code instead."},
    {"passkey_malformed", bad_request,
     "That is not a passkey's answer, or it has a kind of key that is not known here."},
    {"passkey_challenge_wrong", not_allowed, "That answer is too late, or was used already. Try the passkey again."},
    {"passkey_origin_wrong", not_allowed, "That answer was made for another site."},
    {"passkey_not_verified", bad_token, "That passkey's answer is not valid. Try it again, or use a code."},
    {"unknown_passkey", bad_token,
     "This server no longer knows that passkey: it was signed out, or its player was deleted."},

    // Web Push.
    {"push_off", not_allowed, "This server sends no push notifications."},
    {"push_endpoint_malformed", bad_request, R"(The field "endpoint" must be an https:// URL, as a browser gives it.)",
     "endpoint"},
    {"push_host_unknown", not_allowed, "This server does not send notifications through that push service.",
     "endpoint"},
    {"push_key_malformed", bad_request, R"(The field "p256dh" must be an uncompressed P-256 public key, in base64url.)",
     "p256dh"},
    {"push_secret_malformed", bad_request, R"(The field "auth" must be 16 bytes, in base64url.)", "auth"},

    // Opening a room.
    {"server_full_of_rooms", limit_reached, "This server has all the rooms it can hold. Try again later."},
    {"disk_nearly_full", limit_reached,
     "This server's disk is nearly full, so it takes nothing new. Games under way can finish. Try again later."},
    {"too_many_games", limit_reached, "You have too many unfinished games. Finish, resign or close one first."},
    {"clock_and_days", bad_request, "A game has a clock or days for each move, not both.", "days_per_move"},
    {"days_without_host", bad_request, "The host of a game by days must play in it.", "days_per_move"},
    {"standing_without_bot", bad_request, R"(A standing table needs a "bot", and "play": false.)", "standing"},
    {"rows_and_random_board", bad_request, "Give rows, or ask for random ones, not both.", "random_board"},
    {"challenge_without_seats", bad_request, "A challenge is for a game between you and them.", "opponent"},
    {"challenging_yourself", not_allowed, "You cannot challenge yourself.", "opponent"},
    {"no_such_opponent", no_such_player, "Nobody has that id. Check it, or ask them for their link.", "opponent"},
    {"challenges_blocked", not_allowed, "They do not take challenges from you.", "opponent"},
    {"too_many_challenges", limit_reached,
     "Five of your challenges to them have not been taken up. Wait a quarter of an hour."},
    {"table_with_options", bad_request, R"(A table sets the terms of its games. Give "table" with no other option.)",
     "table"},
    {"daily_with_options", bad_request, R"(The board of the day has fixed terms. Give "daily" with no other option.)",
     "daily"},
    {"no_such_table", no_such_room, "No open table has that code. Check it, or ask for a new link.", "table"},
    {"not_a_standing_table", not_allowed, "That room is not a standing table with a bot."},
    {"table_has_closed", not_allowed, "The table has closed, so there are no more games at it."},
    {"no_such_lesson", bad_request, R"(There is no such lesson. Ask for "lessons".)", "lesson"},

    // Entering a room.
    {"no_such_room", no_such_room, "No open room has that code. Check it, or ask for a new link.", "room"},
    {"room_full", room_full, "Both seats are taken. You can watch instead."},
    {"table_taken", room_full, "The seat is taken. You can watch, and join the waiting list."},
    {"seat_reserved", room_full, "The other seat is kept for someone. You can watch instead."},
    {"removed_from_room", not_allowed, "The host has removed you from this room. Find another."},
    {"neighbour_removed", not_allowed,
     "Someone at your IP address was just removed, so new guests from there must wait ten minutes."},
    {"too_many_spectators", limit_reached, "This room has as many spectators as it can hold. Try again later."},
    {"no_waiting_list", not_allowed, "Only a bot's table has a waiting list."},
    {"already_seated", not_allowed, "You have the seat. Join the waiting list once your game is over."},
    {"waiting_list_full", limit_reached, "A hundred people are waiting already. Try again later."},
    {"too_many_waiting_from_address", limit_reached,
     "The last places on this waiting list are kept for people at other IP addresses. Try again later."},
    {"not_in_room", not_seated, "This connection is not in that room. Join or watch it first."},
    {"only_watching", not_seated, "You are watching. Only players can do that."},

    // Playing.
    {"game_not_started", not_playing, "The game has not started. Wait for the other seat to be taken."},
    {"game_over", not_playing, "The game is over."},
    {"not_your_turn", not_your_turn, "It is not your turn. Wait for your opponent's move."},
    {"stale_move", stale_move, "The board has changed since. Look again, then move."},
    {"no_such_row", illegal_move, "There is no such row. This board has {rows}.", "row"},
    {"row_empty", illegal_move, "Row {row} is empty. Choose another.", "row"},
    {"takes_nothing", illegal_move, "Take at least one stick.", "take"},
    {"more_than_row", illegal_move, "Row {row} has only {left} left. Take fewer.", "take"},
    {"more_than_max_take", illegal_move, "This room allows at most {max_take} in one move.", "take"},
    {"no_claims_by_days", not_allowed, "In a game by days nobody need be here. It ends if a move is overdue."},
    {"opponent_present", too_early, "Your opponent is here. You can claim only once they have been gone a while."},
    {"too_early_to_claim", too_early, "Your opponent may yet come back. You can claim the win in {seconds} s."},
    {"too_early_to_abort", too_early, "Your opponent may yet come back. You can abort the game in {seconds} s."},
    {"no_clock", not_allowed, "This game has no clock."},
    {"no_extra_time_in_match", not_allowed, "Time cannot be given in a match."},
    {"clock_full", limit_reached, "A clock holds six hours at most."},
    {"hints_only_against_bot", not_allowed, "Hints are only for games against a bot."},
    {"no_evaluation_in_match", not_allowed, "Who stands to win is not shown during a match."},
    {"no_evaluation_for_players", not_allowed, "That is for spectators. You can analyse the game once it is over."},
    {"no_such_game", no_such_game,
     "No finished game has that code and number. Check them, or wait for the game to end."},
    {"match_not_over", too_early, "The match goes on, from the same board. Its games can be reviewed once it is over."},

    // Rematches and take-backs.
    {"rematch_too_early", too_early, "Ask for a rematch once the game is over."},
    {"room_closing", not_allowed, "The host has closed the room."},
    {"opponent_deleted", not_allowed, "Your opponent has deleted their identity."},
    {"no_rematch_in_match", not_allowed, "A match is two games, and no more."},
    {"no_rematch_while_others_wait", not_allowed,
     "Others are waiting, so each visitor plays one game. Join the waiting list for another."},
    {"nothing_to_take_back", too_early, "You have no move to take back."},
    {"no_takeback_in_match", not_allowed, "There are no take-backs in a match."},
    {"no_takeback_in_lesson", not_allowed, "There are no take-backs in a lesson. Try it again."},
    {"no_takeback_in_daily", not_allowed, "There are no take-backs on the board of the day. Try it again."},
    {"no_takeback_while_others_wait", not_allowed, "There are no take-backs while others are waiting."},
    {"too_many_offers", limit_reached, "You have asked three times. Now only your opponent can offer it."},
    {"nothing_offered", not_seated, "Nothing here is offered to you. Only players can decline."},

    // Hosting and chat.
    {"not_a_player_id", bad_request, R"(The field "player" must be the id of a person.)", "player"},
    {"only_host_removes", not_allowed, "Only the host can remove someone, and not themselves."},
    {"removing_yourself", not_allowed, "Only the host can remove someone, and not themselves."},
    {"removing_opponent", not_allowed, "Your opponent cannot be removed during a game. Finish or resign it first."},
    {"too_many_removed", limit_reached, "Too many people have been removed from this room. Host a new one."},
    {"only_host_closes", not_allowed, "Only the host can close a room."},
    {"between_games", too_early, "This match is between its two games. Try again in two seconds."},
    {"only_host_sets_chat", not_allowed, "Only the host can turn chat off or on."},
    {"chat_off_on_server", not_allowed, "Chat is turned off on this server."},
    {"chat_off_in_room", not_allowed, "The host has turned chat off here."},
    {"chat_off_in_tournament", not_allowed, "The organiser has turned chat off in this tournament."},

    // Tournaments.
    {"no_such_tournament", no_such_tournament, "No tournament has that code. Check it, or ask for its link.",
     "tournament"},
    {"arena_length", bad_request, R"(An arena needs "minutes", and has no "rounds".)"},
    {"swiss_length", bad_request, R"(A Swiss needs "rounds", and has no "minutes".)"},
    {"server_full_of_tournaments", limit_reached, "This server has all the tournaments it can hold. Try again later."},
    {"too_many_tournaments", limit_reached, "You have five unfinished tournaments. Stop one first."},
    {"only_organiser", not_allowed, "Only the organiser can do that."},
    {"removed_from_tournament", not_allowed, "The organiser has removed you from this tournament."},
    {"too_late_to_enter", not_allowed, "This tournament is over. You can still see its standings."},
    {"tournament_over", not_allowed, "This tournament is over."},
    {"results_final", not_allowed, "This tournament is over, and its results cannot be changed."},
    {"no_programs", not_allowed, "This tournament is not open to programs."},
    {"tournament_full", limit_reached, "This tournament is full: it has room for 2,000."},
    {"not_entered", not_allowed, "You have not entered this tournament."},
    {"no_such_entrant", no_such_player, "Nobody with that id has entered.", "player"},
    {"too_few_entrants", too_early, "A Swiss needs two entrants to start."},
    {"nothing_to_edit", bad_request, R"(Say what to change, such as "title" or "rounds".)"},
    {"terms_fixed", not_allowed, "This tournament has started, so only its title and its chat can be changed."},
    {"title_set_by_operator", not_allowed, "The operator has set this tournament's title, so you cannot change it."},
    {"names_set_by_operator", not_allowed, "The operator has renamed an entrant here, so you cannot rename any."},
    {"hidden_by_operator", not_allowed, "The operator has hidden this tournament, so you cannot make it public."},
    {"clock_and_no_clock", bad_request, R"(Give "clock" or "no_clock", not both.)", "no_clock"},
    {"rated_without_clock", bad_request, "A rated tournament needs a clock.", "no_clock"},
    {"rows_and_board_size", bad_request, R"(Give "rules.rows" or "board_size", not both.)", "board_size"},
    {"scheduled_and_unscheduled", bad_request, R"(Give "starts_in_ms" or "unscheduled", not both.)", "unscheduled"},
    {"start_too_late", bad_request, "A tournament must start within seven days of being opened.", "starts_in_ms"},
    {"programs_have_entered", not_allowed, "A program has entered. Remove it before you close the tournament to them."},
    {"no_such_pairing", not_allowed, "That match is over, or is not one of this tournament's.", "room"},
    {"loser_not_in_pairing", bad_request, "That player is not in that match.", "loser"},
    {"own_rated_pairing", not_allowed, "You cannot end your own match in a rated tournament. Finish or resign it."},
    {"too_many_games_to_export", limit_reached,
     "This tournament has too many games for one file. Export them with: marienbad tournament games CODE --csv"},

    // Moderation. A `unit` is "min", "h" or "days".
    {"operator_only", not_allowed, "That is for the operator, who must give the key first."},
    {"wrong_operator_key", not_allowed, "That is not the operator's key.", "key"},
    {"no_operator_key", not_allowed, "This server has no operator's key.", "key"},
    {"player_gone", no_such_player, "Nobody has that id. It is mistyped, or that identity has been deleted.", "player"},
    {"too_many_open_reports", limit_reached,
     "Too many reports from your IP address are waiting for the operator. Block them, and try again later."},
    {"address_without_ban", bad_request, "Only a ban can cover an IP address.", "address_for_ms"},
    {"address_unknown", not_allowed, "They are offline, and no IP address is kept. Ban them without it.",
     "address_for_ms"},
    {"address_barred", not_allowed,
     "The operator has barred new guests from your IP address for a while. Players who were here before can go on."},
    {"refused_word", not_allowed, "That has a word which this server refuses. Put it another way."},
    {"muted", not_allowed, "The operator has muted you: {why}"},
    {"muted_for", not_allowed, "The operator has muted you for {count} {unit}: {why}"},
    {"name_locked", not_allowed, "The operator has changed your name and locked it: {why}"},
    {"name_locked_for", not_allowed, "The operator has changed your name and locked it for {count} {unit}: {why}"},
    {"banned", not_allowed, "The operator has banned you: {why}"},
    {"banned_for", not_allowed, "The operator has banned you for {count} {unit}: {why}"},
});

}  // namespace catalogue

/// The text of the `notice` that follows a pardon. A sanction's notice uses the message of the matching error instead.
inline constexpr std::string_view pardon_notice = "The operator has lifted your sanctions.";

/// Where the first `{name}` of a sentence starts, or npos. The braces of a JSON example do not count.
[[nodiscard]] constexpr std::size_t find_placeholder(std::string_view sentence, std::size_t from = 0) {
    for (std::size_t at = from; at + 1 < sentence.size(); ++at) {
        if (sentence[at] == '{' && sentence[at + 1] != '"') {
            return at;
        }
    }
    return std::string_view::npos;
}

/// An entry of the catalogue, looked up at compile time. Its sentence must have exactly `Count` placeholders.
template <std::size_t Count>
struct Reason {
    consteval Reason(const char* name) : entry(std::ranges::find(catalogue::refusals, name, &Refusal::reason)) {
        std::size_t found = 0;
        for (std::size_t at = 0; (at = find_placeholder(entry->sentence, at)) != std::string_view::npos; ++at) {
            ++found;
        }
        if (found != Count) {
            throw "the sentence quotes another number of values";
        }
    }

    Reason() = default;

    const Refusal* entry = nullptr;
};

[[nodiscard]] Error make_error(const Refusal& entry, std::initializer_list<QuotedValue> values);

/// Builds the Error for `reason`. The values fill the placeholders of its sentence from left to right.
template <class... Values>
[[nodiscard]] Error refusal(Reason<sizeof...(Values)> reason, const Values&... values) {
    return make_error(*reason.entry, {values...});
}

}  // namespace marienbad::protocol
