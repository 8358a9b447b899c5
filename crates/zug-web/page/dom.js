// Small helpers. Text only ever enters the page as text.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} label @param {() => unknown} onclick */
export function button(label, onclick, className = "") {
  return make("button", { type: "button", onclick, className }, label);
}

/** Shows a picture that the server drew. @param {string} id @param {string} source */
export function showPicture(id, source) {
  const root = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const svg = /** @type {SVGSVGElement} */ (/** @type {Element} */ (document.adoptNode(root)));
  svg.setAttribute("role", "group");
  svg.setAttribute("aria-label", svg.querySelector("title")?.textContent ?? "");
  svg.querySelector("title")?.remove();
  byId(id).replaceChildren(svg);
  return svg;
}

/** @param {SVGSVGElement} svg */
export function targets(svg) {
  return /** @type {SVGGraphicsElement[]} */ ([...svg.querySelectorAll("[data-target]")]);
}

/** Makes a shape act as a button, or with no action, stop. @param {SVGElement} shape @param {(() => void) | null} action */
export function arm(shape, action) {
  shape.setAttribute("role", action ? "button" : "img");
  if (action) shape.tabIndex = 0;
  else shape.removeAttribute("tabindex");
  shape.onclick = action;
  shape.onkeydown = (event) => {
    if (action && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault();
      action();
    }
  };
}

/** @param {string} text */
export function complain(text) {
  Object.assign(byId("message"), { textContent: text, hidden: !text });
}
