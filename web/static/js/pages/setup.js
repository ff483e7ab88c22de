// Set-up: characters, seats, sessions, house rules, import and export.

import { act, complain, onSubmit, run } from "../core/actions.js";
import { address, campaign, pages, read, request } from "../core/api.js";
import { $, $$, counted, download, fill, h, redraw, toast, when } from "../core/dom.js";
import { ask, offerPeople, open, opener } from "../core/forms.js";
import { undoImport } from "../setup/erasures.js";
import { offerImport } from "../setup/imports.js";
import { follow } from "../core/live.js";
import { party } from "../parts/party.js";
import { chosenRules, importSheets, offerFile } from "../setup/rulebooks.js";
import { drawSeats } from "../setup/seats.js";
import "../table/sessions.js";
import { drawCast } from "../setup/sheets.js";

let sessionsInView = 8;

function sessionRow({ session, title, name, started, start, end, absent, imported }) {
  const about = [when(started), imported && "imported", absent.length && `without ${absent.join(", ")}`].filter(Boolean);
  return h(
    "li.person",
    h("div", h("h3", name, !end && [" ", h("span.tag.success", "open")]), h("small", about.join(" · "))),
    h("a.button.small", { href: `${pages}/replay?session=${session}` }, "Replay"),
    opener("Title", "session title", { given: { session }, filled: { title } }),
    imported && undoImport(start),
  );
}

const refresh = follow(async () => {
  const [cast, { sessions }] = await Promise.all([read("characters"), read("sessions", { latest: sessionsInView }), drawSeats()]);
  drawCast(cast);
  offerPeople(document, party(cast).map((each) => each.name));
  redraw($("#session-list"), sessions.reverse(), sessionRow, "The first roll starts the first session.");
  $("#older").hidden = !(sessions.at(-1)?.session > 1);
  $("#end").hidden = !sessions.length || Boolean(sessions[0].end);
  $("#pairs").textContent = Object.entries(cast.pairs).map(([skill, ability]) => `${skill}\u00a0${ability}`).join(" · ");
  for (const select of $$("[data-switch]")) select.value = select.dataset.inForce = cast.switches[select.dataset.switch];
});

for (const select of $$("[data-switch]")) {
  // On a closed list an arrow key is a choice, and the log would get a house rule for each value passed.
  select.onkeydown = (event) => {
    if (!event.key.startsWith("Arrow") || !select.showPicker) return;
    event.preventDefault();
    select.showPicker();
  };
  select.onchange = async () => {
    try {
      const { told } = await run("rules set", { switches: [`${select.dataset.switch}=${select.value}`] });
      toast(told[0].text);
    } catch (error) {
      select.value = select.dataset.inForce;
      complain(error);
    }
  };
}
$("#older").onclick = () => {
  sessionsInView *= 4;
  refresh();
};
$("#pair").onclick = () => ask("rules pair");
$("#rename").onclick = () => ask("rename", { filled: { name: $(".name").textContent }, done: () => location.reload() });

$("#load").onclick = () => {
  open($("#loading"), async (terms) => {
    await run("rules load", { ...terms, rules: await chosenRules() });
    location.reload();
  });
  offerFile();
};

onSubmit($("#sheets"), async () => {
  const shown = $('#sheets [role="status"]');
  fill(shown);
  const { told, notices = [] } = await importSheets(campaign, $("#sheets").elements.sheets.files[0]);
  fill(shown, h("strong", told.length ? "The sheets are in." : "The sheets were like that already."), notices.map((notice) => h("span", notice)));
});

offerImport("import");

async function save(choice) {
  const response = await request(address("export", choice));
  const [, name] = response.headers.get("Content-Disposition").split("filename*=UTF-8''");
  download(decodeURIComponent(name), await response.blob());
}

onSubmit($("#export"), () => save(Object.fromEntries(new FormData($("#export")))));
$("#export [name=format]").onchange = ({ target }) => {
  $("#export [name=brief]").disabled = !["html", "md"].includes(target.value);
};
$("#backup").onclick = ({ currentTarget }) => act(currentTarget, () => save({ format: "jsonl", view: "gm" }));

$("#verify").onclick = ({ currentTarget }) =>
  act(currentTarget, async () => {
    const shown = $("#verified");
    fill(shown, "Verifying…");
    const { ok, events, problems } = await (await request(address("verify")).finally(() => fill(shown))).json();
    shown.classList.toggle("refusal", !ok);
    const verdict = ok ? `The chain of ${counted(events, "event")} is whole, and every result follows the rules.` : "The log has problems.";
    fill(shown, h("strong", verdict), problems.map((each) => h("span", `Event ${each.position}: ${each.message}`)));
  });
