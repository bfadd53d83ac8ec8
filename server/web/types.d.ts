// Short names for the types in build/protocol.d.ts, which scripts/lint generates, and the page's own types.
// Both files are only for tsc, and neither is served.

/**
 * Draws a page into `view`. `signal` aborts when the user leaves the page. `parts` are what the route's pattern
 * captured.
 */
type Page = (view: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>;

/** The key of an entry in the catalogues. */
type TextKey = keyof typeof import("./languages/en.json");
/** Both are lists with spaces between their items. bundle.cmake defines them. */
declare const LANGUAGE_CODES: string, CATALOGUE_KEYS: string;

type Reply<Type extends keyof Requests> = Messages[ReplyTypes[Type]];
type Message = { [Type in keyof Messages]: Messages[Type] & { type: Type; id?: number } }[keyof Messages];
/** Why this tab has become a different player. The catalogues have a sentence for each cause. */
type IdentityChange = "signed_out" | "forgotten" | "deleted" | "chosen" | "followed";
/**
 * A message from the server, or an event of the connection. `again` means that it has reconnected as the same player,
 * or has just made its first identity. `became` means that it is now a different player.
 */
type ServerEvent =
  | Message
  | { type: "offline"; why: string }
  | { type: "connected"; again: boolean; renamed: boolean }
  | { type: "refused"; why: string; banned: boolean }
  | { type: "became"; why: IdentityChange; redraw: boolean };

/** What the widgets of a room draw from. `seat` is the user's, or null for a spectator. */
type RoomSnapshot = {
  state: State;
  presence?: Presence;
  moves: Move[];
  seat: number | null;
  isHost: boolean;
  challenged?: Person;
};

/** An item of the inbox. `due` is when its `in_ms` runs out, by `performance.now()`, or Infinity. */
type InboxItem = Messages["inbox"]["items"][number] & { due: number };

type Joined = Messages["joined"];
type State = Messages["state"];
type Presence = Messages["presence"];
type Advice = Messages["hint"];
type Analysis = Messages["analysis"];
type Mistake = Messages["evaluation"]["mistakes"][number];
type Replay = Messages["replay"];
type Daily = Messages["daily"];
type Person = Messages["chat"]["from"];
/** A person, a program or a bot. */
type Named = Person & { bot?: NonNullable<Players[number]>["bot"] };
type ChatMessage = Joined["chat"][number];
type Notice = Messages["notice"];
type Standings = Messages["standings"];
type Placing = Standings["players"][number];
/** Standings with all the rows that the page has fetched. `readAt` is when they arrived, by `performance.now()`. */
type LiveStandings = Standings & { readAt: number };
type ListedGame = Messages["tournament_games"]["games"][number];
type TournamentSummary = Messages["tournaments"]["tournaments"][number];
type Players = State["players"];
type Rules = State["rules"];
type Result = Analysis["result"];
type Move = Joined["moves"][number];
type MatchResult = NonNullable<Analysis["match"]>;
type RoomSummary = Messages["rooms"]["rooms"][number];
type GameSummary = Messages["history"]["games"][number];
