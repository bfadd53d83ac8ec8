// The protocol's messages as far as the page uses them. For tsc only: this file is not served.

/** Draws a page into `view`. `signal` aborts when the user goes elsewhere. */
type Page = (view: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>;

type Person = { id: string; name: string };
type Players = ((Person & { bot: string | null }) | null)[];
type Rules = { rows: number[]; last: "loses" | "wins"; max_take: number | null };
type Take = { row: number; take: number };
type Move = Take & { seat: number };
type Result = { winner: number | null; reason: string };
type Status = "waiting" | "playing" | "finished";
type Clock = { remaining_ms: number[]; paused_ms?: number };
type Standing = Person & { rating: number; deviation: number; matches: number };
type RoomSummary = { room: string; status: Status; players: Players; spectators: number; rules: Rules };
type GameSummary = {
  room: string;
  game: number;
  seat: number;
  players: Players;
  result: Result;
  rated: boolean;
  finished_at_ms: number;
};
type Lesson = { id: string; title: string; text: string; rows: number[]; optional: boolean; done: boolean };
type Advice = { winning: boolean; leave?: number[]; move?: Take };
type Analysis = {
  room: string;
  game: number;
  rules: Rules;
  players: Players;
  result: Result;
  moves: (Move & { mistake: boolean; favoured: number; better: Take | null })[];
};

type Joined = { type: "joined"; id?: number; room: string; seat: number | null; moves: Move[]; host?: boolean };
type State = {
  type: "state";
  room: string;
  version: number;
  status: Status;
  rules: Rules;
  players: Players;
  game: number;
  ply: number;
  rows: number[];
  turn: number | null;
  last_move: Move | null;
  clock: Clock | null;
  score: number[];
  result: Result | null;
  rematch: boolean[];
  rated?: boolean;
  lesson?: string;
};
type Presence = {
  type: "presence";
  room: string;
  online: boolean[];
  spectators: number;
  claim_in_ms?: (number | null)[];
};
type ChatLine = { type: "chat"; room: string; from: Person; text: string };
type RoomEvent =
  | Joined
  | State
  | Presence
  | ChatLine
  | { type: "clock"; room: string; clock: Clock }
  | { type: "closed"; room: string; reason: "host_left" | "idle" | "removed" };
type ServerEvent = RoomEvent | { type: "resumed" };

type Replies = Record<"create" | "join" | "watch" | "learn", Joined> &
  Record<
    | "leave"
    | "move"
    | "resign"
    | "claim"
    | "rematch"
    | "say"
    | "mute"
    | "remove"
    | "queue"
    | "unqueue"
    | "rename"
    | "sign_out_others"
    | "delete_identity",
    object
  > & {
    hello: { player: Person; token: string; public_url?: string; lan_url?: string };
    list: { rooms: RoomSummary[] };
    hint: Advice;
    history: { games: GameSummary[]; next: string | null };
    analysis: Analysis;
    profile: { player: Standing; wins: number; losses: number; unfinished: RoomSummary[] };
    leaderboard: { players: Standing[] };
    lessons: { lessons: Lesson[] };
    link: { code: string; expires_in_ms: number };
  };
