// The explanation beside the board, and the winner under each order.

import { queryOf, restart } from "./address.js";
import { ask } from "./api.js";
import { button, byId, make } from "./dom.js";
import { ORDERS } from "./setup.js";

/** @typedef {import("./api.js").Explanation} Explanation */

/** Labels each move of `player` with a letter, so that colour never carries the meaning alone.
 * @param {Explanation} explanation @param {number} player
 * @returns {Map<string, import("./board.js").Mark>}
 */
export function marksOf({ moves }, player) {
  const own = moves.filter((label) => label.player === player);
  return new Map(
    own.map(({ move, winner, length, worth }, place) => {
      const [kind, letter] =
        winner === null
          ? ["unknown", "?"]
          : winner === 0
            ? ["draw", "D"]
            : winner === player
              ? ["win", "W"]
              : ["loss", "L"];
      const rank = -place;
      if (worth)
        return [
          move,
          { kind: worth === own[0].worth ? "win" : "draw", text: worth.slice(0, 9), rank },
        ];
      return [move, { kind, text: `${letter}${length ?? ""}`, rank }];
    }),
  );
}

/** @param {Pick<Explanation, "winner" | "probability" | "threshold">} report */
function outcome({ winner, probability, threshold }) {
  if (probability) return `player 1 wins with chance ${probability}`;
  if (threshold) return `player 1 needs over ${threshold} of the money`;
  return winner === null ? "too large to solve here" : winner ? `player ${winner} wins` : "a draw";
}

/**
 * @param {import("./address.js").State} state
 * @param {import("./api.js").View} view
 * @param {Explanation} explanation
 * @param {AbortSignal} signal
 */
export async function showWhy(state, { position }, explanation, signal) {
  const { length, reasons, reason } = explanation;
  const key = explanation.moves.some((label) => label.worth)
    ? ""
    : " W3 on a move means that it wins in 3 moves; L loses, and D draws.";
  byId("explanation").replaceChildren(
    make("p", {}, `With best play: ${outcome(explanation)}${length ? ` in ${length}` : ""}.${key}`),
    ...(reasons.length ? reasons : reason ? [`The method: ${reason}.`] : []).map((text) =>
      make("pre", {}, text),
    ),
  );
  const cells = ORDERS.map(() => make("td", {}, "…"));
  byId("orders").replaceChildren(
    ...ORDERS.map((order, at) =>
      make(
        "tr",
        {},
        make(
          "td",
          {},
          button(order, () => restart({ order, position, pie: "" })),
        ),
        cells[at],
      ),
    ),
  );
  // One at a time, so that a class does not swamp the server.
  for (const [at, order] of ORDERS.entries()) {
    const answer = ask("solve", { query: queryOf({ ...state, position, order, pie: "" }) }, signal);
    cells[at].textContent = await answer.then(
      ({ report }) => outcome(report),
      () => "not available",
    );
    signal.throwIfAborted();
  }
}
