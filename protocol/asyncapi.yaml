asyncapi: 3.0.0
info:
  title: Marienbad
  version: "1"
  description: >-
    One JSON object a text frame, with a `type`. README.md in this folder gives the rules that a schema cannot.
    Requests refuse fields that are not listed. Clients must ignore fields and types that they do not know.
  license: { name: MIT }
defaultContentType: application/json
servers:
  local: { host: "localhost:1357", protocol: ws }
channels:
  socket:
    address: /ws
    messages:
      helloRequest:
        summary: "Opens a session: as a new guest, by token, by a link code, or with no identity."
        payload:
          type: object
          required: [type, protocol]
          additionalProperties: false
          properties:
            type: { const: hello }
            id: { $ref: "#/components/schemas/Id" }
            protocol: { const: 1 }
            name: { type: [string, "null"] }
            token: { type: [string, "null"] }
            link: { type: [string, "null"] }
            program: { type: [boolean, "null"] }
            anonymous: { type: [boolean, "null"] }
      pingRequest:
        summary: "Answered with pong, even before hello."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: ping }
            id: { $ref: "#/components/schemas/Id" }
      listRequest:
        summary: "A page of the public rooms, newest first."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: list }
            id: { $ref: "#/components/schemas/Id" }
            after: { type: [string, "null"] }
            status: { oneOf: [{ $ref: "#/components/schemas/Status" }, { type: "null" }] }
      createRequest:
        summary: "Opens a room."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: create }
            id: { $ref: "#/components/schemas/Id" }
            rules:
              type: [object, "null"]
              additionalProperties: false
              properties:
                rows:
                  type: [array, "null"]
                  items: { type: integer, minimum: 1, maximum: 99 }
                  minItems: 1
                  maxItems: 12
                last: { oneOf: [{ enum: [loses, wins] }, { type: "null" }] }
                max_take: { type: [integer, "null"], minimum: 1, maximum: 99 }
            public: { type: [boolean, "null"] }
            bot: { oneOf: [{ $ref: "#/components/schemas/BotLevel" }, { type: "null" }] }
            first: { oneOf: [{ enum: [0, 1, random] }, { type: "null" }] }
            clock:
              type: [object, "null"]
              required: [initial_ms]
              additionalProperties: false
              properties:
                initial_ms: { type: integer, minimum: 1000, maximum: 10800000 }
                increment_ms: { type: [integer, "null"], minimum: 0, maximum: 180000 }
            play: { type: [boolean, "null"] }
            first_to: { type: [integer, "null"], minimum: 1, maximum: 99 }
            days_per_move: { type: [integer, "null"], minimum: 1, maximum: 14 }
            opponent: { type: [string, "null"] }
            title: { type: [string, "null"] }
            standing: { type: [boolean, "null"] }
            random_board: { type: [boolean, "null"] }
            table: { type: [string, "null"] }
            daily: { type: [boolean, "null"] }
      joinRequest:
        summary: "Takes the lowest free seat, or returns to one's own."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: join }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      watchRequest:
        summary: "Enters a room without taking a free seat."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: watch }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
            away: { type: [boolean, "null"] }
      leaveRequest:
        summary: "Stops this connection's updates."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: leave }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      moveRequest:
        summary: "Takes from one row. With game and ply it is safe to send again."
        payload:
          type: object
          required: [type, room, row, take]
          additionalProperties: false
          properties:
            type: { const: move }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
            row: { type: integer }
            take: { type: integer }
            game: { type: [integer, "null"] }
            ply: { type: [integer, "null"] }
            undone: { type: [integer, "null"] }
      resignRequest:
        summary: "Gives up the game."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: resign }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      claimRequest:
        summary: "Wins against an opponent who has gone."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: claim }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      rematchRequest:
        summary: "Asks for the next game."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: rematch }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      sayRequest:
        summary: "Chats, in 1 to 300 characters."
        payload:
          type: object
          required: [type, room, text]
          additionalProperties: false
          properties:
            type: { const: say }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
            text: { type: string }
      muteRequest:
        summary: "Stops or resumes others' chat."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: mute }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
            muted: { type: [boolean, "null"] }
            player: { type: [string, "null"] }
      removeRequest:
        summary: "The host sends someone out."
        payload:
          type: object
          required: [type, room, player]
          additionalProperties: false
          properties:
            type: { const: remove }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
            player: { type: string }
      hintRequest:
        summary: "Says more each time that it is asked in one position."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: hint }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      queueRequest:
        summary: "Waits for an opponent."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: queue }
            id: { $ref: "#/components/schemas/Id" }
            rated: { type: [boolean, "null"] }
      unqueueRequest:
        summary: "Stops waiting."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: unqueue }
            id: { $ref: "#/components/schemas/Id" }
      historyRequest:
        summary: "A page of one's own games, newest first."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: history }
            id: { $ref: "#/components/schemas/Id" }
            after: { type: [string, "null"] }
      analysisRequest:
        summary: "A finished game, move by move."
        payload:
          type: object
          required: [type, room, game]
          additionalProperties: false
          properties:
            type: { const: analysis }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
            game: { type: integer }
      profileRequest:
        summary: "One's own record, rating and unfinished games."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: profile }
            id: { $ref: "#/components/schemas/Id" }
      leaderboardRequest:
        summary: "The best settled ratings."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: leaderboard }
            id: { $ref: "#/components/schemas/Id" }
      lessonsRequest:
        summary: "The lessons, and one's progress."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: lessons }
            id: { $ref: "#/components/schemas/Id" }
      learnRequest:
        summary: "Opens a room for a lesson."
        payload:
          type: object
          required: [type, lesson]
          additionalProperties: false
          properties:
            type: { const: learn }
            id: { $ref: "#/components/schemas/Id" }
            lesson: { type: string }
      linkRequest:
        summary: "Asks for a one-time code for another device."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: link }
            id: { $ref: "#/components/schemas/Id" }
      new_tokenRequest:
        summary: "One more token for this player: a recovery code, or a new device's."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: new_token }
            id: { $ref: "#/components/schemas/Id" }
      inboxRequest:
        summary: "Everything that needs this player now, and again whenever it changes."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: inbox }
            id: { $ref: "#/components/schemas/Id" }
            on: { type: [boolean, "null"] }
      seenRequest:
        summary: "The player has read a room's news in their inbox, or its chat."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: seen }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
            chat: { type: [boolean, "null"] }
            game: { type: [integer, "null"], minimum: 1 }
      pushRequest:
        summary: "Stores or removes this browser's Web Push subscription."
        payload:
          type: object
          required: [type, endpoint]
          additionalProperties: false
          properties:
            type: { const: push }
            id: { $ref: "#/components/schemas/Id" }
            endpoint: { type: string }
            p256dh: { type: [string, "null"] }
            auth: { type: [string, "null"] }
            on: { type: [boolean, "null"] }
      passkey_challengeRequest:
        summary: "The challenge for this connection's next add_passkey or use_passkey."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: passkey_challenge }
            id: { $ref: "#/components/schemas/Id" }
      add_passkeyRequest:
        summary: "Saves this player under a new passkey."
        payload:
          type: object
          required: [type, client_data, authenticator_data, algorithm]
          additionalProperties: false
          properties:
            type: { const: add_passkey }
            id: { $ref: "#/components/schemas/Id" }
            client_data: { type: string }
            authenticator_data: { type: string }
            algorithm: { type: integer }
      use_passkeyRequest:
        summary: "Exchanges a passkey's signature for a token of its player."
        payload:
          type: object
          required: [type, credential, client_data, authenticator_data, signature]
          additionalProperties: false
          properties:
            type: { const: use_passkey }
            id: { $ref: "#/components/schemas/Id" }
            credential: { type: string }
            client_data: { type: string }
            authenticator_data: { type: string }
            signature: { type: string }
      renameRequest:
        summary: "Changes one's name."
        payload:
          type: object
          required: [type, name]
          additionalProperties: false
          properties:
            type: { const: rename }
            id: { $ref: "#/components/schemas/Id" }
            name: { type: string }
      sign_out_othersRequest:
        summary: "Ends every other token of this player."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: sign_out_others }
            id: { $ref: "#/components/schemas/Id" }
      delete_identityRequest:
        summary: "Deletes this player."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: delete_identity }
            id: { $ref: "#/components/schemas/Id" }
      takebackRequest:
        summary: "Asks to undo one's last move and any reply, or agrees to that."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: takeback }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      declineRequest:
        summary: "Refuses an offer, or withdraws it."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: decline }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      give_timeRequest:
        summary: "Adds 15 s to the opponent's clock."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: give_time }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      closeRequest:
        summary: "The host or the operator closes the room."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: close }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
            reason: { type: [string, "null"], minLength: 1, maxLength: 300 }
      gamesRequest:
        summary: "One's open rooms and challenges."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: games }
            id: { $ref: "#/components/schemas/Id" }
      playerRequest:
        summary: "Who someone is, and the score against them."
        payload:
          type: object
          required: [type, player]
          additionalProperties: false
          properties:
            type: { const: player }
            id: { $ref: "#/components/schemas/Id" }
            player: { type: string }
      blockRequest:
        summary: "No chat, challenge or quick game from them."
        payload:
          type: object
          required: [type, player]
          additionalProperties: false
          properties:
            type: { const: block }
            id: { $ref: "#/components/schemas/Id" }
            player: { type: string }
            blocked: { type: [boolean, "null"] }
      lineRequest:
        summary: "Waits for a table's seat."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: line }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      unlineRequest:
        summary: "Leaves the line."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: unline }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      evaluateRequest:
        summary: "A spectator asks who stands to win."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: evaluate }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      tableRequest:
        summary: "Asks for a standing table's side games, recent results and winners."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: table }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      peekRequest:
        summary: "Reads a room once, without entering it."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: peek }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
      dailyRequest:
        summary: "Asks for the board of the day."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: daily }
            id: { $ref: "#/components/schemas/Id" }
      whoRequest:
        summary: "A page of the people in a room."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: who }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
            after: { type: [string, "null"] }
      allow_chatRequest:
        summary: "The host turns the room's chat off or on."
        payload:
          type: object
          required: [type, room]
          additionalProperties: false
          properties:
            type: { const: allow_chat }
            id: { $ref: "#/components/schemas/Id" }
            room: { type: string }
            "on": { type: [boolean, "null"] }
      lobbyRequest:
        summary: "Follows the public rooms, ordered for people."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: lobby }
            id: { $ref: "#/components/schemas/Id" }
            "on": { type: [boolean, "null"] }
      tvRequest:
        summary: "Watches the best live game, and each next one."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: tv }
            id: { $ref: "#/components/schemas/Id" }
            "on": { type: [boolean, "null"] }
            next: { type: [boolean, "null"] }
      programsRequest:
        summary: "A page of the programs that are online."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: programs }
            id: { $ref: "#/components/schemas/Id" }
            after: { type: [string, "null"] }
      open_tournamentRequest:
        summary: "Opens a tournament, and follows it."
        payload:
          type: object
          required: [type, title, system]
          additionalProperties: false
          properties:
            type: { const: open_tournament }
            id: { $ref: "#/components/schemas/Id" }
            title: { type: string }
            system: { enum: [arena, swiss] }
            minutes: { type: [integer, "null"], minimum: 1, maximum: 720 }
            rounds: { type: [integer, "null"], minimum: 1, maximum: 30 }
            clock:
              {
                type: [object, "null"],
                required: [initial_ms],
                properties: { initial_ms: { type: integer }, increment_ms: { type: integer } },
              }
            public: { type: [boolean, "null"] }
            rated: { type: [boolean, "null"] }
            programs: { type: [boolean, "null"] }
            starts_in_ms: { type: [integer, "null"], minimum: 0, maximum: 604800000 }
            break_ms: { type: [integer, "null"], minimum: 0, maximum: 600000 }
            no_clock: { type: [boolean, "null"] }
            rules:
              type: [object, "null"]
              additionalProperties: false
              properties:
                rows:
                  type: [array, "null"]
                  items: { type: integer, minimum: 1, maximum: 99 }
                  minItems: 1
                  maxItems: 12
                last: { oneOf: [{ enum: [loses, wins] }, { type: "null" }] }
                max_take: { type: [integer, "null"], minimum: 1, maximum: 99 }
            board_size: { enum: [small, medium, large, null] }
            chat: { type: [boolean, "null"] }
      followRequest:
        summary: "Follows a tournament's standings."
        payload:
          type: object
          required: [type, tournament]
          additionalProperties: false
          properties:
            type: { const: follow }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { type: string }
            play: { type: [boolean, "null"] }
            "on": { type: [boolean, "null"] }
      enterRequest:
        summary: "Enters a tournament, or plays on after a pause."
        payload:
          type: object
          required: [type, tournament]
          additionalProperties: false
          properties:
            type: { const: enter }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { type: string }
      withdrawRequest:
        summary: "Pauses."
        payload:
          type: object
          required: [type, tournament]
          additionalProperties: false
          properties:
            type: { const: withdraw }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { type: string }
      startRequest:
        summary: "The organiser starts it."
        payload:
          type: object
          required: [type, tournament]
          additionalProperties: false
          properties:
            type: { const: start }
            reason: { type: [string, "null"], minLength: 1, maxLength: 300 }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { type: string }
      stopRequest:
        summary: "The organiser or the operator ends it."
        payload:
          type: object
          required: [type, tournament]
          additionalProperties: false
          properties:
            type: { const: stop }
            now: { type: [boolean, "null"] }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { type: string }
            reason: { type: [string, "null"], minLength: 1, maxLength: 300 }
      remove_entrantRequest:
        summary: "The organiser removes someone."
        payload:
          type: object
          required: [type, tournament, player]
          additionalProperties: false
          properties:
            type: { const: remove_entrant }
            reason: { type: [string, "null"], minLength: 1, maxLength: 300 }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { type: string }
            player: { type: string }
      edit_tournamentRequest:
        summary: "The organiser or the operator changes its terms. What is not given stays as it is."
        payload:
          type: object
          required: [type, tournament]
          additionalProperties: false
          properties:
            type: { const: edit_tournament }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { type: string }
            title: { type: [string, "null"], minLength: 1, maxLength: 60 }
            public: { type: [boolean, "null"] }
            reason: { type: [string, "null"], minLength: 1, maxLength: 300 }
            system: { enum: [arena, swiss, null] }
            minutes: { type: [integer, "null"], minimum: 1, maximum: 720 }
            rounds: { type: [integer, "null"], minimum: 1, maximum: 30 }
            clock:
              {
                type: [object, "null"],
                required: [initial_ms],
                properties: { initial_ms: { type: integer }, increment_ms: { type: integer } },
              }
            rated: { type: [boolean, "null"] }
            programs: { type: [boolean, "null"] }
            starts_in_ms: { type: [integer, "null"], minimum: 0, maximum: 604800000 }
            unscheduled: { type: [boolean, "null"] }
            break_ms: { type: [integer, "null"], minimum: 0, maximum: 600000 }
            no_clock: { type: [boolean, "null"] }
            rules:
              type: [object, "null"]
              additionalProperties: false
              properties:
                rows:
                  type: [array, "null"]
                  items: { type: integer, minimum: 1, maximum: 99 }
                  minItems: 1
                  maxItems: 12
                last: { oneOf: [{ enum: [loses, wins] }, { type: "null" }] }
                max_take: { type: [integer, "null"], minimum: 1, maximum: 99 }
            board_size: { enum: [small, medium, large, null] }
            chat: { type: [boolean, "null"] }
      rename_entrantRequest:
        summary: "The organiser gives an entrant another name within the tournament."
        payload:
          type: object
          required: [type, tournament, player]
          additionalProperties: false
          properties:
            type: { const: rename_entrant }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { type: string }
            player: { type: string }
            name: { type: [string, "null"], minLength: 1, maxLength: 32 }
            reason: { type: [string, "null"], minLength: 1, maxLength: 300 }
      end_pairingRequest:
        summary: "The organiser ends a match that is under way."
        payload:
          type: object
          required: [type, tournament, room]
          additionalProperties: false
          properties:
            type: { const: end_pairing }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { type: string }
            room: { type: string }
            loser: { type: [string, "null"] }
            reason: { type: [string, "null"], minLength: 1, maxLength: 300 }
      tournament_gamesRequest:
        summary: "A page of a tournament's finished games, or of one entrant's."
        payload:
          type: object
          required: [type, tournament]
          additionalProperties: false
          properties:
            type: { const: tournament_games }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { type: string }
            player: { type: [string, "null"] }
            after: { type: [string, "null"] }
      standingsRequest:
        summary: "A page of the standings."
        payload:
          type: object
          required: [type, tournament]
          additionalProperties: false
          properties:
            type: { const: standings }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { type: string }
            after: { type: [string, "null"] }
      tournamentsRequest:
        summary: "The public tournaments, and one's own."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: tournaments }
            id: { $ref: "#/components/schemas/Id" }
      reportRequest:
        summary: "Complains of a player to the operator."
        payload:
          type: object
          required: [type, player, reason]
          additionalProperties: false
          properties:
            type: { const: report }
            id: { $ref: "#/components/schemas/Id" }
            player: { type: string }
            reason: { type: string, minLength: 1, maxLength: 300 }
            room: { type: [string, "null"] }
      operateRequest:
        summary: "Makes this connection the operator's."
        payload:
          type: object
          required: [type, key]
          additionalProperties: false
          properties:
            type: { const: operate }
            id: { $ref: "#/components/schemas/Id" }
            key: { type: string }
      statusRequest:
        summary: "For the operator: how the server is doing."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: status }
            id: { $ref: "#/components/schemas/Id" }
      onlineRequest:
        summary: "For the operator: who is online."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: online }
            id: { $ref: "#/components/schemas/Id" }
            after: { type: [string, "null"] }
            search: { type: [string, "null"] }
      find_playersRequest:
        summary: "For the operator: players by name or id; with no search, those under a sanction."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: find_players }
            id: { $ref: "#/components/schemas/Id" }
            search: { type: [string, "null"] }
      open_roomsRequest:
        summary: "For the operator: every open room and tournament."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: open_rooms }
            id: { $ref: "#/components/schemas/Id" }
            after: { type: [string, "null"] }
      reportsRequest:
        summary: "For the operator: the reports that wait, newest first."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: reports }
            id: { $ref: "#/components/schemas/Id" }
            after: { type: [string, "null"] }
      actionsRequest:
        summary: "For the operator: what operators have done, newest first."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: actions }
            id: { $ref: "#/components/schemas/Id" }
            after: { type: [string, "null"] }
      sanctionRequest:
        summary: "For the operator: mutes, renames or bans."
        payload:
          type: object
          required: [type, player, kind, reason]
          additionalProperties: false
          properties:
            type: { const: sanction }
            id: { $ref: "#/components/schemas/Id" }
            player: { type: string }
            kind: { enum: [mute, rename, ban] }
            reason: { type: string, minLength: 1, maxLength: 300 }
            for_ms: { type: [integer, "null"], minimum: 1, maximum: 315360000000 }
            address_for_ms: { type: [integer, "null"], minimum: 1, maximum: 604800000 }
      pardonRequest:
        summary: "For the operator: lifts a player's sanctions."
        payload:
          type: object
          required: [type, player]
          additionalProperties: false
          properties:
            type: { const: pardon }
            id: { $ref: "#/components/schemas/Id" }
            player: { type: string }
            reason: { type: [string, "null"], minLength: 1, maxLength: 300 }
      announceRequest:
        summary: "For the operator: tells everyone. With no text, clears the announcement."
        payload:
          type: object
          required: [type]
          additionalProperties: false
          properties:
            type: { const: announce }
            id: { $ref: "#/components/schemas/Id" }
            text: { type: [string, "null"], minLength: 1, maxLength: 300 }
      dismiss_reportRequest:
        summary: "For the operator: takes a report off the list."
        payload:
          type: object
          required: [type, report]
          additionalProperties: false
          properties:
            type: { const: dismiss_report }
            id: { $ref: "#/components/schemas/Id" }
            report: { type: integer, minimum: 0 }
            reason: { type: [string, "null"], minLength: 1, maxLength: 300 }
      okReply:
        summary: "Done. Left out if the request had no id."
        payload:
          type: object
          required: [type]
          properties:
            type: { const: ok }
            chat_attached: { type: integer, minimum: 1 }
            id: { $ref: "#/components/schemas/Id" }
      pongReply:
        summary: "Answers ping."
        payload:
          type: object
          required: [type]
          properties:
            type: { const: pong }
            id: { $ref: "#/components/schemas/Id" }
      errorReply:
        summary: "Refused."
        payload:
          type: object
          required: [type, code, message, reason]
          properties:
            type: { const: error }
            id: { $ref: "#/components/schemas/Id" }
            code:
              enum:
                [
                  bad_json,
                  unknown_type,
                  unsupported_protocol,
                  bad_request,
                  hello_required,
                  bad_token,
                  no_such_room,
                  no_such_game,
                  no_such_player,
                  no_such_tournament,
                  room_full,
                  not_seated,
                  stale_move,
                  not_playing,
                  not_your_turn,
                  illegal_move,
                  too_early,
                  not_allowed,
                  rate_limited,
                  limit_reached,
                  unavailable,
                ]
            message: { type: string }
            field: { type: string }
            reason: { type: string, pattern: "^[a-z_]+$", description: "The stable name of the message's sentence." }
            values:
              type: object
              description: "What the sentence quotes, by name."
              additionalProperties: { type: [integer, string] }
      welcomeReply:
        summary: "Answers hello."
        payload:
          type: object
          required: [type, protocol, player, rooms]
          properties:
            type: { const: welcome }
            id: { $ref: "#/components/schemas/Id" }
            protocol: { const: 1 }
            player: { $ref: "#/components/schemas/Person" }
            token: { type: string, description: "Absent only after an anonymous hello." }
            rooms: { type: array, items: { $ref: "#/components/schemas/Code" } }
            public_url: { type: string }
            lan_url: { type: string }
            requests_per_second: { type: integer, minimum: 0 }
            push_key: { type: string }
            passkey_origin: { type: string }
            ssh_url: { type: string }
      roomsReply:
        summary: "Answers list."
        payload:
          type: object
          required: [type, rooms, next]
          properties:
            type: { const: rooms }
            id: { $ref: "#/components/schemas/Id" }
            rooms: { type: array, items: { $ref: "#/components/schemas/RoomSummary" } }
            next: { type: [string, "null"] }
      joinedReply:
        summary: "This connection is in a room. A state follows."
        payload:
          type: object
          required: [type, room, seat, moves]
          properties:
            type: { const: joined }
            id: { $ref: "#/components/schemas/Id" }
            room: { $ref: "#/components/schemas/Code" }
            seat: { oneOf: [{ $ref: "#/components/schemas/Seat" }, { type: "null" }] }
            moves: { type: array, items: { $ref: "#/components/schemas/Move" } }
            host: { type: boolean }
            chat: { type: array, items: { $ref: "#/components/schemas/Remark" }, maxItems: 50 }
            tournament: { $ref: "#/components/schemas/Code" }
      hintReply:
        summary: "Answers hint."
        payload:
          type: object
          required: [type, room, winning]
          properties:
            type: { const: hint }
            id: { $ref: "#/components/schemas/Id" }
            room: { $ref: "#/components/schemas/Code" }
            winning: { type: boolean }
            leave: { type: array, items: { type: integer, minimum: 0, maximum: 99 }, minItems: 1, maxItems: 12 }
            move: { $ref: "#/components/schemas/Take" }
            stall: { $ref: "#/components/schemas/Take" }
      historyReply:
        summary: "Answers history."
        payload:
          type: object
          required: [type, games, next]
          properties:
            type: { const: history }
            id: { $ref: "#/components/schemas/Id" }
            games: { type: array, items: { $ref: "#/components/schemas/GameSummary" } }
            next: { type: [string, "null"] }
      analysisReply:
        summary: "Answers analysis."
        payload:
          type: object
          required: [type, room, game, rules, players, result, moves]
          properties:
            type: { const: analysis }
            id: { $ref: "#/components/schemas/Id" }
            room: { $ref: "#/components/schemas/Code" }
            game: { type: integer, minimum: 1 }
            rules: { $ref: "#/components/schemas/Rules" }
            players: { $ref: "#/components/schemas/Players" }
            result: { $ref: "#/components/schemas/Result" }
            moves: { type: array, items: { $ref: "#/components/schemas/AnalysedMove" } }
            match: { $ref: "#/components/schemas/MatchResult" }
      profileReply:
        summary: "Answers profile."
        payload:
          type: object
          required: [type, player, wins, losses, unfinished]
          properties:
            type: { const: profile }
            id: { $ref: "#/components/schemas/Id" }
            player: { $ref: "#/components/schemas/Standing" }
            wins: { type: integer, minimum: 0 }
            losses: { type: integer, minimum: 0 }
            unfinished: { type: array, items: { $ref: "#/components/schemas/OwnRoom" } }
            hosting: { type: array, items: { $ref: "#/components/schemas/OwnRoom" } }
            matches_to_list: { type: integer, minimum: 0 }
            other_tokens: { type: integer, minimum: 1 }
            passkeys: { type: integer, minimum: 1 }
            opponents_to_list: { type: integer, minimum: 1 }
            blocked: { type: array, items: { $ref: "#/components/schemas/Person" } }
      leaderboardReply:
        summary: "Answers leaderboard."
        payload:
          type: object
          required: [type, players]
          properties:
            type: { const: leaderboard }
            id: { $ref: "#/components/schemas/Id" }
            players: { type: array, items: { $ref: "#/components/schemas/Standing" } }
      lessonsReply:
        summary: "Answers lessons."
        payload:
          type: object
          required: [type, lessons]
          properties:
            type: { const: lessons }
            id: { $ref: "#/components/schemas/Id" }
            lessons: { type: array, items: { $ref: "#/components/schemas/Lesson" } }
      linkReply:
        summary: "Answers link."
        payload:
          type: object
          required: [type, code, expires_in_ms]
          properties:
            type: { const: link }
            id: { $ref: "#/components/schemas/Id" }
            code: { type: string }
            expires_in_ms: { type: integer, minimum: 1 }
      tokenReply:
        summary: "Answers new_token and use_passkey."
        payload:
          type: object
          required: [type, token]
          properties:
            type: { const: token }
            id: { $ref: "#/components/schemas/Id" }
            token: { type: string }
      inboxReply:
        summary: "Answers inbox, and comes again with no id whenever it changes."
        payload:
          type: object
          required: [type, items]
          properties:
            type: { const: inbox }
            id: { $ref: "#/components/schemas/Id" }
            items: { type: array, items: { $ref: "#/components/schemas/InboxItem" }, maxItems: 100 }
            others: { type: array, items: { $ref: "#/components/schemas/InboxItem" }, maxItems: 100 }
      passkey_challengeReply:
        summary: "Answers passkey_challenge."
        payload:
          type: object
          required: [type, challenge]
          properties:
            type: { const: passkey_challenge }
            id: { $ref: "#/components/schemas/Id" }
            challenge: { type: string }
      gamesReply:
        summary: "Answers games."
        payload:
          type: object
          required: [type, rooms, challenges]
          properties:
            type: { const: games }
            id: { $ref: "#/components/schemas/Id" }
            rooms: { type: array, items: { $ref: "#/components/schemas/OwnRoom" } }
            challenges: { type: array, items: { $ref: "#/components/schemas/OwnRoom" } }
      playerReply:
        summary: "Answers player."
        payload:
          type: object
          required: [type, player, online, record]
          properties:
            type: { const: player }
            id: { $ref: "#/components/schemas/Id" }
            player: { $ref: "#/components/schemas/Standing" }
            online: { type: boolean }
            record: { $ref: "#/components/schemas/Rivalry" }
            blocked: { type: boolean }
      lineReply:
        summary: "One's place in a line. Also an event, when it changes."
        payload:
          type: object
          required: [type, room, position]
          properties:
            type: { const: line }
            id: { $ref: "#/components/schemas/Id" }
            room: { $ref: "#/components/schemas/Code" }
            position: { type: [integer, "null"], minimum: 1 }
      whoReply:
        summary: "Answers who."
        payload:
          type: object
          required: [type, room, people, total, next]
          properties:
            type: { const: who }
            id: { $ref: "#/components/schemas/Id" }
            room: { $ref: "#/components/schemas/Code" }
            people: { type: array, items: { $ref: "#/components/schemas/Visitor" } }
            total: { type: integer, minimum: 0 }
            next: { type: [string, "null"] }
      evaluationReply:
        summary: "Answers evaluate."
        payload:
          type: object
          required: [type, room, version, favoured]
          properties:
            type: { const: evaluation }
            id: { $ref: "#/components/schemas/Id" }
            room: { $ref: "#/components/schemas/Code" }
            version: { type: integer, minimum: 0 }
            favoured: { type: array, items: { $ref: "#/components/schemas/Seat" } }
            mistakes: { type: array, items: { $ref: "#/components/schemas/Mistake" } }
      tableReply:
        summary: "Answers table."
        payload:
          type: object
          required: [type, room, playing, side_games, results, winners]
          properties:
            type: { const: table }
            id: { $ref: "#/components/schemas/Id" }
            room: { $ref: "#/components/schemas/Code" }
            playing: { type: integer, minimum: 0 }
            side_games: { type: array, items: { $ref: "#/components/schemas/RoomSummary" } }
            results: { type: array, items: { $ref: "#/components/schemas/ListedGame" } }
            winners: { type: array, items: { $ref: "#/components/schemas/TableWinner" } }
      peekReply:
        summary: "Answers peek."
        payload:
          type: object
          required: [type, state, moves]
          properties:
            type: { const: peek }
            id: { $ref: "#/components/schemas/Id" }
            state: { $ref: "#/components/schemas/State" }
            moves: { type: array, items: { $ref: "#/components/schemas/Move" } }
      dailyReply:
        summary: "Answers daily."
        payload:
          type: object
          required: [type, date, rules, players, solved, you, next_in_ms]
          properties:
            type: { const: daily }
            id: { $ref: "#/components/schemas/Id" }
            date: { $ref: "#/components/schemas/Date" }
            rules: { $ref: "#/components/schemas/Rules" }
            players: { type: integer, minimum: 0 }
            solved: { type: integer, minimum: 0 }
            you: { $ref: "#/components/schemas/DailyProgress" }
            next_in_ms: { type: integer, minimum: 0 }
      programsReply:
        summary: "Answers programs."
        payload:
          type: object
          required: [type, players, next]
          properties:
            type: { const: programs }
            id: { $ref: "#/components/schemas/Id" }
            players: { type: array, items: { $ref: "#/components/schemas/Standing" } }
            next: { type: [string, "null"] }
      standingsReply:
        summary: "A page of the standings. The first is also an event, when they change."
        payload:
          type: object
          required:
            [type, tournament, title, system, status, clock, public, rated, programs, organiser, total, players, next]
          properties:
            type: { const: standings }
            id: { $ref: "#/components/schemas/Id" }
            tournament: { $ref: "#/components/schemas/Code" }
            title: { type: string }
            system: { enum: [arena, swiss] }
            status: { enum: [waiting, running, finished] }
            minutes: { type: integer, minimum: 0 }
            rounds: { type: integer, minimum: 0 }
            clock: { $ref: "#/components/schemas/TimeControl" }
            public: { type: boolean }
            rated: { type: boolean }
            programs: { type: boolean }
            organiser: { type: string }
            total: { type: integer, minimum: 0 }
            round: { type: integer, minimum: 0 }
            starts_in_ms: { type: integer, minimum: 0 }
            ends_in_ms: { type: integer, minimum: 0 }
            players: { type: array, items: { $ref: "#/components/schemas/Placing" } }
            next: { type: [string, "null"] }
            you: { $ref: "#/components/schemas/Placing" }
            no_clock: { type: boolean }
            rules: { $ref: "#/components/schemas/Rules" }
            board_size: { enum: [small, medium, large] }
            chat: { type: boolean }
            break_ms: { type: integer, minimum: 0 }
            matches: { type: integer, minimum: 1 }
            wait: { $ref: "#/components/schemas/RoundWait" }
            removed: { type: boolean }
      tournament_gamesReply:
        summary: "Answers tournament_games. The newest game is first."
        payload:
          type: object
          required: [type, games, next]
          properties:
            type: { const: tournament_games }
            id: { $ref: "#/components/schemas/Id" }
            games: { type: array, items: { $ref: "#/components/schemas/ListedGame" } }
            next: { type: [string, "null"] }
      tournamentsReply:
        summary: "Answers tournaments."
        payload:
          type: object
          required: [type, tournaments]
          properties:
            type: { const: tournaments }
            id: { $ref: "#/components/schemas/Id" }
            tournaments: { type: array, items: { $ref: "#/components/schemas/TournamentSummary" } }
      statusReply:
        summary: "Answers status."
        payload:
          type: object
          required: [type, nodes, connections, games, playing, disk_low]
          properties:
            type: { const: status }
            id: { $ref: "#/components/schemas/Id" }
            trouble: { type: string }
            nodes: { type: integer, minimum: 1 }
            connections: { type: integer, minimum: 0 }
            games: { type: integer, minimum: 0 }
            playing: { type: integer, minimum: 0 }
            disk_free_bytes: { type: integer, minimum: 0 }
            disk_low: { type: boolean }
            reports: { type: integer, minimum: 0 }
      onlineReply:
        summary: "Answers online."
        payload:
          type: object
          required: [type, players, total, next]
          properties:
            type: { const: online }
            id: { $ref: "#/components/schemas/Id" }
            players: { type: array, items: { $ref: "#/components/schemas/OnlinePlayer" } }
            total: { type: integer, minimum: 0 }
            next: { type: [string, "null"] }
      playersReply:
        summary: "Answers find_players."
        payload:
          type: object
          required: [type, players]
          properties:
            type: { const: players }
            id: { $ref: "#/components/schemas/Id" }
            players: { type: array, items: { $ref: "#/components/schemas/KnownPlayer" } }
      open_roomsReply:
        summary: "Answers open_rooms. The tournaments are on the first page."
        payload:
          type: object
          required: [type, rooms, tournaments, next]
          properties:
            type: { const: open_rooms }
            id: { $ref: "#/components/schemas/Id" }
            rooms: { type: array, items: { $ref: "#/components/schemas/RoomSummary" } }
            tournaments: { type: array, items: { $ref: "#/components/schemas/TournamentSummary" } }
            next: { type: [string, "null"] }
      reportsReply:
        summary: "Answers reports."
        payload:
          type: object
          required: [type, reports, next]
          properties:
            type: { const: reports }
            id: { $ref: "#/components/schemas/Id" }
            reports: { type: array, items: { $ref: "#/components/schemas/Report" } }
            next: { type: [string, "null"] }
      actionsReply:
        summary: "Answers actions."
        payload:
          type: object
          required: [type, actions, next]
          properties:
            type: { const: actions }
            id: { $ref: "#/components/schemas/Id" }
            actions: { type: array, items: { $ref: "#/components/schemas/Action" } }
            next: { type: [string, "null"] }
      stateEvent:
        summary: "A room, whole, once it is on disk."
        payload:
          type: object
          required:
            [
              type,
              room,
              version,
              status,
              rules,
              players,
              game,
              ply,
              rows,
              turn,
              last_move,
              clock,
              score,
              result,
              rematch,
            ]
          properties: &state_fields
            type: { const: state }
            room: { $ref: "#/components/schemas/Code" }
            version: { type: integer, minimum: 1 }
            status: { $ref: "#/components/schemas/Status" }
            rules: { $ref: "#/components/schemas/Rules" }
            players: { $ref: "#/components/schemas/Players" }
            game: { type: integer, minimum: 1 }
            ply: { type: integer, minimum: 0 }
            rows: { type: array, items: { type: integer, minimum: 0, maximum: 99 }, minItems: 1, maxItems: 12 }
            turn: { oneOf: [{ $ref: "#/components/schemas/Seat" }, { type: "null" }] }
            last_move: { oneOf: [{ $ref: "#/components/schemas/Move" }, { type: "null" }] }
            clock: { oneOf: [{ $ref: "#/components/schemas/Clock" }, { type: "null" }] }
            score: { type: array, items: { type: integer, minimum: 0 }, minItems: 2, maxItems: 2 }
            result: { oneOf: [{ $ref: "#/components/schemas/Result" }, { type: "null" }] }
            rematch: { type: array, items: { type: boolean }, minItems: 2, maxItems: 2 }
            rated: { type: boolean }
            lesson: { type: string }
            match:
              type: object
              required: [status, winner]
              properties:
                status: { enum: [playing, finished, called_off] }
                forfeited: { type: boolean }
                ended_by_organiser: { type: boolean }
                forfeiter: { $ref: "#/components/schemas/Seat" }
                winner: { oneOf: [{ $ref: "#/components/schemas/Seat" }, { type: "null" }] }
            can_rematch: { type: boolean }
            can_take_back: { type: boolean }
            takeback: { type: array, items: { type: boolean }, minItems: 2, maxItems: 2 }
            undone: { type: integer, minimum: 0 }
            first_to: { type: integer, minimum: 0 }
            series_winner: { $ref: "#/components/schemas/Seat" }
            series_goes_on: { type: boolean }
            days_per_move: { type: integer, minimum: 0 }
            due_in_ms: { type: integer, minimum: 0 }
            opponent: { type: string }
            title: { type: string }
            standing: { type: boolean }
            chat_off: { type: boolean }
            deadline: { $ref: "#/components/schemas/Deadline" }
            missed: { $ref: "#/components/schemas/MissedDeadline" }
            table: { $ref: "#/components/schemas/TableRecord" }
            tournament: { $ref: "#/components/schemas/Code" }
            at_table: { $ref: "#/components/schemas/Code" }
            daily: { $ref: "#/components/schemas/Date" }
            assisted: { type: boolean }
      presenceEvent:
        summary: "Who is there."
        payload:
          type: object
          required: [type, room, online, spectators]
          properties:
            type: { const: presence }
            room: { $ref: "#/components/schemas/Code" }
            online: { type: array, items: { type: boolean }, minItems: 2, maxItems: 2 }
            spectators: { type: integer, minimum: 0 }
            claim_in_ms: { type: array, items: { type: [integer, "null"], minimum: 0 }, minItems: 2, maxItems: 2 }
            lag_ms: { type: array, items: { type: [integer, "null"], minimum: 0 }, minItems: 2, maxItems: 2 }
            line: { type: integer, minimum: 0 }
            left: { type: array, items: { type: boolean }, minItems: 2, maxItems: 2 }
            claim_aborts: { type: array, items: { type: boolean }, minItems: 2, maxItems: 2 }
            slow_chat_ms: { type: integer, minimum: 1 }
            deadline: { $ref: "#/components/schemas/Deadline" }
      clockEvent:
        summary: "The clock as it stands after a pause."
        payload:
          type: object
          required: [type, room, clock]
          properties:
            type: { const: clock }
            room: { $ref: "#/components/schemas/Code" }
            clock: { $ref: "#/components/schemas/Clock" }
      chatEvent:
        summary: "Someone spoke."
        payload:
          type: object
          required: [type, room, from, text]
          properties:
            type: { const: chat }
            room: { $ref: "#/components/schemas/Code" }
            from: { $ref: "#/components/schemas/Person" }
            text: { type: string }
            seat: { oneOf: [{ $ref: "#/components/schemas/Seat" }, { type: "null" }] }
            aside: { type: boolean }
      closedEvent:
        summary: "The room is gone, or gone for you."
        payload:
          type: object
          required: [type, room, reason]
          properties:
            type: { const: closed }
            room: { $ref: "#/components/schemas/Code" }
            reason: { enum: [host_left, idle, removed, declined] }
      noticeEvent:
        summary: "For a player, whatever rooms this connection is in."
        payload:
          type: object
          required: [type, kind]
          properties:
            type: { const: notice }
            kind: { enum: [started, your_turn, challenge, declined, withdrawn, announcement, sanction] }
            room: { $ref: "#/components/schemas/Code" }
            from: { $ref: "#/components/schemas/Person" }
            tournament: { $ref: "#/components/schemas/Code" }
            text: { type: string }
            sanction: { $ref: "#/components/schemas/Sanction" }
            at_ms: { type: integer, minimum: 1 }
      identity_deletedEvent:
        summary: "This player has been deleted. The connection is closed next."
        payload:
          type: object
          required: [type]
          properties:
            type: { const: identity_deleted }
      asidesEvent:
        summary: "For the players after a game: what spectators said during it."
        payload:
          type: object
          required: [type, room, chat]
          properties:
            type: { const: asides }
            room: { $ref: "#/components/schemas/Code" }
            chat: { type: array, items: { $ref: "#/components/schemas/Remark" } }
      featuredEvent:
        summary: "The best live public game, if there is one."
        payload:
          type: object
          required: [type, game]
          properties:
            type: { const: featured }
            game: { oneOf: [{ $ref: "#/components/schemas/RoomSummary" }, { type: "null" }] }
      replayEvent:
        summary: "One position of what the tv shows while no game is live."
        payload:
          type: object
          required: [type, rules, players, ply, rows, last_move, result]
          properties:
            type: { const: replay }
            room: { $ref: "#/components/schemas/Code" }
            game: { type: integer, minimum: 1 }
            finished_at_ms: { type: integer, minimum: 0 }
            rules: { $ref: "#/components/schemas/Rules" }
            players: { $ref: "#/components/schemas/Players" }
            ply: { type: integer, minimum: 0 }
            rows: { type: array, items: { type: integer, minimum: 0, maximum: 99 } }
            last_move: { oneOf: [{ $ref: "#/components/schemas/Move" }, { type: "null" }] }
            result: { oneOf: [{ $ref: "#/components/schemas/Result" }, { type: "null" }] }
operations:
  request:
    action: receive
    channel: { $ref: "#/channels/socket" }
    messages:
      - $ref: "#/channels/socket/messages/helloRequest"
      - $ref: "#/channels/socket/messages/pingRequest"
      - $ref: "#/channels/socket/messages/listRequest"
      - $ref: "#/channels/socket/messages/createRequest"
      - $ref: "#/channels/socket/messages/joinRequest"
      - $ref: "#/channels/socket/messages/watchRequest"
      - $ref: "#/channels/socket/messages/leaveRequest"
      - $ref: "#/channels/socket/messages/moveRequest"
      - $ref: "#/channels/socket/messages/resignRequest"
      - $ref: "#/channels/socket/messages/claimRequest"
      - $ref: "#/channels/socket/messages/rematchRequest"
      - $ref: "#/channels/socket/messages/sayRequest"
      - $ref: "#/channels/socket/messages/muteRequest"
      - $ref: "#/channels/socket/messages/removeRequest"
      - $ref: "#/channels/socket/messages/hintRequest"
      - $ref: "#/channels/socket/messages/queueRequest"
      - $ref: "#/channels/socket/messages/unqueueRequest"
      - $ref: "#/channels/socket/messages/historyRequest"
      - $ref: "#/channels/socket/messages/analysisRequest"
      - $ref: "#/channels/socket/messages/profileRequest"
      - $ref: "#/channels/socket/messages/leaderboardRequest"
      - $ref: "#/channels/socket/messages/lessonsRequest"
      - $ref: "#/channels/socket/messages/learnRequest"
      - $ref: "#/channels/socket/messages/linkRequest"
      - $ref: "#/channels/socket/messages/new_tokenRequest"
      - $ref: "#/channels/socket/messages/inboxRequest"
      - $ref: "#/channels/socket/messages/seenRequest"
      - $ref: "#/channels/socket/messages/pushRequest"
      - $ref: "#/channels/socket/messages/passkey_challengeRequest"
      - $ref: "#/channels/socket/messages/add_passkeyRequest"
      - $ref: "#/channels/socket/messages/use_passkeyRequest"
      - $ref: "#/channels/socket/messages/renameRequest"
      - $ref: "#/channels/socket/messages/sign_out_othersRequest"
      - $ref: "#/channels/socket/messages/delete_identityRequest"
      - $ref: "#/channels/socket/messages/takebackRequest"
      - $ref: "#/channels/socket/messages/declineRequest"
      - $ref: "#/channels/socket/messages/give_timeRequest"
      - $ref: "#/channels/socket/messages/closeRequest"
      - $ref: "#/channels/socket/messages/gamesRequest"
      - $ref: "#/channels/socket/messages/playerRequest"
      - $ref: "#/channels/socket/messages/blockRequest"
      - $ref: "#/channels/socket/messages/lineRequest"
      - $ref: "#/channels/socket/messages/unlineRequest"
      - $ref: "#/channels/socket/messages/evaluateRequest"
      - $ref: "#/channels/socket/messages/whoRequest"
      - $ref: "#/channels/socket/messages/allow_chatRequest"
      - $ref: "#/channels/socket/messages/lobbyRequest"
      - $ref: "#/channels/socket/messages/tvRequest"
      - $ref: "#/channels/socket/messages/tableRequest"
      - $ref: "#/channels/socket/messages/peekRequest"
      - $ref: "#/channels/socket/messages/dailyRequest"
      - $ref: "#/channels/socket/messages/programsRequest"
      - $ref: "#/channels/socket/messages/open_tournamentRequest"
      - $ref: "#/channels/socket/messages/followRequest"
      - $ref: "#/channels/socket/messages/enterRequest"
      - $ref: "#/channels/socket/messages/withdrawRequest"
      - $ref: "#/channels/socket/messages/startRequest"
      - $ref: "#/channels/socket/messages/stopRequest"
      - $ref: "#/channels/socket/messages/remove_entrantRequest"
      - $ref: "#/channels/socket/messages/edit_tournamentRequest"
      - $ref: "#/channels/socket/messages/rename_entrantRequest"
      - $ref: "#/channels/socket/messages/end_pairingRequest"
      - $ref: "#/channels/socket/messages/tournament_gamesRequest"
      - $ref: "#/channels/socket/messages/standingsRequest"
      - $ref: "#/channels/socket/messages/tournamentsRequest"
      - $ref: "#/channels/socket/messages/reportRequest"
      - $ref: "#/channels/socket/messages/operateRequest"
      - $ref: "#/channels/socket/messages/statusRequest"
      - $ref: "#/channels/socket/messages/onlineRequest"
      - $ref: "#/channels/socket/messages/find_playersRequest"
      - $ref: "#/channels/socket/messages/open_roomsRequest"
      - $ref: "#/channels/socket/messages/reportsRequest"
      - $ref: "#/channels/socket/messages/actionsRequest"
      - $ref: "#/channels/socket/messages/sanctionRequest"
      - $ref: "#/channels/socket/messages/pardonRequest"
      - $ref: "#/channels/socket/messages/announceRequest"
      - $ref: "#/channels/socket/messages/dismiss_reportRequest"
  message:
    action: send
    channel: { $ref: "#/channels/socket" }
    messages:
      - $ref: "#/channels/socket/messages/okReply"
      - $ref: "#/channels/socket/messages/pongReply"
      - $ref: "#/channels/socket/messages/errorReply"
      - $ref: "#/channels/socket/messages/welcomeReply"
      - $ref: "#/channels/socket/messages/roomsReply"
      - $ref: "#/channels/socket/messages/joinedReply"
      - $ref: "#/channels/socket/messages/hintReply"
      - $ref: "#/channels/socket/messages/historyReply"
      - $ref: "#/channels/socket/messages/analysisReply"
      - $ref: "#/channels/socket/messages/profileReply"
      - $ref: "#/channels/socket/messages/leaderboardReply"
      - $ref: "#/channels/socket/messages/lessonsReply"
      - $ref: "#/channels/socket/messages/linkReply"
      - $ref: "#/channels/socket/messages/tokenReply"
      - $ref: "#/channels/socket/messages/inboxReply"
      - $ref: "#/channels/socket/messages/passkey_challengeReply"
      - $ref: "#/channels/socket/messages/stateEvent"
      - $ref: "#/channels/socket/messages/presenceEvent"
      - $ref: "#/channels/socket/messages/clockEvent"
      - $ref: "#/channels/socket/messages/chatEvent"
      - $ref: "#/channels/socket/messages/closedEvent"
      - $ref: "#/channels/socket/messages/noticeEvent"
      - $ref: "#/channels/socket/messages/identity_deletedEvent"
      - $ref: "#/channels/socket/messages/gamesReply"
      - $ref: "#/channels/socket/messages/playerReply"
      - $ref: "#/channels/socket/messages/asidesEvent"
      - $ref: "#/channels/socket/messages/lineReply"
      - $ref: "#/channels/socket/messages/whoReply"
      - $ref: "#/channels/socket/messages/evaluationReply"
      - $ref: "#/channels/socket/messages/programsReply"
      - $ref: "#/channels/socket/messages/featuredEvent"
      - $ref: "#/channels/socket/messages/replayEvent"
      - $ref: "#/channels/socket/messages/tableReply"
      - $ref: "#/channels/socket/messages/peekReply"
      - $ref: "#/channels/socket/messages/dailyReply"
      - $ref: "#/channels/socket/messages/standingsReply"
      - $ref: "#/channels/socket/messages/tournament_gamesReply"
      - $ref: "#/channels/socket/messages/tournamentsReply"
      - $ref: "#/channels/socket/messages/statusReply"
      - $ref: "#/channels/socket/messages/onlineReply"
      - $ref: "#/channels/socket/messages/playersReply"
      - $ref: "#/channels/socket/messages/open_roomsReply"
      - $ref: "#/channels/socket/messages/reportsReply"
      - $ref: "#/channels/socket/messages/actionsReply"
components:
  schemas:
    Id: { type: [integer, string, "null"], maxLength: 64 }
    Code: { type: string, pattern: "^[0-9A-HJKMNP-TV-Z]{8}$" }
    Name: { type: string, minLength: 1, maxLength: 32 }
    Date: { type: string, pattern: "^\\d{4}-\\d{2}-\\d{2}$" }
    Seat: { type: integer, minimum: 0, maximum: 1 }
    Status: { enum: [waiting, playing, finished] }
    BotLevel: { enum: [easy, medium, hard, perfect] }
    Rules:
      type: object
      required: [rows, last, max_take]
      properties:
        rows: { type: array, items: { type: integer, minimum: 1, maximum: 99 }, minItems: 1, maxItems: 12 }
        last: { enum: [loses, wins] }
        max_take: { type: [integer, "null"], minimum: 1, maximum: 99 }
    Person:
      type: object
      required: [id, name]
      properties:
        id: { type: string }
        name: { $ref: "#/components/schemas/Name" }
        program: { type: boolean }
    Player:
      type: object
      required: [id, name, bot]
      properties:
        id: { type: string }
        name: { $ref: "#/components/schemas/Name" }
        bot: { oneOf: [{ $ref: "#/components/schemas/BotLevel" }, { type: "null" }] }
        program: { type: boolean }
    Players:
      type: array
      items: { oneOf: [{ $ref: "#/components/schemas/Player" }, { type: "null" }] }
      minItems: 2
      maxItems: 2
    Take:
      type: object
      required: [row, take]
      properties:
        row: { type: integer, minimum: 0, maximum: 11 }
        take: { type: integer, minimum: 1, maximum: 99 }
    Move:
      type: object
      required: [seat, row, take]
      properties:
        seat: { $ref: "#/components/schemas/Seat" }
        row: { type: integer, minimum: 0, maximum: 11 }
        take: { type: integer, minimum: 1, maximum: 99 }
    AnalysedMove:
      type: object
      required: [seat, row, take, mistake, favoured, better]
      properties:
        seat: { $ref: "#/components/schemas/Seat" }
        row: { type: integer, minimum: 0, maximum: 11 }
        take: { type: integer, minimum: 1, maximum: 99 }
        mistake: { type: boolean }
        favoured: { $ref: "#/components/schemas/Seat" }
        better: { oneOf: [{ $ref: "#/components/schemas/Take" }, { type: "null" }] }
        why: { $ref: "#/components/schemas/Why" }
    Result:
      type: object
      required: [winner, reason]
      properties:
        winner: { oneOf: [{ $ref: "#/components/schemas/Seat" }, { type: "null" }] }
        reason: { enum: [last_item, resigned, timeout, abandoned, aborted] }
    Clock:
      type: object
      required: [initial_ms, increment_ms, remaining_ms]
      properties:
        initial_ms: { type: integer, minimum: 1000 }
        increment_ms: { type: integer, minimum: 0 }
        remaining_ms: { type: array, items: { type: integer, minimum: 0 }, minItems: 2, maxItems: 2 }
        paused_ms: { type: integer, minimum: 1 }
    Deadline:
      type: object
      required: [seat, in_ms, reason]
      properties:
        seat: { $ref: "#/components/schemas/Seat" }
        in_ms: { type: integer, minimum: 0 }
        reason: { enum: [first_move, others_wait, absent] }
    MissedDeadline:
      type: object
      required: [seat, reason]
      properties:
        seat: { $ref: "#/components/schemas/Seat" }
        reason: { enum: [first_move, others_wait, absent] }
    InboxItem:
      type: object
      required: [kind]
      properties:
        kind:
          enum:
            [
              your_turn,
              challenge,
              offer,
              result,
              declined,
              lapsed,
              line,
              tournament,
              playing,
              chat,
              between_games,
              waiting,
              hosting,
            ]
        room: { $ref: "#/components/schemas/Code" }
        tournament: { $ref: "#/components/schemas/Code" }
        from:
          type: object
          required: [id, name]
          properties:
            id: { type: string }
            name: { $ref: "#/components/schemas/Name" }
            program: { type: boolean }
            bot: { $ref: "#/components/schemas/BotLevel" }
        in_ms: { type: integer, minimum: 0 }
        reason: { enum: [first_move, others_wait, absent, clock, days] }
        seat: { $ref: "#/components/schemas/Seat" }
        game: { type: integer, minimum: 1 }
        rows: { type: array, items: { type: integer, minimum: 0, maximum: 99 } }
        title: { type: string }
        lesson: { type: string }
        days_per_move: { type: integer, minimum: 1 }
        host: { type: boolean }
        started: { type: boolean }
        standing: { type: boolean }
        rules: { $ref: "#/components/schemas/Rules" }
        clock: { $ref: "#/components/schemas/TimeControl" }
        first_to: { type: integer, minimum: 1 }
        opponent: { type: string }
        offer: { enum: [takeback, rematch] }
        result: { $ref: "#/components/schemas/Result" }
        missed: { $ref: "#/components/schemas/MissedDeadline" }
        unanswered: { type: boolean }
        text: { type: string }
        lost: { enum: [place, seat, room, entry] }
        position: { type: integer, minimum: 1 }
        paused: { type: boolean }
        unread: { type: integer, minimum: 1 }
    RoomSummary:
      type: object
      required: [room, status, players, spectators, rules]
      properties:
        room: { $ref: "#/components/schemas/Code" }
        status: { $ref: "#/components/schemas/Status" }
        players: { $ref: "#/components/schemas/Players" }
        spectators: { type: integer, minimum: 0 }
        rules: { $ref: "#/components/schemas/Rules" }
        cursor: { type: string }
        clock: { $ref: "#/components/schemas/TimeControl" }
        days_per_move: { type: integer, minimum: 0 }
        first_to: { type: integer, minimum: 0 }
        score: { type: array, items: { type: integer, minimum: 0 }, minItems: 2, maxItems: 2 }
        title: { type: string }
        host_id: { type: string }
        rated: { type: boolean }
        table: { type: boolean }
        line: { type: integer, minimum: 0 }
        rows: { type: array, items: { type: integer, minimum: 0, maximum: 99 } }
        at_table: { $ref: "#/components/schemas/Code" }
    OwnRoom:
      type: object
      required: [room, status, players, spectators, rules, rows, turn, created_at_ms]
      properties:
        room: { $ref: "#/components/schemas/Code" }
        status: { $ref: "#/components/schemas/Status" }
        players: { $ref: "#/components/schemas/Players" }
        spectators: { type: integer, minimum: 0 }
        rules: { $ref: "#/components/schemas/Rules" }
        rows: { type: array, items: { type: integer, minimum: 0, maximum: 99 }, minItems: 1, maxItems: 12 }
        turn: { oneOf: [{ $ref: "#/components/schemas/Seat" }, { type: "null" }] }
        created_at_ms: { type: integer, minimum: 0 }
        clock: { $ref: "#/components/schemas/TimeControl" }
        days_per_move: { type: integer, minimum: 0 }
        first_to: { type: integer, minimum: 0 }
        score: { type: array, items: { type: integer, minimum: 0 }, minItems: 2, maxItems: 2 }
        your_turn: { type: boolean }
        host: { type: boolean }
        due_at_ms: { type: integer, minimum: 0 }
        title: { type: string }
        host_id: { type: string }
        rated: { type: boolean }
        table: { type: boolean }
        line: { type: integer, minimum: 0 }
        lesson: { type: string }
    MatchResult:
      type: object
      required: [winner, score, ratings]
      properties:
        winner: { oneOf: [{ $ref: "#/components/schemas/Seat" }, { type: "null" }] }
        score: { type: array, items: { type: integer, minimum: 0 }, minItems: 2, maxItems: 2 }
        ratings:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: [object, "null"]
            required: [before, after]
            properties:
              before: { type: number }
              after: { type: number }
        unrated: { enum: [same_opponent, program] }
    GameSummary:
      type: object
      required: [room, game, seat, players, result, rated, finished_at_ms]
      properties:
        room: { $ref: "#/components/schemas/Code" }
        game: { type: integer, minimum: 1 }
        seat: { $ref: "#/components/schemas/Seat" }
        players: { $ref: "#/components/schemas/Players" }
        result: { $ref: "#/components/schemas/Result" }
        rated: { type: boolean }
        finished_at_ms: { type: integer, minimum: 0 }
        match: { $ref: "#/components/schemas/MatchResult" }
        tournament: { $ref: "#/components/schemas/Code" }
        lesson: { type: string }
    Standing:
      type: object
      required: [id, name, rating, deviation, matches]
      properties:
        id: { type: string }
        name: { $ref: "#/components/schemas/Name" }
        rating: { type: number }
        deviation: { type: number }
        matches: { type: integer, minimum: 0 }
        program: { type: boolean }
    Lesson:
      type: object
      required: [id, title, text, rows, optional, done]
      properties:
        id: { type: string }
        title: { type: string }
        text: { type: string }
        rows: { type: array, items: { type: integer, minimum: 0, maximum: 99 }, minItems: 1, maxItems: 12 }
        optional: { type: boolean }
        done: { type: boolean }
        answer: { type: string }
    TimeControl:
      type: object
      required: [initial_ms, increment_ms]
      properties:
        initial_ms: { type: integer, minimum: 0 }
        increment_ms: { type: integer, minimum: 0 }
    Rivalry:
      type: object
      required: [wins, losses]
      properties:
        wins: { type: integer, minimum: 0 }
        losses: { type: integer, minimum: 0 }
    Remark:
      type: object
      required: [from, text, seat]
      properties:
        from: { $ref: "#/components/schemas/Person" }
        text: { type: string }
        seat: { oneOf: [{ $ref: "#/components/schemas/Seat" }, { type: "null" }] }
        aside: { type: boolean }
    TableRecord:
      type: object
      required: [games, wins, streak]
      properties:
        games: { type: integer, minimum: 0 }
        wins: { type: integer, minimum: 0 }
        streak: { type: integer, minimum: 0 }
        last_winner: { type: string }
    State:
      description: "The fields of the state event, without its type."
      type: object
      required: [room, version, status, rules, players, game, ply, rows, turn, score, result]
      properties: *state_fields
    Why:
      type: object
      required: [rule, rows]
      properties:
        rule: { type: string }
        rows: { type: array, items: { type: integer, minimum: 0, maximum: 99 } }
    Mistake:
      type: object
      required: [ply, better, why]
      properties:
        ply: { type: integer, minimum: 0 }
        better: { $ref: "#/components/schemas/Take" }
        why: { $ref: "#/components/schemas/Why" }
    ListedGame:
      type: object
      required: [room, game, rules, players, result, rated, finished_at_ms]
      properties:
        room: { $ref: "#/components/schemas/Code" }
        game: { type: integer, minimum: 1 }
        rules: { $ref: "#/components/schemas/Rules" }
        players: { $ref: "#/components/schemas/Players" }
        result: { $ref: "#/components/schemas/Result" }
        rated: { type: boolean }
        finished_at_ms: { type: integer, minimum: 0 }
        tournament: { $ref: "#/components/schemas/Code" }
        at_table: { $ref: "#/components/schemas/Code" }
        assisted: { type: boolean }
        round: { type: integer, minimum: 1 }
        moves: { type: array, items: { $ref: "#/components/schemas/Move" } }
        mistakes: { type: array, items: { type: integer, minimum: 0 } }
        match_points: { type: array, items: { type: integer, minimum: 0, maximum: 2 }, minItems: 2, maxItems: 2 }
    TableWinner:
      type: object
      required: [id, name, wins]
      properties:
        id: { type: string }
        name: { $ref: "#/components/schemas/Name" }
        program: { type: boolean }
        wins: { type: integer, minimum: 1 }
    DailyProgress:
      type: object
      required: [tried, solved, streak]
      properties:
        tried: { type: boolean }
        solved: { type: boolean }
        streak: { type: integer, minimum: 0 }
        room: { $ref: "#/components/schemas/Code" }
    Visitor:
      type: object
      required: [id, name, seat]
      properties:
        id: { type: string }
        name: { $ref: "#/components/schemas/Name" }
        program: { type: boolean }
        seat: { oneOf: [{ $ref: "#/components/schemas/Seat" }, { type: "null" }] }
        position: { type: integer, minimum: 0 }
    TournamentSummary:
      type: object
      required: [tournament, title, system, status, clock, public, rated, programs, organiser, total]
      properties:
        tournament: { $ref: "#/components/schemas/Code" }
        title: { type: string }
        system: { enum: [arena, swiss] }
        status: { enum: [waiting, running, finished] }
        minutes: { type: integer, minimum: 0 }
        rounds: { type: integer, minimum: 0 }
        clock: { $ref: "#/components/schemas/TimeControl" }
        public: { type: boolean }
        rated: { type: boolean }
        programs: { type: boolean }
        organiser: { type: string }
        total: { type: integer, minimum: 0 }
        no_clock: { type: boolean }
        rules: { $ref: "#/components/schemas/Rules" }
        board_size: { enum: [small, medium, large] }
        chat: { type: boolean }
        break_ms: { type: integer, minimum: 0 }
    RoundWait:
      type: object
      required: [reason, round, total, players]
      properties:
        reason: { enum: [break, away, busy, server_full] }
        round: { type: integer, minimum: 1 }
        in_ms: { type: integer, minimum: 0 }
        ends: { type: boolean }
        total: { type: integer, minimum: 0 }
        players: { type: array, maxItems: 12, items: { $ref: "#/components/schemas/Person" } }
    Placing:
      type: object
      required: [id, name, rank, points, played, byes, withdrawn, opponents_points, time_used_ms]
      properties:
        id: { type: string }
        name: { $ref: "#/components/schemas/Name" }
        program: { type: boolean }
        rank: { type: integer, minimum: 0 }
        points: { type: integer, minimum: 0 }
        played: { type: integer, minimum: 0 }
        byes: { type: integer, minimum: 0 }
        withdrawn: { type: boolean }
        opponents_points: { type: integer, minimum: 0 }
        time_used_ms: { type: integer, minimum: 0 }
        mistakes: { type: integer, minimum: 0 }
        pause: { enum: [chosen, away, idle] }
        away: { type: boolean }
        has_bye: { type: boolean }
        shared_rank: { type: integer, minimum: 1 }
        room: { $ref: "#/components/schemas/Code" }
    OnlinePlayer:
      type: object
      required: [id, name, address, rooms]
      properties:
        id: { type: string }
        name: { $ref: "#/components/schemas/Name" }
        program: { type: boolean }
        address: { type: string }
        other_addresses: { type: array, items: { type: string }, maxItems: 100 }
        rooms: { type: array, items: { $ref: "#/components/schemas/Code" } }
    KnownPlayer:
      type: object
      required: [id, name, sanctions]
      properties:
        id: { type: string }
        name: { $ref: "#/components/schemas/Name" }
        program: { type: boolean }
        sanctions: { type: array, items: { $ref: "#/components/schemas/Sanction" } }
        former_name: { $ref: "#/components/schemas/Name" }
    Sanction:
      type: object
      required: [kind, reason]
      properties:
        kind: { enum: [mute, rename, ban] }
        reason: { type: string }
        until_ms: { type: integer, minimum: 0 }
    Report:
      type: object
      required: [id, at_ms, from, player, reason, room, chat]
      properties:
        id: { type: integer, minimum: 0 }
        at_ms: { type: integer, minimum: 0 }
        from: { $ref: "#/components/schemas/Person" }
        player: { $ref: "#/components/schemas/Person" }
        reason: { type: string }
        room: { oneOf: [{ $ref: "#/components/schemas/Code" }, { type: "null" }] }
        chat: { type: array, items: { $ref: "#/components/schemas/Remark" } }
        player_deleted: { type: boolean }
    Action:
      type: object
      required: [at_ms, what, whom, why]
      properties:
        at_ms: { type: integer, minimum: 0 }
        what: { type: string }
        whom: { type: string }
        why: { type: string }
