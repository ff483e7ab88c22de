// The styles of a part that a page may never show, or that it loads late.

/** Settles once they apply, or have failed to load. @param {string} name A file of css/. @returns {Promise<unknown>} */
export const loadStyles = (name) =>
  new Promise((settle) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/static/css/${name}.css`, onload: settle, onerror: settle }));
  });
