// The characters, and the dialog in which a sheet is edited.

import { button, run } from "../core/actions.js";
import { $, $$, fill, h, options, redraw, toast } from "../core/dom.js";
import { chip, open, ticked } from "../core/forms.js";
import { active, avatar, everyone } from "../parts/party.js";

const dialog = $("#sheet");
const form = $("form", dialog);
const rows = $("#skill-rows");
const BLANK = { name: "", player: null, npc: false, unseen: true, abilities: {}, skills: {}, pairs: {}, focus: [], level: 1 };
const field = (name) => form.elements.namedItem(name);
let latest;

/** The ability that each skill goes with for this character. */
const pairsOf = (character) => new Map(Object.entries({ ...latest.pairs, ...character.pairs }));

/** The rulebook's skills that the sheet doesn't have yet. */
function offerUnlisted() {
  const listed = [...rows.children].map((row) => row.firstElementChild.value.trim().toLowerCase());
  for (const each of $$("#unlisted button")) each.hidden = listed.includes(each.value);
}

function addRow(pairs, skill = "", value = "") {
  const row = $("#skill-row").content.firstElementChild.cloneNode(true);
  const [name, worth, ability] = row.children;
  [name.value, worth.value, ability.value] = [skill, value, pairs.get(skill) ?? ""];
  name.oninput = () => {
    // Where 0 is no harmless value, the GM has to give one.
    worth.required = "needed" in worth.dataset && Boolean(name.value.trim());
    offerUnlisted();
    ability.value = pairs.get(name.value.trim().toLowerCase()) ?? ability.value;
    if (row === rows.lastElementChild) addRow(pairs);
  };
  rows.append(row);
}

function typedSheet() {
  const abilities = $$("[data-ability]", form).filter((input) => input.value !== "");
  const skills = [...rows.children].map((row) => [...row.children].map((input) => input.value.trim())).filter(([name]) => name);
  return {
    name: field("name").value.trim(),
    player: field("player").value.trim(),
    npc: field("npc").checked,
    met: field("met").checked,
    level: Number(field("level")?.value || 1),
    focus: $$('[name="focus"]:checked', form).map((input) => input.value),
    abilities: new Map(abilities.map((input) => [input.dataset.ability, input.value])),
    skills: new Map(skills.map(([name, value, ability]) => [name.toLowerCase(), { value: value || "0", ability }])),
  };
}

function skillChanges(opened, typed, now) {
  return [...typed.skills].flatMap(([name, { value, ability }]) => {
    const was = opened.skills.get(name);
    const isPaired = ability !== (was?.ability ?? "");
    if (value === was?.value && !isPaired) return [];
    return `${isPaired ? `${ability || "none"}/` : ""}${name}=${value === was?.value ? (now.skills[name] ?? value) : value}`;
  });
}

/** Only what the GM changed since the dialog opened, so that an edit made elsewhere meanwhile is kept in `now`. */
function changes(opened, typed, now) {
  const changed = (key) => String(typed[key]) !== String(opened[key]);
  const gone = (key) => [...opened[key].keys()].filter((name) => !typed[key].has(name) && Object.hasOwn(now[key], name));
  const isToggled = (ability) => opened.focus.includes(ability) !== typed.focus.includes(ability);
  const focus = [...now.focus.filter((ability) => !isToggled(ability)), ...typed.focus.filter(isToggled)];
  const terms = {
    player: changed("player") ? typed.player : null,
    level: changed("level") ? typed.level : null,
    focus: changed("focus") ? (focus.length ? focus : ["none"]) : null,
    npc: (changed("npc") && typed.npc) || null,
    pc: (changed("npc") && !typed.npc) || null,
    met: (changed("met") && typed.npc) || null,
    ability: [...typed.abilities].filter(([name, value]) => opened.abilities.get(name) !== value).map((pair) => pair.join("=")),
    skill: skillChanges(opened, typed, now),
    drop: [...gone("abilities"), ...gone("skills")],
  };
  return Object.fromEntries(Object.entries(terms).filter(([, value]) => value !== null && !(Array.isArray(value) && !value.length)));
}

function edit(before) {
  const save = async () => {
    const typed = typedSheet();
    if (before === BLANK) return run("character add", { name: typed.name, ...changes(opened, typed, BLANK) });
    const terms = changes(opened, typed, latest.characters[before.name] ?? before);
    if (typed.name !== before.name) terms.rename = typed.name;
    if (Object.keys(terms).length) await run("character set", { name: before.name, ...terms });
  };
  open(dialog, save, { name: before.name, player: before.player, npc: before.npc, level: before.level });
  for (const input of $$("[data-ability]", form)) input.value = before.abilities[input.dataset.ability] ?? "";
  for (const input of $$('[name="focus"]', form)) input.checked = before.focus.includes(input.value);
  fill(rows);
  for (const [skill, value] of Object.entries(before.skills)) addRow(pairsOf(before), skill, value);
  addRow(pairsOf(before));
  offerUnlisted();
  field("npc").onchange = () => ($("#met").hidden = !(field("npc").checked && before.unseen));
  field("npc").onchange();
  const opened = typedSheet();
}

/** An import brings in the monsters as well, and they would be many sheets to edit. */
function chooseParty(cast) {
  const recast = $("#recast");
  fill($(".chips", recast), active(cast).map((each) => chip("checkbox", "party", each.name)));
  open(recast, () => run("character party", { names: ticked(recast) }));
  for (const box of $$("input", recast)) box.checked = !cast.characters[box.value].npc;
  $("#nobody").onclick = () => $("form", recast).reset();
}

function merge(cast) {
  const merging = $("#merging");
  const names = ["", ...Object.keys(cast.characters).sort((one, other) => one.localeCompare(other))];
  for (const select of $$("select", merging)) fill(select, names.map((name) => h("option", { value: name }, name || "–")));
  open(merging, async (terms) => toast((await run("character merge", terms)).told[0].text));
}

export function drawCast(cast) {
  $("#merge").onclick = () => merge(cast);
  $("#choose-party").onclick = () => chooseParty(cast);
  latest = cast;
  options($("#skills"), [...new Set([...$$("#unlisted button").map((each) => each.value), ...Object.keys(cast.pairs)])]);
  const draw = (each) => {
    const tags = [each.player, each.npc && "GM's", ...each.remarks].filter(Boolean);
    return h(
      "li.person",
      { class: each.retired && "absent" },
      avatar(cast, each.name),
      h("div", h("h3", each.name, tags.map((tag) => [" ", h("span.tag", tag)]), each.unseen && [" ", h("span.tag.hush", "secret until met")]), h("small", each.sheet || "An empty sheet")),
      button(".small.quiet", each.retired ? "Recall" : "Retire", () => run(`character ${each.retired ? "recall" : "retire"}`, { name: each.name })),
      h("button.small", { "aria-label": `Edit ${each.name}`, onclick: () => edit(each) }, "Edit"),
    );
  };
  redraw($("#cast"), everyone(cast).sort((one, other) => one.retired - other.retired || one.npc - other.npc), draw, "No characters yet.");
}

for (const each of $$("#unlisted button")) {
  each.onclick = () => {
    const [name, worth] = rows.lastElementChild.children;
    name.value = each.value;
    name.oninput();
    worth.focus();
  };
}
$("#add-character").onclick = () => edit(BLANK);
