// Scripted entrants of a tournament.

/** Makes `peer` play each of its turns by emptying the longest row, after `delay` ms and up to `spread` more. */
export function autoplay(peer, delay = 0, spread = 0) {
  const move = ({ room, game, ply, rows, turn }) => {
    if (turn !== peer.seat || room !== peer.room) return;
    const take = Math.max(...rows);
    const send = async () => {
      const { code } = await peer.ask("move", { room, game, ply, row: rows.indexOf(take), take });
      if (code === "unavailable") setTimeout(send, 100); // Back-off.
    };
    setTimeout(send, delay + spread * Math.random());
  };
  peer.onMessage = (message) => message.type === "state" && move(message);
  return peer;
}
