// Erasing a name, and taking back an import. The server says what will go, and `run` asks before it does.

import { button, run } from "../core/actions.js";
import { $ } from "../core/dom.js";
import { ask } from "../core/forms.js";

export const undoImport = (event) => button(".small", "Undo the import", () => run("undo", { event }));

$("#erase-name").onclick = () => ask("erase");
