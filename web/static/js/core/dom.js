// Building the page by hand, for the offline checker, which uses no library, and for what is not yet a view (see html.js).
// Strings only ever become text nodes, so users' words can't become markup.

/** The page's own markup says what kind of element this is. @param {string} selector @param {ParentNode} root @returns {any} */
export const $ = (selector, root = document) => root.querySelector(selector);
/** @param {string} selector @param {ParentNode} root @returns {any[]} */
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

/** @param {any[]} children */
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** @template {Element} Made @param {Made} node @param {string[]} classes @param {any[]} rest */
function dress(node, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) node.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (name === "class") node.classList.add(...present([value]));
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(rest));
  return node;
}

/** h("p.soft", {title: "…"}, "text", child). The attributes are optional, and empty children are skipped. @param {string} name @param {unknown[]} rest */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  return dress(document.createElement(tag), classes, rest);
}

/** @param {string} name @param {unknown[]} rest */
export function svg(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

/** @param {Element} node @param {unknown[]} children */
export const fill = (node, ...children) => node.replaceChildren(...present(children));

/** @param {Element} node @param {string[]} values */
export const options = (node, values) => fill(node, values.map((value) => h("option", { value })));

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fill a list again, keeping the nodes of unchanged items, and with them the focus and what was typed.
 * @template Item
 * @param {Element} list @param {Item[]} items @param {(item: Item) => Element} draw
 */
export function fillList(list, items, draw) {
  const old = new Map([...list.children].map((node) => [drawnFrom.get(node), node]));
  const nodes = items.map((item) => {
    const key = JSON.stringify(item);
    const node = old.get(key) ?? draw(item);
    old.delete(key);
    drawnFrom.set(node, key);
    return node;
  });
  for (const node of [...list.children]) if (!nodes.includes(node)) node.remove();
  for (const [place, node] of nodes.entries()) if (list.children[place] !== node) list.insertBefore(node, list.children[place] ?? null);
}
