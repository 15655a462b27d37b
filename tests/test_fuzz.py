"""No input that schemathesis makes from the OpenAPI document gives a 500.

FUZZ_EXAMPLES=100 runs it for longer.
"""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)
from service import bearer, shared_service  # noqa: F401

from rescind.api.access import VERBS
from rescind.schema.access import Role
from rescind.schema.wire import path_of

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 4))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture(scope="module")
def document(service):
    return schemathesis.openapi.from_dict(service.http.get("/openapi.json").json())


# A steward's verbs change the whole database, which the other tests share.
@pytest.mark.parametrize("verb", [verb for verb, role in VERBS.items() if role != Role.STEWARD])
def test_no_input_breaks(service, document, space, verb):
    operation = document[path_of(verb)]["POST"]
    token = service.token("owner", space)
    known = space.remember("Ana lives in Ghent", key="city").id

    @seed(1)
    @settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
    def call(case):
        # Made-up spaces and ids would stop at 403 and 404, short of the verb's work.
        if not verb.startswith("store."):
            case.query = {**(case.query or {}), "space": space.id}
        real = {"id": known, "inputs": [known], "spaces": [space.id]}
        if isinstance(case.body, dict):
            case.body |= {
                name: value
                for name, value in real.items()
                if isinstance(case.body.get(name), type(value))
            }
        case.call_and_validate(base_url=service.url, headers=bearer(token), checks=CHECKS)

    call()
