// Screens are described afresh at each change and patched in, which keeps focus and typing.
// Text only ever becomes a text node, so no name or answer is read as markup.

/**
 * @typedef {{tag: string, props: Record<string, any>, children: Child[]}} Part
 * @typedef {Part | string | number | false | null | undefined | Children} Child
 * @typedef {{[place: number]: Child, length: number}} Children
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Part>} */
const drawn = new WeakMap();

/**
 * An element with another `key` than before is made anew.
 * @param {string} selector A tag, and classes after dots.
 * @param {Record<string, any>} props
 * @param {Child[]} children
 * @returns {Part}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || null }, children };
}

/** @type {(parent: Element, children: Child[]) => void} */
export function patch(parent, children) {
  const parts = /** @type {any[]} */ (children).flat(9);
  parts.forEach((part, place) => {
    const old = parent.childNodes[place];
    const node = part?.tag ? element(old, part, parent) : text(old, part);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > parts.length) parent.lastChild?.remove();
}

/** @type {(old: Node | undefined, part: unknown) => Node} */
function text(old, part) {
  const data = part || part === 0 ? String(part) : "";
  return old instanceof Text && old.data === data ? old : new Text(data);
}

/** @type {(old: Node | undefined, part: Part, parent: Element) => Element} */
function element(old, part, parent) {
  const before = old && drawn.get(old);
  const isKept = before?.tag === part.tag && before.props.key === part.props.key;
  const space = part.tag === "svg" ? SVG : parent.namespaceURI;
  const node = /** @type {any} */ (isKept ? old : document.createElementNS(space, part.tag));
  const oldProps = isKept ? before.props : {};
  patch(node, part.children);
  for (const name of Object.keys({ ...oldProps, ...part.props })) {
    const value = part.props[name];
    if (/^(on|default|(value|checked)$)/.test(name)) {
      if (node[name] !== value) node[name] = value ?? null;
    } else if (name !== "key" && value !== oldProps[name]) {
      const isAbsent = value == null || (value === false && !name.startsWith("aria-"));
      if (isAbsent) node.removeAttribute(name);
      else node.setAttribute(name, value);
    }
  }
  drawn.set(node, part);
  return node;
}
