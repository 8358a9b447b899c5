// Draws whatever the address says.

import { go, readState } from "./address.js";
import { byId, complain } from "./dom.js";
import { showExplore } from "./explore.js";
import { showPlay } from "./play.js";
import { showSetup, startSetup } from "./setup.js";

let drawing = new AbortController();

async function draw() {
  // Dropping the old requests also stops their work on the server.
  drawing.abort();
  drawing = new AbortController();
  const [state, { signal }] = [readState(), drawing];
  if (!state.seed && (state.order.startsWith("random") || state.skill !== "100")) {
    return go({ seed: String(crypto.getRandomValues(new Uint32Array(1))[0]) }, true);
  }
  const isExploring = state.tab === "explore";
  complain("");
  showSetup(state);
  byId("tab-play").ariaPressed = String(!isExploring);
  byId("tab-explore").ariaPressed = String(isExploring);
  byId("play").hidden = byId("position-fields").hidden = isExploring;
  byId("explore").hidden = !isExploring;
  byId("reasons").hidden = isExploring || !state.why;
  try {
    await (isExploring ? showExplore : showPlay)(state, signal);
  } catch (error) {
    if (signal.aborted) return;
    complain(error instanceof Error ? error.message : String(error));
    byId("status").textContent = "This cannot be played; see the message.";
    for (const id of ["board", "map", "moves", "choices", "prompt", "turns"])
      byId(id).replaceChildren();
  }
}

byId("tab-play").onclick = () => go({ tab: "play" });
byId("tab-explore").onclick = () => go({ tab: "explore" });
await startSetup();
addEventListener("popstate", draw);
await draw();
