// Sharing a room, seeing who is in it, and the host's own buttons. A table's host has these above the board, and
// everybody else has them at the side.

import { fill, h } from "./dom.js";
import { hostControls } from "./host-controls.js";
import { peopleList } from "./people.js";
import { shareControls } from "./share.js";

/**
 * @param {string} room
 * @param {import("./names.js").DrawName} drawName
 * @param {boolean} isOnTv The TV has a Share button of its own.
 */
export function roomTools(room, drawName, isOnTv) {
  const [above, aside] = [h("div"), h("section")];
  const [hosting, sharing, people] = [hostControls(room), shareControls(`r/${room}`), peopleList(room, drawName)];

  /** @param {RoomSnapshot} snapshot */
  function show(snapshot) {
    const { state, isHost, seat } = snapshot;
    const hostsTable = isHost && (seat === null || Boolean(state.table)) && !isOnTv;
    hosting.show(state);
    people.show(snapshot);
    if ((hostsTable ? above : aside).hasChildNodes()) return;
    if (hostsTable) {
      hosting.buttons.prepend(sharing.toggle);
      if (state.standing && history.state?.opened) sharing.setOpen(true);
      fill(aside);
      fill(above, hosting.buttons, hosting.question, sharing.panel, people.element);
    } else {
      fill(above);
      fill(aside, people.element, !isOnTv && h("p", {}, sharing.toggle), sharing.panel);
    }
  }
  return { above, aside, show };
}
