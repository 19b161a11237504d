// A tap counts only for a control that has stood under the finger for a moment. So the second tap
// of two never lands on what the first one brought up, or moved there.

const STEADY_MS = 500;
const CONTROLS = "button, a, summary, label.tick";

/** @typedef {Map<Element, {name: string, box: DOMRect}>} Layout */
/** @type {{until: number, layout: Layout}[]} How the page has looked of late. */
let recent = [];

/** A control whose words may change under the finger, or mean something new, sets `data-name`. */
function nameOf(/** @type {Element} */ control) {
  return control.getAttribute("data-name") ?? control.ariaLabel ?? control.textContent ?? "";
}

function forgetOld() {
  recent = recent.filter(({ until }) => performance.now() - until < STEADY_MS);
}

/** Call it just before the page changes, or scrolls by itself. */
export function noteLayout() {
  const layout = new Map();
  for (const control of document.querySelectorAll(CONTROLS)) {
    layout.set(control, { name: nameOf(control), box: control.getBoundingClientRect() });
  }
  forgetOld();
  recent.push({ until: performance.now(), layout });
}

/** @type {(control: Element, tap: MouseEvent) => boolean} */
function hasStoodStill(control, { clientX: x, clientY: y }) {
  forgetOld();
  return recent.every(({ layout }) => {
    const { name, box } = layout.get(control) ?? {};
    const isInside =
      box && x >= box.left - 1 && x <= box.right && y >= box.top - 1 && y <= box.bottom;
    return isInside && name === nameOf(control);
  });
}

document.addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest(CONTROLS);
    const isKey = event.detail === 0;
    if (control && !isKey && !hasStoodStill(control, event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// One who scrolls by hand sees what moves, so the layouts from before say nothing more.
let isByHand = false;
for (const type of ["wheel", "pointercancel", "pointerdown"]) {
  window.addEventListener(type, () => (isByHand = type !== "pointerdown"), { passive: true });
}
window.addEventListener("scroll", () => {
  if (isByHand) recent = [];
});
