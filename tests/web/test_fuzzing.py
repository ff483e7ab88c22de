"""Schemathesis finds no server error in any operation, and no answer that breaks its schema."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.web.service import InThread
from web.limits import Pace

EXAMPLES = int(os.environ.get("LETITROLL_FUZZ", "4"))
# Random text would stop at the first unknown name, short of the rules.
KNOWN = {"who": "Mira", "what": "climb", "name": "Bo", "old": "Bo", "character": "Mira"}


@pytest.mark.filterwarnings("ignore::hypothesis.errors.HypothesisWarning")
def test_no_request_is_a_server_error(any_game):
    any_game("new Crypt Mira Bo", "check Mira climb --dc 10", "call Bo listen --dc 10", "contest Mira:str Bo:str")
    with InThread(any_game.location, writes=Pace(1_000, 1_000)) as service:
        host, campaign = service.host, service.host.see("me")["campaign"]

        def as_the_host(request):
            # A guest's routes take an invitation, and the GM's routes may just have ended the last one.
            token = (
                host.do(f"/api/campaigns/{campaign}/invitations")["token"]
                if "/api/invitation" in request.url
                else host.token
            )
            request.headers["Authorization"] = f"Bearer {token}"
            return request

        schema = schemathesis.openapi.from_dict(host.see("/openapi.json"))
        operations = [each.ok() for each in schema.get_all_operations()]
        # A stream has no end to wait for.
        for operation in (each for each in operations if not each.path.endswith("/events")):
            cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])

            @given(cases, st.booleans())
            @settings(
                max_examples=EXAMPLES,
                deadline=None,
                database=None,
                derandomize=True,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            def answers(case, with_known_names):
                if "{campaign}" in case.path:
                    case.path_parameters["campaign"] = campaign
                if with_known_names and isinstance(case.body, dict):
                    case.body |= {key: KNOWN[key] for key in case.body.keys() & KNOWN}
                response = case.call(service.url, auth=as_the_host)
                assert response.status_code < 500, response.text
                assert response.status_code != 401, case.as_curl_command()
                case.validate_response(response, checks=[response_schema_conformance])

            answers()
        assert host.see(f"/api/campaigns/{campaign}/verify")["problems"] == []
