"""Small chat logs of Fantasy Grounds."""


def started(day):
    return f'<a name="x" /><b>Session started at 2026-03-{day:02} / 19:00</b>'


def rolled(words, formula, total):
    return f'<font color="#660066">{words}</font> [{formula} = {total}]<br />'


def said(words, colour="660066"):
    return f'<font color="#{colour}">{words.replace(">", "&#62;")}</font><br />'


def attack(who, target, total, verdict, weapon="Spear"):
    return [
        rolled(f"{who}: [ATTACK (M)] {weapon}", "d20+4", total),
        said(f"Attack [{total}] -> [at {target}] [{verdict}]"),
    ]


def damage(who, target, total, status="", weapon="Spear"):
    return [rolled(f"{who}: [DAMAGE (M)] {weapon}", "d8+2", total), said(f"Damage [{total}] -> [to {target}] {status}")]


def initiative(*names):
    return [rolled(f"{name}: [INIT]", "d20", 10 + at) for at, name in enumerate(names)]


AMBUSH = [
    started(14),
    *initiative("Orla", "Bandit 1", "Ogre"),
    said("[ROUND 1]", "261A12"),
    *attack("Bandit 1", "Orla", 9, "MISS"),
    *attack("Ogre", "Orla", 21, "HIT", "Club"),
    *damage("Ogre", "Orla", 7, weapon="Club"),
    said("[ROUND 2]", "261A12"),
    *attack("Orla", "Bandit 1", 18, "HIT"),
    *damage("Orla", "Bandit 1", 9, "[STATUS: Dying]"),
    rolled("Ogre: [SAVE] Wisdom", "d20", 13),
    said("Save [13][vs. DC 17] -> [for Ogre] [FAILURE]"),
    rolled("Ogre: [TOWER] [SKILL] Stealth", "d20", 3),
]


def written(folder, lines):
    path = folder / "chatlog.html"
    path.write_text("\n".join(lines) + "\n")
    return path
