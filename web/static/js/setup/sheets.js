// The characters, and the dialog in which a sheet is edited.

import { button, run } from "../core/actions.js";
import { $, $$, fill, h, options, redraw } from "../core/dom.js";
import { chip, open, ticked } from "../core/forms.js";
import { active, avatar, everyone, sheetText } from "../parts/party.js";

const dialog = $("#sheet");
const form = $("form", dialog);
const rows = $("#skill-rows");
const BLANK = { name: "", abilities: {}, skills: {}, focus: [], level: 1 };
let pairs = new Map();

function addRow(skill = "", value = "") {
  const row = $("#skill-row").content.firstElementChild.cloneNode(true);
  const [name, worth, ability] = row.children;
  [name.value, worth.value, ability.value] = [skill, value, pairs.get(skill) ?? ""];
  name.oninput = () => {
    ability.value = pairs.get(name.value.trim().toLowerCase()) ?? ability.value;
    if (row === rows.lastElementChild) addRow();
  };
  rows.append(row);
}

function sheet(before) {
  const abilities = $$("[data-ability]", form).filter((input) => input.value !== "").map((input) => [input.dataset.ability, input.value]);
  const skills = [...rows.children].map((row) => [...row.children].map((input) => input.value.trim())).filter(([name]) => name);
  const kept = [...abilities, ...skills].map(([name]) => name);
  const focus = $$('[name="focus"]:checked', form).map((input) => input.value);
  return {
    ability: abilities.map((pair) => pair.join("=")),
    skill: skills.map(([name, value, ability]) => `${ability ? `${ability}/` : ""}${name}=${value || 0}`),
    focus: !focus.length && before.focus.length ? ["none"] : focus,
    player: form.elements.player.value,
    npc: form.elements.npc.checked,
    drop: Object.keys({ ...before.abilities, ...before.skills }).filter((name) => !kept.includes(name)),
  };
}

function edit(before) {
  const save = async (terms) => {
    const name = form.elements.namedItem("name").value.trim();
    const { drop, ...body } = { ...sheet(before), ...terms };
    if (before === BLANK) return run("character add", { name, ...body });
    // The name goes first: if it is refused, nothing has been recorded.
    if (name !== before.name) before = { ...before, name: (await run("character rename", { old: before.name, new: name })).name };
    await run("character set", { name: before.name, ...body, drop, pc: before.npc && !body.npc });
  };
  open(dialog, save, { name: before.name, player: before.player, npc: before.npc, level: before.level });
  for (const input of $$("[data-ability]", form)) input.value = before.abilities[input.dataset.ability] ?? "";
  for (const input of $$('[name="focus"]', form)) input.checked = before.focus.includes(input.value);
  fill(rows);
  for (const [skill, value] of Object.entries(before.skills)) addRow(skill, value);
  addRow();
}

/** An import brings in the monsters as well, and they would be many sheets to edit. */
function chooseParty(cast) {
  const recast = $("#recast");
  fill($(".chips", recast), active(cast).map((each) => chip("checkbox", "party", each.name)));
  open(recast, () => run("character party", { names: ticked(recast) }));
  for (const box of $$("input", recast)) box.checked = !cast.characters[box.value].npc;
  $("#nobody").onclick = () => $("form", recast).reset();
}

export function drawCast(cast) {
  $("#choose-party").onclick = () => chooseParty(cast);
  pairs = new Map(Object.entries(cast.pairs));
  options($("#skills"), [...pairs.keys()]);
  const draw = (each) => {
    const tags = [each.player, each.npc && "GM's", each.retired && "retired"].filter(Boolean);
    return h(
      "li.person",
      { class: each.retired && "absent" },
      avatar(cast, each.name),
      h("div", h("h3", each.name, tags.map((tag) => [" ", h("span.tag", tag)])), h("small", sheetText(each) || "An empty sheet")),
      button(".small.quiet", each.retired ? "Recall" : "Retire", () => run(`character ${each.retired ? "recall" : "retire"}`, { name: each.name })),
      h("button.small", { "aria-label": `Edit ${each.name}`, onclick: () => edit(each) }, "Edit"),
    );
  };
  redraw($("#cast"), everyone(cast).sort((one, other) => one.retired - other.retired || one.npc - other.npc), draw, "No characters yet.");
}

$("#add-character").onclick = () => edit(BLANK);
