// The checker's elements. It is one file that anyone can read through, so it uses no view library.
// Strings only ever become text nodes, so users' words can't become markup.

/** @param {any[]} children */
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** h("p.soft", {title: "…"}, "text", child). The attributes are optional, and empty children are skipped. @param {string} name @param {any[]} rest */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) node.className = classes.join(" ");
  for (const [attribute, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(attribute.slice(2), value);
    else if (attribute === "class") node.classList.add(...present([value]));
    else if (value !== false && value != null) node.setAttribute(attribute, value === true ? "" : value);
  }
  node.append(...present(rest));
  return node;
}

/** @param {Element} node @param {unknown[]} children */
export const fill = (node, ...children) => node.replaceChildren(...present(children));
