// A heat map of a family of positions.

import { queryOf, restart } from "./address.js";
import { ask } from "./api.js";
import { arm, button, byId, complain, make, showPicture, targets } from "./dom.js";

const DOWNLOADS = { SVG: ["svg", "svg"], CSV: ["csv", "csv"], LaTeX: ["latex", "tex"] };

/** @param {import("./address.js").State} state @param {AbortSignal} signal */
export async function showExplore(state, signal) {
  const study = {
    query: queryOf({ ...state, position: state.family }),
    ranges: [state.down, state.across].filter(Boolean),
  };
  /** @param {string} format */
  const table = (format) =>
    ask("table", { study, show: [state.show].filter(Boolean), format }, signal);
  byId("map-note").textContent = "Solving…";
  const { report, text } = await table("svg").finally(() => byId("map-note").replaceChildren());
  if (report.rows.length === 0) throw new Error(text);
  for (const shape of targets(showPicture("map", text))) {
    arm(shape, () =>
      restart({ tab: "play", position: report.rows[Number(shape.dataset.target)].position }),
    );
  }
  byId("map-note").textContent = report.stopped
    ? `Some cells are missing: ${report.stopped}.`
    : "Click a cell to play that position.";

  /** @param {string[]} kind */
  async function download([format, extension]) {
    const href = URL.createObjectURL(new Blob([(await table(format)).text]));
    make("a", { href, download: `zug-table.${extension}` }).click();
    URL.revokeObjectURL(href);
  }
  byId("downloads").replaceChildren(
    ...Object.entries(DOWNLOADS).map(([name, kind]) =>
      button(`Download ${name}`, () => download(kind).catch((error) => complain(error.message))),
    ),
  );
}
