// The controls that choose a game, a position and an order.

import { go, readState, restart } from "./address.js";
import { ask } from "./api.js";
import { button, byId, make } from "./dom.js";

/** @typedef {import("./address.js").State} State */

export const ORDERS = [
  "alternating",
  "compensation",
  "snake",
  "thue-morse",
  "biased:2,1",
  "random",
  "richman",
  "bidding:4,4",
];
const MARKS = [".", "#", "x", "o"];
/** Changing one of these starts a new game. */
const RULES = ["position", "order", "ending", "starts", "pie"];

/** @type {{name: string, aliases: string[], about: string, examples: string[]}[]} */
let games = [];

const fields = () =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("main [name]")]);

export async function startSetup() {
  games = (await ask("games", {})).report.games;
  byId("game").append(
    ...games.map(({ name, examples }) =>
      make("option", { value: examples[0] ?? `${name} 1` }, name),
    ),
  );
  byId("game").onchange = () => restart({ position: byId("game").value });
  byId("orders-named").append(...ORDERS.map((order) => make("option", {}, order)));
  byId("orders-named").onchange = () => restart({ order: byId("orders-named").value });
  byId("restart").onclick = () => restart();
  byId("edit").ontoggle = () => showCells(readState());
  for (const field of fields()) {
    field.onchange = () => {
      const value = field.type === "checkbox" ? (field.checked ? "1" : "") : field.value;
      (RULES.includes(field.name) ? restart : go)({ [field.name]: value });
    };
  }
}

/** @param {State} state */
export function showSetup(state) {
  for (const field of fields()) {
    const value = state[/** @type {keyof State} */ (field.name)];
    if (field.type === "checkbox") field.checked = Boolean(value);
    else if (field !== document.activeElement || field.dataset.shown !== value) field.value = value;
    field.dataset.shown = value;
  }
  const game = games.findLast(
    ({ name }) => name === state.position.trim().toLowerCase().split(" ")[0],
  );
  byId("game").value = game?.examples[0] ?? "";
  byId("about").textContent = game?.about ?? "";
  byId("orders-named").value = state.order;
  showSizes(state.position);
  byId("edit").hidden = !findBoard(state.position);
  showCells(state);
}

/** A stepper for each size in the position's text. @param {string} position */
function showSizes(position) {
  const sizes = [...position.matchAll(/(?<=[ x]|k=)\d+(?=[ x]|$)/g)].slice(0, 8);
  if (byId("sizes").children.length !== sizes.length) {
    byId("sizes").replaceChildren(
      ...sizes.map((_, at) => make("input", { type: "number", min: "0", title: `Size ${at + 1}` })),
    );
  }
  for (const [at, input] of byId("sizes").querySelectorAll("input").entries()) {
    const { 0: size, index } = sizes[at];
    input.value = size;
    input.onchange = () =>
      restart({
        position: position.slice(0, index) + input.value + position.slice(index + size.length),
      });
  }
}

/** @param {string} position */
function findBoard(position) {
  return position.match(/(?<= )(?:(\d\d?)x(\d\d?)|[.#xo]+(?:\|[.#xo]+)+)(?= |$)/);
}

/** A grid that edits the board's text. The server says which marks a game allows. @param {State} state */
function showCells({ position }) {
  const found = findBoard(position);
  if (!found || !byId("edit").hasAttribute("open")) return;
  const rows = found[1]
    ? Array(Number(found[1])).fill(".".repeat(Number(found[2])))
    : found[0].split("|");
  /** @param {number} row @param {number} column */
  async function cycle(row, column) {
    const from = MARKS.indexOf(rows[row][column]);
    for (const step of [1, 2, 3]) {
      const edited = rows.with(
        row,
        [...rows[row]].with(column, MARKS[(from + step) % MARKS.length]).join(""),
      );
      const text = position.replace(found?.[0] ?? "", edited.join("|"));
      if (
        await ask("draw", { query: { position: text } }).then(
          () => true,
          () => false,
        )
      )
        return restart({ position: text });
    }
    byId("cells").textContent = "This game has no board of marks; change its sizes instead.";
  }
  const line = (/** @type {string} */ marks, /** @type {number} */ row) =>
    [...marks].map((mark, column) =>
      Object.assign(
        button(mark, () => cycle(row, column)),
        { ariaLabel: `${row + 1},${column + 1}: ${mark}` },
      ),
    );
  byId("cells").replaceChildren(...rows.map((marks, row) => make("div", {}, ...line(marks, row))));
}
