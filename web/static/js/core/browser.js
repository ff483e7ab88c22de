// Tells a browser that it is too old. This is no module and keeps to old syntax, so that it runs where the pages can't.
// Of all that the pages need, findLast came last to Safari (15.4) and Chrome (97), and TextDecoderStream to Firefox (105).

if (!("findLast" in Array.prototype && "TextDecoderStream" in window)) {
  /** @type {Element} */ (document.getElementById("too-old")).removeAttribute("hidden");
}
