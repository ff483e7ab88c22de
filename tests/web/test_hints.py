"""Over HTTP a next step is a request, and one that the caller may make."""

from domain.catalogue import COMMANDS
from domain.hints import ASK_THE_GM, FILE, retry, run, without
from tests.cli.text.test_hints import steps_made_by
from web.hints import READS, WRITES, hint_for, open_to


def error(client, command, **body):
    return client.post(command, json=body).json()["error"]


def test_the_steps_of_a_refusal_are_requests_that_work(service):
    gm, wall = service.gm(), {"what": "climb", "task": "wall", "dc": 15}
    gm.do("check", who="Mira", dice=[2], **wall)
    refusal = error(gm, "check", who="Bo", **wall)
    assert refusal["reason"] == "result_stands"
    assert refusal["hint"].splitlines() == [
        'spend a heroic point: POST reroll with {"id": 1}',
        'say what is new: POST change with {"task": ["wall"], "why": "WHAT CHANGED"}',
        'let each roll for it: POST amend with {"id": 1, "each": true, "why": "WHY"}',
        'overrule it: the same request with {"override": "WHY"}',
    ]
    reroll, change, amend, _ = refusal["steps"]
    for step in (reroll, amend, change):
        gm.do(step["path"], **step["arguments"], **step["blanks"])


def test_a_seat_is_sent_to_the_gm_for_what_it_cannot_do(service):
    gm, mira = service.gm(), service.seat("Mira")
    gm.do("check", who="Mira", what="climb", dc=15)
    gm.do("points/remove", name="Mira")
    assert [step["command"] for step in error(gm, "reroll", id=1)["steps"]] == ["points grant"]
    assert error(mira, "reroll", id=1)["hint"] == "ask the GM"
    gm.do("points/grant", name="Mira")
    gm.do("reroll", id=1)
    assert (error(mira, "reroll", id=1)["reason"], error(mira, "reroll", id=1)["hint"]) == (
        "roll_is_final",
        "ask the GM",
    )
    gm.do("call", who="Mira", what="listen", dc=15)
    assert error(mira, "reroll", id=2)["hint"] == 'roll it: POST roll with {"id": 2}'


def test_a_seat_keeps_the_steps_that_it_can_take():
    steps = [run("see the ids", "log"), run("void it", "void", id=1), retry("for a backup", view="gm")]
    assert open_to(steps, is_a_seat=True) == [steps[0], ASK_THE_GM]


def test_what_needs_the_servers_own_disk_is_left_to_its_host():
    steps = [retry("name another database", db=FILE), run("restore", "restore", file=FILE)]
    assert hint_for(open_to(steps, is_a_seat=False)) == "ask whoever runs this server"


def test_an_option_goes_by_the_name_of_its_field():
    assert hint_for(open_to([without("new", words="add to it")], is_a_seat=False)) == 'add to it: leave out "name"'


def test_each_command_in_a_step_has_its_route_or_is_for_the_terminal_alone(service):
    paths = service.gm().see("/openapi.json")["paths"]
    for method, routes in (("get", READS), ("post", WRITES)):
        for path in routes.values():
            whole = path if path.startswith("/") else f"/api/campaigns/{{campaign}}/{path}"
            assert method in paths[whole.replace("{check}", "{id}")], path
    named = {texts[1] for _, _, texts, _ in steps_made_by("run", "consult")}
    assert named - {*READS, *COMMANDS, *WRITES} == {"demo", "publish", "restore", "use"}
