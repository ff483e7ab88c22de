// Building the page. Strings only ever become text nodes, so users' words can't become markup.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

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

/** h("p.soft", {title: "…"}, "text", child). The attributes are optional, and empty children are skipped. */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  return dress(document.createElement(tag), classes, rest);
}

export function svg(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

export const icon = (name) => svg("svg.icon", { "aria-hidden": "true" }, svg("use", { href: `#${name}` }));
export const fill = (node, ...children) => node.replaceChildren(...present(children));
export const options = (node, values) => fill(node, values.map((value) => h("option", { value })));
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const when = (time) => time && new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

let opener = null;

/** What a closed dialog held may be erased later, so it keeps none of it. */
function forget(dialog) {
  $("form", dialog).reset();
  for (const part of $$(".notice, [data-drawn]", dialog)) fill(part);
}

/** The button that opened a dialog may be drawn again before it closes. */
export function showDialog(dialog) {
  opener = document.activeElement;
  dialog.onclose = () => {
    // The event comes late, and the dialog may be open again by then.
    if (dialog.open) return;
    forget(dialog);
    opener?.focus({ preventScroll: true });
    opener = null;
  };
  dialog.showModal();
}

const drawnFrom = new WeakMap();
const rollIn = (node) => $("[data-check]", node)?.dataset.check;

/** Draw a list again, keeping the nodes of unchanged items, and with them the focus and what was typed. */
export function redraw(list, items, draw, empty) {
  const old = new Map([...list.children].map((node) => [drawnFrom.get(node), node]));
  const nodes = items.map((item) => {
    const key = JSON.stringify(item);
    const node = old.get(key) ?? draw(item);
    old.delete(key);
    drawnFrom.set(node, key);
    return node;
  });
  const kept = new Set(nodes);
  const focused = [...list.children].findIndex((node) => !kept.has(node) && node.contains(opener ?? document.activeElement));
  const roll = focused >= 0 && rollIn(list.children[focused]);
  for (const node of [...list.children]) if (!kept.has(node)) node.remove();
  for (const [place, node] of nodes.entries()) if (list.children[place] !== node) list.insertBefore(node, list.children[place] ?? null);
  // The keyboard keeps its place, but not on a button: a second Enter must not spend a point.
  const heir = (roll && nodes.find((node) => rollIn(node) === roll)) || nodes[focused];
  if (heir) Object.assign(heir, { tabIndex: -1 }).focus({ preventScroll: true });
  opener &&= heir ?? opener;
  if (!nodes.length && empty) list.append(h("li.empty", empty));
}

export function toast(content, kind, stays = false) {
  const node = h("div.notice", { class: kind }, content);
  fill($("#toasts"), node);
  if (stays) node.append(h("button.small.quiet", { onclick: () => node.remove() }, "Close"));
  else setTimeout(() => node.remove(), kind ? 9000 : 3500);
}

/** navigator.clipboard doesn't exist on plain HTTP, which is how phones reach the table. */
export function copy(text, button) {
  const field = h("textarea.unseen", text);
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  button.dataset.label ??= button.textContent;
  button.textContent = copied ? "Copied" : "Can't copy";
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
