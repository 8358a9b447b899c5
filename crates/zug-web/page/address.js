// The address holds the whole state, so links and the Back button work.

const DEFAULTS = {
  tab: "play",
  position: "nim 3 5 7",
  order: "alternating",
  ending: "",
  starts: "1",
  pie: "",
  machine: "2",
  skill: "100",
  seed: "",
  actions: "",
  why: "",
  family: "domineering {m}x{n}",
  down: "m=1..5",
  across: "n=1..7",
  show: "",
};

/** @typedef {typeof DEFAULTS} State */

/** @returns {State} */
export function readState() {
  return { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

/** Changes the state, as a new step in the history unless `replace`. @param {Partial<State>} changes */
export function go(changes, replace = false) {
  const changed = Object.entries({ ...readState(), ...changes }).filter(
    ([name, value]) => DEFAULTS[/** @type {keyof State} */ (name)] !== value,
  );
  history[replace ? "replaceState" : "pushState"](null, "", `#${new URLSearchParams(changed)}`);
  dispatchEvent(new Event("popstate"));
}

/** Starts a new game. @param {Partial<State>} changes */
export function restart(changes = {}) {
  go({ actions: "", seed: "", ...changes });
}

/** @param {State} state */
export function queryOf({ position, order, ending, starts, pie }) {
  return { position, order, ending: ending || null, starts: Number(starts), pie: Boolean(pie) };
}
