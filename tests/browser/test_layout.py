"""No page cuts off a choice, breaks a word or runs its tabs together, on any screen and with large text."""

import pytest
from playwright.sync_api import expect

STORY = ("/sessions", "/sessions/1", "/characters/1")
PAGES = ("", "/replay", "/replay?search=natural", "/luck", "/setup", "/audit/5", "/seat")
FAULTS = """(root) => {
  const faults = [], seen = (node) => node.checkVisibility() && !node.closest(".unseen, .skip, svg, option, textarea");
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  const pen = document.createElement("canvas").getContext("2d");
  for (const select of [...root.querySelectorAll("select")].filter(seen)) {
    const style = getComputedStyle(select), text = select.selectedOptions[0]?.text ?? "";
    pen.font = style.font;
    const room = select.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) - 16;
    if (pen.measureText(text).width > room && select.offsetWidth < width * 0.75) faults.push(`cut off: ${text}`);
  }
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode()) {
    const node = texts.currentNode, parent = node.parentElement;
    if (!seen(parent)) continue;
    for (const word of node.data.matchAll(/(?<![\\w:/])[A-Za-z0-9]{2,12}(?![\\w/])/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const lines = [...range.getClientRects()], box = parent.closest("a, button, .chip")?.getBoundingClientRect();
      const spills = (line) => line.left < box.left - 1 || line.right > box.right + 1;
      const where = () => `${word[0]} in ${parent.tagName} of .${parent.closest("[class]").className}`;
      if (lines[0]?.top !== lines.at(-1)?.top && !parent.closest("code")) faults.push(`broken: ${where()}`);
      const isShortened = getComputedStyle(parent).textOverflow === "ellipsis";
      if (box && !isShortened && lines.some(spills)) faults.push(`spills: ${where()}`);
    }
  }
  return [...new Set(faults)];
}"""


EVERYWHERE = f"() => ({FAULTS})(document.querySelector('dialog') ?? document.body)"
DIALOGS = {
    "": ("Scene", "Note", "Change", "Undo", "Bo has"),
    "/setup": ("Edit Bo", "Choose the party", "Merge", "Erase a name", "Make a GM's link", "Revoke",
               "Load another", "Pair a skill", "Rename"),
    "/sessions": ("End session",),
    "/audit/5": ("Amend", "Void"),
    None: ("Delete",),
}  # fmt: skip


def faults_at_each_size(page):
    for text in ("200%", "100%"):
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text)
        for width in (320, 375, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            yield from (f"{width} px, {text}: {fault}" for fault in page.evaluate(EVERYWHERE))


@pytest.mark.parametrize("rules", [None, "pf2e"])
def test_every_page_fits(site, game, rules):
    if rules:
        site.campaign = game(f"new Crypt Mirabel Bo --rules {rules}")["campaign_id"]
        game(*(f"check Mirabel athletics --task door{face} --dc 15 --dice {face}" for face in (1, 9, 16, 20, 2)))
    else:
        game("demo --seed 1")
        site.campaign = game("campaigns")["campaigns"][0]["id"]
    page, faults = site.gm(), []
    for path in (*PAGES, *(() if rules else STORY), None):
        if path is None:
            page.goto(site.url)
            expect(page.locator("#campaigns")).to_be_visible()
        else:
            expect(site.go(page, path).locator("main li, main .roll").first).to_be_attached()
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        faults += [f"{path}, {fault}" for fault in faults_at_each_size(page)]
        for name in DIALOGS.get(path, ()):
            page.get_by_role("button", name=name).first.click()
            expect(page.get_by_role("dialog")).to_be_visible()
            faults += [f"{name}, {fault}" for fault in faults_at_each_size(page)]
            page.keyboard.press("Escape")
    assert not faults, "\n".join(faults)
