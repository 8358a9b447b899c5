// The board: the server draws it and says which clicks make each move.

import { arm, byId, showPicture, targets } from "./dom.js";

/** @typedef {{kind: string, text: string, rank: number}} Mark */

/**
 * @param {import("./api.js").View} view
 * @param {((action: string) => void) | null} act null while the board is not to be clicked
 * @returns {(marks: Map<string, Mark>) => void} labels the moves
 */
export function showBoard(view, act) {
  const hadFocus = byId("board").contains(document.activeElement);
  const svg = showPicture("board", view.svg);
  const ways = act
    ? view.actions.flatMap(({ name, clicks }) => clicks.map((way) => ({ name, way })))
    : [];
  /** @type {number[]} */
  let path = [];
  /** @type {Map<string, Mark>} */
  let marks = new Map();

  /** @param {number[]} clicks */
  const following = (clicks) => ways.filter(({ way }) => clicks.every((id, at) => way[at] === id));

  /** @param {number} id */
  function click(id) {
    const longer = [...path, id];
    path = following(longer).length
      ? longer
      : path.includes(id) || !following([id]).length
        ? []
        : [id];
    const complete = following(path).find(({ way }) => way.length === path.length);
    if (complete) act?.(complete.name);
    else refresh();
  }

  function refresh() {
    for (const badge of svg.querySelectorAll(".badge")) badge.remove();
    const [open, starts] = [following(path), new Set(ways.map(({ way }) => way[0]))];
    for (const shape of targets(svg)) {
      const id = Number(shape.dataset.target);
      const moves = open.filter(({ way }) => way[path.length] === id);
      arm(shape, moves.length || starts.has(id) || path.includes(id) ? () => click(id) : null);
      shape.classList.toggle("chosen", path.includes(id));
      shape.classList.toggle("next", path.length > 0 && moves.length > 0);
      const [best] = moves
        .flatMap(({ name }) => marks.get(name) ?? [])
        .sort((a, b) => b.rank - a.rank);
      if (best) svg.append(badge(shape, best));
    }
    const steps = Math.max(0, ...ways.map(({ way }) => way.length));
    const first =
      steps > 1
        ? `A move takes up to ${steps} clicks on the board.`
        : "Click on the board to move.";
    const prompt = path.length ? "Now click one of the dashed places." : first;
    byId("prompt").textContent = act && (steps || view.surface) ? prompt : "";
  }

  if (act && view.surface) {
    const [origin, scale] = view.surface;
    svg.classList.add("surface");
    svg.onclick = ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
        svg.getScreenCTM()?.inverse(),
      );
      act(
        [x, y]
          .map((along, axis) => Number(((along - origin[axis]) / scale).toPrecision(3)))
          .join(","),
      );
    };
  }
  refresh();
  if (hadFocus)
    (
      targets(svg).find((shape) => shape.tabIndex === 0) ?? Object.assign(svg, { tabIndex: -1 })
    ).focus();
  return (labels) => {
    marks = labels;
    refresh();
  };
}

/** @param {SVGGraphicsElement} shape @param {Mark} mark */
function badge(shape, { kind, text }) {
  const { x, y, width, height } = shape.getBBox();
  /** @param {string} tag @param {Record<string, string | number>} attributes */
  const make = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes))
      element.setAttribute(name, String(value));
    return element;
  };
  const across = 10 + 10 * text.length;
  const scale = Math.min(0.02, 0.9 / across);
  const group = make("g", {
    class: `badge ${kind}`,
    transform: `translate(${x + width / 2} ${y + height / 2}) scale(${scale})`,
  });
  group.append(make("rect", { x: -across / 2, y: -11, width: across, height: 22, rx: 7 }));
  group.append(Object.assign(make("text", { y: 5.5 }), { textContent: text }));
  return group;
}
