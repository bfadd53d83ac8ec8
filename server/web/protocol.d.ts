// Generated: build/bin/describe-protocol > server/web/protocol.d.ts

interface Requests {
  hello: {
    protocol: number;
    name?: string | null;
    token?: string | null;
    link?: string | null;
    program?: boolean;
  };
  ping: {
  };
  list: {
    after?: string | null;
    status?: "waiting" | "playing" | "finished" | null;
  };
  create: {
    rules?: { rows?: Array<number>; last?: "loses" | "wins"; max_take?: number | null; };
    public?: boolean;
    bot?: "easy" | "medium" | "hard" | "perfect" | null;
    first?: 0 | 1 | "random";
    clock?: { initial_ms: number; increment_ms?: number; } | null;
    play?: boolean;
    first_to?: number | null;
    days_per_move?: number | null;
    opponent?: string | null;
    title?: string | null;
    standing?: boolean;
    random_board?: boolean;
  };
  join: {
    room: string;
  };
  watch: {
    room: string;
    away?: boolean;
  };
  leave: {
    room: string;
  };
  move: {
    room: string;
    row: number;
    take: number;
    game?: number | null;
    ply?: number | null;
    undone?: number;
  };
  resign: {
    room: string;
  };
  claim: {
    room: string;
  };
  rematch: {
    room: string;
  };
  say: {
    room: string;
    text: string;
  };
  mute: {
    room: string;
    muted?: boolean;
    player?: string | null;
  };
  remove: {
    room: string;
    player: string;
  };
  hint: {
    room: string;
  };
  queue: {
    rated?: boolean;
  };
  unqueue: {
  };
  history: {
    after?: string | null;
  };
  analysis: {
    room: string;
    game: number;
  };
  profile: {
  };
  leaderboard: {
  };
  lessons: {
  };
  learn: {
    lesson: string;
  };
  link: {
  };
  rename: {
    name: string;
  };
  sign_out_others: {
  };
  delete_identity: {
  };
  takeback: {
    room: string;
  };
  decline: {
    room: string;
  };
  give_time: {
    room: string;
  };
  close: {
    room: string;
    reason?: string | null;
  };
  games: {
  };
  player: {
    player: string;
  };
  block: {
    player: string;
    blocked?: boolean;
  };
  line: {
    room: string;
  };
  unline: {
    room: string;
  };
  who: {
    room: string;
    after?: string | null;
  };
  allow_chat: {
    room: string;
    on?: boolean;
  };
  evaluate: {
    room: string;
  };
  lobby: {
    on?: boolean;
  };
  tv: {
    on?: boolean;
  };
  programs: {
    after?: string | null;
  };
  open_tournament: {
    title: string;
    system: "arena" | "swiss";
    minutes?: number | null;
    rounds?: number | null;
    clock?: { initial_ms: number; increment_ms?: number; } | null;
    public?: boolean;
    rated?: boolean;
    programs?: boolean;
    starts_in_ms?: number | null;
    break_ms?: number;
  };
  follow: {
    tournament: string;
    on?: boolean;
    play?: boolean;
  };
  enter: {
    tournament: string;
  };
  withdraw: {
    tournament: string;
  };
  start: {
    tournament: string;
    reason?: string | null;
  };
  stop: {
    tournament: string;
    reason?: string | null;
  };
  remove_entrant: {
    tournament: string;
    player: string;
    reason?: string | null;
  };
  standings: {
    tournament: string;
    after?: string | null;
  };
  tournaments: {
  };
  operate: {
    key: string;
  };
  report: {
    player: string;
    reason: string;
    room?: string | null;
  };
  online: {
    after?: string | null;
    search?: string | null;
  };
  find_players: {
    search?: string | null;
  };
  open_rooms: {
    after?: string | null;
  };
  reports: {
    after?: string | null;
  };
  actions: {
    after?: string | null;
  };
  sanction: {
    player: string;
    kind: "mute" | "rename" | "ban";
    reason: string;
    for_ms?: number | null;
    address_for_ms?: number | null;
  };
  pardon: {
    player: string;
    reason?: string | null;
  };
  announce: {
    text?: string | null;
  };
  dismiss_report: {
    report: number;
    reason?: string | null;
  };
  edit_tournament: {
    tournament: string;
    title?: string | null;
    public?: boolean | null;
    reason?: string | null;
  };
  new_token: {
  };
}

interface Messages {
  ok: {
    chat_attached?: number;
  };
  pong: {
  };
  error: {
    code: "bad_json" | "unknown_type" | "unsupported_protocol" | "bad_request" | "hello_required" | "bad_token" | "no_such_room" | "no_such_game" | "no_such_player" | "no_such_tournament" | "room_full" | "not_seated" | "stale_move" | "not_playing" | "not_your_turn" | "illegal_move" | "too_early" | "not_allowed" | "rate_limited" | "limit_reached" | "unavailable";
    message: string;
    field?: string;
    reason: string;
    values?: Record<string, number | string>;
  };
  welcome: {
    protocol: number;
    player: { id: string; name: string; program?: boolean; };
    token: string;
    rooms: Array<string>;
    public_url?: string;
    lan_url?: string;
    requests_per_second?: number;
  };
  rooms: {
    rooms: Array<{ room: string; status: "waiting" | "playing" | "finished"; players: Array<{ id: string; name: string; bot: "easy" | "medium" | "hard" | "perfect" | null; program?: boolean; } | null>; spectators: number; rules: { rows: Array<number>; last: "loses" | "wins"; max_take: number | null; }; cursor?: string; clock?: { initial_ms: number; increment_ms: number; } | null; days_per_move?: number; first_to?: number; score: Array<number>; title?: string; host_id?: string; rated?: boolean; table?: boolean; line?: number; rows?: Array<number>; }>;
    next: string | null;
  };
  joined: {
    room: string;
    seat: number | null;
    moves: Array<{ seat: number; row: number; take: number; }>;
    host?: boolean;
    chat: Array<{ from: { id: string; name: string; program?: boolean; }; text: string; seat: number | null; aside?: boolean; }>;
    tournament?: string;
  };
  hint: {
    room: string;
    winning: boolean;
    leave?: Array<number> | null;
    move?: { row: number; take: number; } | null;
    stall?: { row: number; take: number; } | null;
  };
  history: {
    games: Array<{ room: string; game: number; seat: number; players: Array<{ id: string; name: string; bot: "easy" | "medium" | "hard" | "perfect" | null; program?: boolean; } | null>; result: { winner: number | null; reason: "last_item" | "resigned" | "timeout" | "abandoned" | "aborted"; }; rated: boolean; finished_at_ms: number; match?: { winner: number | null; score: Array<number>; ratings: Array<{ before: number; after: number; } | null>; unrated?: "same_opponent" | "program" | null; } | null; tournament?: string; }>;
    next: string | null;
  };
  analysis: {
    room: string;
    game: number;
    rules: { rows: Array<number>; last: "loses" | "wins"; max_take: number | null; };
    players: Array<{ id: string; name: string; bot: "easy" | "medium" | "hard" | "perfect" | null; program?: boolean; } | null>;
    result: { winner: number | null; reason: "last_item" | "resigned" | "timeout" | "abandoned" | "aborted"; };
    moves: Array<{ seat: number; row: number; take: number; mistake: boolean; favoured: number; better: { row: number; take: number; } | null; }>;
    match?: { winner: number | null; score: Array<number>; ratings: Array<{ before: number; after: number; } | null>; unrated?: "same_opponent" | "program" | null; } | null;
  };
  profile: {
    player: { id: string; name: string; program?: boolean; rating: number; deviation: number; matches: number; };
    wins: number;
    losses: number;
    unfinished: Array<{ room: string; status: "waiting" | "playing" | "finished"; players: Array<{ id: string; name: string; bot: "easy" | "medium" | "hard" | "perfect" | null; program?: boolean; } | null>; spectators: number; rules: { rows: Array<number>; last: "loses" | "wins"; max_take: number | null; }; cursor?: string; clock?: { initial_ms: number; increment_ms: number; } | null; days_per_move?: number; first_to?: number; score: Array<number>; title?: string; host_id?: string; rated?: boolean; table?: boolean; line?: number; rows?: Array<number>; turn: number | null; created_at_ms: number; your_turn: boolean; host: boolean; due_at_ms?: number; lesson?: string; }>;
    hosting: Array<{ room: string; status: "waiting" | "playing" | "finished"; players: Array<{ id: string; name: string; bot: "easy" | "medium" | "hard" | "perfect" | null; program?: boolean; } | null>; spectators: number; rules: { rows: Array<number>; last: "loses" | "wins"; max_take: number | null; }; cursor?: string; clock?: { initial_ms: number; increment_ms: number; } | null; days_per_move?: number; first_to?: number; score: Array<number>; title?: string; host_id?: string; rated?: boolean; table?: boolean; line?: number; rows?: Array<number>; turn: number | null; created_at_ms: number; your_turn: boolean; host: boolean; due_at_ms?: number; lesson?: string; }>;
    matches_to_list: number;
    opponents_to_list?: number;
    blocked: Array<{ id: string; name: string; program?: boolean; }>;
    other_tokens?: number;
  };
  leaderboard: {
    players: Array<{ id: string; name: string; program?: boolean; rating: number; deviation: number; matches: number; }>;
  };
  lessons: {
    lessons: Array<{ id: string; title: string; text: string; rows: Array<number>; optional: boolean; done: boolean; }>;
  };
  link: {
    code: string;
    expires_in_ms: number;
  };
  state: {
    room: string;
    version: number;
    status: "waiting" | "playing" | "finished";
    rules: { rows: Array<number>; last: "loses" | "wins"; max_take: number | null; };
    players: Array<{ id: string; name: string; bot: "easy" | "medium" | "hard" | "perfect" | null; program?: boolean; } | null>;
    game: number;
    ply: number;
    rows: Array<number>;
    turn: number | null;
    last_move: { seat: number; row: number; take: number; } | null;
    clock: { initial_ms: number; increment_ms: number; remaining_ms: Array<number>; paused_ms?: number; } | null;
    score: Array<number>;
    result: { winner: number | null; reason: "last_item" | "resigned" | "timeout" | "abandoned" | "aborted"; } | null;
    rematch: Array<boolean>;
    rated?: boolean;
    lesson?: string;
    match?: { status: "playing" | "finished" | "called_off"; winner: number | null; forfeited?: boolean; } | null;
    can_rematch?: boolean;
    can_take_back?: boolean;
    takeback?: Array<boolean> | null;
    undone?: number;
    first_to?: number;
    series_winner?: number | null;
    series_goes_on?: boolean;
    days_per_move?: number;
    due_in_ms?: number | null;
    opponent?: string;
    title?: string;
    standing?: boolean;
    chat_off?: boolean;
    table?: { games: number; wins: number; streak: number; last_winner?: string; } | null;
    tournament?: string;
  };
  presence: {
    room: string;
    online: Array<boolean>;
    spectators: number;
    claim_in_ms?: Array<number | null> | null;
    lag_ms?: Array<number | null> | null;
    line: number;
    left?: Array<boolean> | null;
    claim_aborts?: Array<boolean> | null;
    slow_chat_ms?: number;
  };
  clock: {
    room: string;
    clock: { initial_ms: number; increment_ms: number; remaining_ms: Array<number>; paused_ms?: number; };
  };
  chat: {
    room: string;
    from: { id: string; name: string; program?: boolean; };
    text: string;
    seat: number | null;
    aside?: boolean;
  };
  closed: {
    room: string;
    reason: "idle" | "host_left" | "removed" | "declined";
  };
  notice: {
    kind: "started" | "your_turn" | "challenge" | "declined" | "withdrawn" | "announcement" | "sanction";
    room?: string;
    from?: { id: string; name: string; program?: boolean; } | null;
    tournament?: string;
    text?: string;
    sanction?: { kind: "mute" | "rename" | "ban"; reason: string; until_ms?: number; } | null;
    at_ms?: number;
  };
  games: {
    rooms: Array<{ room: string; status: "waiting" | "playing" | "finished"; players: Array<{ id: string; name: string; bot: "easy" | "medium" | "hard" | "perfect" | null; program?: boolean; } | null>; spectators: number; rules: { rows: Array<number>; last: "loses" | "wins"; max_take: number | null; }; cursor?: string; clock?: { initial_ms: number; increment_ms: number; } | null; days_per_move?: number; first_to?: number; score: Array<number>; title?: string; host_id?: string; rated?: boolean; table?: boolean; line?: number; rows?: Array<number>; turn: number | null; created_at_ms: number; your_turn: boolean; host: boolean; due_at_ms?: number; lesson?: string; }>;
    challenges: Array<{ room: string; status: "waiting" | "playing" | "finished"; players: Array<{ id: string; name: string; bot: "easy" | "medium" | "hard" | "perfect" | null; program?: boolean; } | null>; spectators: number; rules: { rows: Array<number>; last: "loses" | "wins"; max_take: number | null; }; cursor?: string; clock?: { initial_ms: number; increment_ms: number; } | null; days_per_move?: number; first_to?: number; score: Array<number>; title?: string; host_id?: string; rated?: boolean; table?: boolean; line?: number; rows?: Array<number>; turn: number | null; created_at_ms: number; your_turn: boolean; host: boolean; due_at_ms?: number; lesson?: string; }>;
  };
  player: {
    player: { id: string; name: string; program?: boolean; rating: number; deviation: number; matches: number; };
    online: boolean;
    record: { wins: number; losses: number; };
    blocked?: boolean;
  };
  asides: {
    room: string;
    chat: Array<{ from: { id: string; name: string; program?: boolean; }; text: string; seat: number | null; aside?: boolean; }>;
  };
  line: {
    room: string;
    position: number | null;
  };
  who: {
    room: string;
    people: Array<{ id: string; name: string; program?: boolean; seat: number | null; position?: number; }>;
    total: number;
    next: string | null;
  };
  evaluation: {
    room: string;
    version: number;
    favoured: Array<number>;
  };
  programs: {
    players: Array<{ id: string; name: string; program?: boolean; rating: number; deviation: number; matches: number; }>;
    next: string | null;
  };
  featured: {
    game: { room: string; status: "waiting" | "playing" | "finished"; players: Array<{ id: string; name: string; bot: "easy" | "medium" | "hard" | "perfect" | null; program?: boolean; } | null>; spectators: number; rules: { rows: Array<number>; last: "loses" | "wins"; max_take: number | null; }; cursor?: string; clock?: { initial_ms: number; increment_ms: number; } | null; days_per_move?: number; first_to?: number; score: Array<number>; title?: string; host_id?: string; rated?: boolean; table?: boolean; line?: number; rows?: Array<number>; } | null;
  };
  standings: {
    tournament: string;
    title: string;
    system: "arena" | "swiss";
    status: "waiting" | "running" | "finished";
    minutes?: number;
    rounds?: number;
    clock: { initial_ms: number; increment_ms: number; };
    public: boolean;
    rated: boolean;
    programs: boolean;
    organiser: string;
    total: number;
    round?: number;
    starts_in_ms?: number | null;
    ends_in_ms?: number | null;
    players: Array<{ id: string; name: string; program?: boolean; rank: number; points: number; played: number; byes: number; withdrawn: boolean; opponents_points: number; time_used_ms: number; room?: string; }>;
    next: string | null;
    you?: { id: string; name: string; program?: boolean; rank: number; points: number; played: number; byes: number; withdrawn: boolean; opponents_points: number; time_used_ms: number; room?: string; } | null;
  };
  tournaments: {
    tournaments: Array<{ tournament: string; title: string; system: "arena" | "swiss"; status: "waiting" | "running" | "finished"; minutes?: number; rounds?: number; clock: { initial_ms: number; increment_ms: number; }; public: boolean; rated: boolean; programs: boolean; organiser: string; total: number; }>;
  };
  online: {
    players: Array<{ id: string; name: string; program?: boolean; address: string; rooms: Array<string>; other_addresses?: Array<string>; }>;
    total: number;
    next: string | null;
  };
  players: {
    players: Array<{ id: string; name: string; program?: boolean; sanctions: Array<{ kind: "mute" | "rename" | "ban"; reason: string; until_ms?: number; }>; former_name?: string; }>;
  };
  open_rooms: {
    rooms: Array<{ room: string; status: "waiting" | "playing" | "finished"; players: Array<{ id: string; name: string; bot: "easy" | "medium" | "hard" | "perfect" | null; program?: boolean; } | null>; spectators: number; rules: { rows: Array<number>; last: "loses" | "wins"; max_take: number | null; }; cursor?: string; clock?: { initial_ms: number; increment_ms: number; } | null; days_per_move?: number; first_to?: number; score: Array<number>; title?: string; host_id?: string; rated?: boolean; table?: boolean; line?: number; rows?: Array<number>; }>;
    tournaments: Array<{ tournament: string; title: string; system: "arena" | "swiss"; status: "waiting" | "running" | "finished"; minutes?: number; rounds?: number; clock: { initial_ms: number; increment_ms: number; }; public: boolean; rated: boolean; programs: boolean; organiser: string; total: number; }>;
    next: string | null;
  };
  reports: {
    reports: Array<{ id: number; at_ms: number; from: { id: string; name: string; program?: boolean; }; player: { id: string; name: string; program?: boolean; }; reason: string; room: string | null; chat: Array<{ from: { id: string; name: string; program?: boolean; }; text: string; seat: number | null; aside?: boolean; }>; player_deleted?: boolean; }>;
    next: string | null;
  };
  actions: {
    actions: Array<{ at_ms: number; what: string; whom: string; why: string; }>;
    next: string | null;
  };
  identity_deleted: {
  };
  token: {
    token: string;
  };
}

interface ReplyTypes {
  hello: "welcome";
  ping: "pong";
  list: "rooms";
  create: "joined";
  join: "joined";
  watch: "joined";
  leave: "ok";
  move: "ok";
  resign: "ok";
  claim: "ok";
  rematch: "ok";
  say: "ok";
  mute: "ok";
  remove: "ok";
  hint: "hint";
  queue: "ok";
  unqueue: "ok";
  history: "history";
  analysis: "analysis";
  profile: "profile";
  leaderboard: "leaderboard";
  lessons: "lessons";
  learn: "joined";
  link: "link";
  rename: "ok";
  sign_out_others: "ok";
  delete_identity: "ok";
  takeback: "ok";
  decline: "ok";
  give_time: "ok";
  close: "ok";
  games: "games";
  player: "player";
  block: "ok";
  line: "line";
  unline: "ok";
  who: "who";
  allow_chat: "ok";
  evaluate: "evaluation";
  lobby: "rooms";
  tv: "ok";
  programs: "programs";
  open_tournament: "standings";
  follow: "standings";
  enter: "ok";
  withdraw: "ok";
  start: "ok";
  stop: "ok";
  remove_entrant: "ok";
  standings: "standings";
  tournaments: "tournaments";
  operate: "ok";
  report: "ok";
  online: "online";
  find_players: "players";
  open_rooms: "open_rooms";
  reports: "reports";
  actions: "actions";
  sanction: "ok";
  pardon: "ok";
  announce: "ok";
  dismiss_report: "ok";
  edit_tournament: "ok";
  new_token: "token";
}

type Unrepeatable = | "hello" | "create" | "resign" | "say" | "learn" | "delete_identity" | "takeback" | "decline" | "give_time" | "open_tournament";

type Privileged = | "online" | "find_players" | "open_rooms" | "reports" | "actions" | "sanction" | "pardon" | "announce" | "dismiss_report" | "edit_tournament";
