// The search page. A page on a disk may fetch no file, so each page's lines come as a script that adds them to `searched`.

/** @typedef {{page: string, title: string, lines: [anchor: string, text: string][]}} Searched */
/** @type {Searched[]} */
const searched = [];

addEventListener("DOMContentLoaded", () => {
  const AT_A_TIME = 100;
  const LONGEST = 240;
  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const [field, count, found, more] = [/** @type {HTMLInputElement} */ (byId("q")), byId("count"), byId("found"), byId("more")];

  /** In small letters and without accents. @param {string} text */
  const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/[‘’]/g, "'").toLowerCase();

  /** @type {{from: Searched, anchor: string, text: string, key: string}[] | undefined} */
  let lines;
  const allLines = () => (lines ??= searched.flatMap((from) => from.lines.map(([anchor, text]) => ({ from, anchor, text, key: folded(text) }))));

  /** A pattern for each word or quoted phrase. A number counts only whole, and stays with a "natural" or a "DC" before it. @param {string} typed */
  function patterns(typed) {
    const words = folded(typed).replace(/[“”]/g, '"').replace(/\bnat(?:ural)? ?(\d+)/g, "natural $1").match(/"[^"]+"|\b(?:natural|dc) \d+|[^\s"]+/g) ?? [];
    return words.map((word) => word.replaceAll('"', "").trim()).filter(Boolean).map((word) => {
      const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
      return new RegExp(`(${/^\d/.test(word) ? "^|[^\\d#d]" : ""})(${literal})${/\d$/.test(word) ? "(?!\\d)" : ""}`, "g");
    });
  }

  /** The text around its first match, with the matches marked. @param {string} text @param {RegExp[]} wanted */
  function marked(text, wanted) {
    const letters = [...text];
    // Folding changes a text's length, so each folded unit remembers its letter.
    const origins = letters.flatMap((letter, place) => Array(folded(letter).length).fill(place));
    const [key, hits] = [folded(text), new Set()];
    for (const pattern of wanted) {
      for (const { index = 0, 1: before, 2: word } of key.matchAll(pattern)) {
        for (const place of origins.slice(index + before.length, index + before.length + word.length)) hits.add(place);
      }
    }
    const start = letters.length > LONGEST ? Math.max(0, letters.findIndex((_, place) => hits.has(place)) - LONGEST / 4) : 0;
    /** @type {HTMLElement[]} */
    const runs = [];
    letters.slice(start, start + LONGEST).forEach((letter, place) => {
      const tag = hits.has(start + place) ? "mark" : "span";
      if (runs.at(-1)?.localName !== tag) runs.push(document.createElement(tag));
      runs[runs.length - 1].textContent += letter;
    });
    return [start ? "…" : "", ...runs, start + LONGEST < letters.length ? "…" : ""];
  }

  /** @param {string} tag @param {(Node | string)[]} children */
  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  /** @param {number} most */
  function show(most) {
    const wanted = patterns(field.value);
    const hits = wanted.length ? allLines().filter(({ key }) => wanted.every((pattern) => key.search(pattern) >= 0)) : [];
    count.textContent = !wanted.length ? "" : hits.length ? `${hits.length.toLocaleString("en")} found` : "Nothing found. Try fewer or shorter words.";
    found.replaceChildren();
    hits.slice(0, most).forEach(({ from, anchor, text }, place) => {
      if (from !== hits[place - 1]?.from) found.append(element("h2", from.title), element("ol"));
      found.lastElementChild?.append(element("li", Object.assign(element("a", ...marked(text, wanted)), { href: from.page + anchor })));
    });
    more.hidden = hits.length <= most;
    more.onclick = () => {
      show(most + AT_A_TIME);
      found.querySelectorAll("a")[most]?.focus();
    };
  }

  function searchAnew() {
    show(AT_A_TIME);
    // Going back from a result then finds the search as it was. A browser may limit how often the address changes.
    try {
      history.replaceState(null, "", `?q=${encodeURIComponent(field.value)}`);
    } catch {}
  }

  field.oninput = searchAnew;
  byId("search").onsubmit = (event) => {
    event.preventDefault();
    searchAnew();
  };

  const roll = location.hash.match(/^#roll-(\d+)$/);
  const home = roll && searched.find((from) => from.lines.some(([anchor]) => anchor === roll[0]));
  if (home) return location.replace(home.page + roll[0]);
  field.value = new URLSearchParams(location.search).get("q") ?? "";
  show(AT_A_TIME);
  if (roll) count.textContent = `There is no roll #${roll[1]} here.`;
});
