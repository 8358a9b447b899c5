// One game: whose turn it is, the person's choices and the machine's replies.

import { go, queryOf } from "./address.js";
import { ask } from "./api.js";
import { showBoard } from "./board.js";
import { button, byId, complain, make } from "./dom.js";
import { marksOf, showWhy } from "./why.js";

/** @typedef {import("./api.js").View} View */

/** Long enough to see one's own move before the reply. */
const PAUSE_MS = 250;

/** @type {Record<string, string>} */
const TASKS = {
  move: "make a move",
  swap: "swap sides or stay",
  bid: "make a sealed bid",
  tie: "use the advantage or keep it",
  choose: "say who moves",
};

/**
 * @param {import("./address.js").State} state
 * @param {AbortSignal} signal
 * @param {string[]} sealed a bid that must not show in the address until the other is in
 */
export async function showPlay(state, signal, sealed = []) {
  const actions = [...state.actions.split(" ").filter(Boolean), ...sealed];
  const request = { query: queryOf(state), actions, seed: Number(state.seed) };
  /** @param {object} more @returns {Promise<View>} */
  const look = async (more) => (await ask("play", { ...request, ...more }, signal)).report;
  const view = await look({});
  const { kind, player } = view.due;
  const machine = Number(state.machine);
  const isMine = kind !== "over" && player !== machine;

  /** @param {string} action */
  async function advance(action) {
    if (kind === "bid" && player === 1) await showPlay(state, signal, [action]);
    else go({ actions: [...actions, action].join(" ") }, !isMine && kind !== "bid");
  }

  /** @param {string} typed */
  function act(typed) {
    const action = typed.replace(/\s/g, "");
    const checked = view.actions.some(({ name }) => name === action)
      ? Promise.resolve()
      : look({ actions: [...actions, action] });
    checked.then(() => advance(action)).catch((error) => signal.aborted || complain(error.message));
  }

  showStatus(view, actions, machine);
  const label = showBoard(view, isMine && kind === "move" ? act : null);
  /** @param {ReturnType<typeof marksOf>} marks */
  const showButtons = (marks) => {
    const buttons = (isMine ? view.actions.slice(0, 200) : []).map(({ name }) =>
      button(
        [name, marks.get(name)?.text].join(" ").trim(),
        () => act(name),
        marks.get(name)?.kind,
      ),
    );
    const hasNoBoard = !view.surface && !byId("board").querySelector("[role=button]");
    byId("moves").replaceChildren(...(hasNoBoard ? [] : buttons));
    byId("choices").replaceChildren(...(hasNoBoard ? buttons : []));
  };
  showButtons(new Map());

  const mine = view.history.findLastIndex((due) => due.player !== machine);
  const kept = view.history[mine]?.kind === "bid" ? mine + 1 - view.history[mine].player : mine;
  Object.assign(byId("undo"), {
    disabled: mine < 0,
    onclick: () => go({ actions: actions.slice(0, kept).join(" ") }),
  });
  const hint = async () => {
    const { advice } = await look({ skill: 100 });
    byId("news").textContent = advice && `Try ${advice.action} (${advice.prospect ?? "unproved"}).`;
  };
  Object.assign(byId("hint"), { disabled: !isMine, onclick: () => hint().catch(() => {}) });
  byId("typed").onsubmit = (event) => {
    event.preventDefault();
    if (isMine) act(byId("action").value);
    byId("action").value = "";
  };

  if (kind !== "over" && !isMine) {
    const pause = new Promise((done) => setTimeout(done, kind === "move" ? PAUSE_MS : 0));
    const [{ advice }] = await Promise.all([look({ skill: Number(state.skill) }), pause]);
    signal.throwIfAborted();
    if (advice) await advance(advice.action);
    if (!advice?.prospect && state.skill === "100") {
      complain("This position is too large to solve in time, so the machine's move is unproved.");
    }
  } else if (state.why) {
    const { explanation } = await look({ explain: true });
    if (!explanation) return;
    const marks = marksOf(explanation, player);
    label(marks);
    showButtons(marks);
    await showWhy(state, view, explanation, signal);
  }
}

/** @param {View} view @param {string[]} actions @param {number} machine */
function showStatus({ due, upcoming, standing, news, history }, actions, machine) {
  /** @param {number} player */
  const name = (player) =>
    player === machine ? "The machine" : machine ? "You" : `Player ${player}`;
  const result = due.player ? `${name(due.player)} won.` : "A draw.";
  const waiting =
    due.player === machine
      ? "The machine is thinking…"
      : `${machine ? "Your turn" : name(due.player)}: ${TASKS[due.kind]}`;
  byId("status").textContent = due.kind === "over" ? result : waiting;
  byId("turns").replaceChildren(
    ...upcoming.map((player) => make("li", { className: `p${player}` }, String(player))),
  );
  byId("standing").textContent = standing;
  const since = Math.max(
    0,
    history.findLastIndex(
      ({ kind, player }) =>
        kind !== "tie" && player !== machine && !(kind === "bid" && player === 1),
    ),
  );
  const events = history
    .slice(since)
    .flatMap(({ kind, player }, offset) => [
      ...(kind === "move" || kind === "swap"
        ? [`${name(player)} played ${actions[since + offset]}.`]
        : []),
      ...news[since + offset + 1],
    ]);
  byId("news").textContent = (history.length ? events : news[0]).join(" ");
}
