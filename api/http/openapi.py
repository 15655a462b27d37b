"""The OpenAPI document, made from the verbs' signatures."""

from http import HTTPStatus
from importlib.metadata import version
from typing import Any, Literal

from pydantic import ConfigDict, TypeAdapter, create_model

from rescind.api.access import ARGUMENTS
from rescind.api.http.routes import JSON
from rescind.api.http.verbs import Verb
from rescind.schema import limits
from rescind.schema.inspector import LINK_PATH, InspectorLink, LinkArguments
from rescind.schema.wire import FILE, PROBLEM, RESULT_HEADER, STATUS, Offer, Problem, path_of

Json = dict[str, Any]

_ABOUT = """Long-term memory for AI agents that can be traced, corrected and taken back.

Each verb is a POST with its arguments as a JSON object. Press **Authorize** and give an API key to
try them here."""
_SPACE = {
    "name": "space",
    "in": "query",
    "required": True,
    "description": "The space's id: any text, compared exactly.",
    "schema": {"type": "string", "minLength": 1, "maxLength": limits.NAME_CHARS},
}
_FILE = {FILE: {"schema": {"type": "string", "format": "binary"}}}
_TEXT = {"text/plain": {"schema": {"type": "string"}}}


def _arguments(verb: Verb) -> TypeAdapter[Any]:
    name = verb.name.title().replace("_", "").replace(".", "") + "Arguments"
    fields: Json = verb.fields
    return TypeAdapter(create_model(name, __config__=ConfigDict(extra="forbid"), **fields))


def _responses(content: Json, *statuses: int, **more: Any) -> Json:
    refusals = {str(status): {"$ref": f"#/components/responses/{status}"} for status in statuses}
    return {"200": {"description": "Done.", "content": content, **more}} | refusals


def _operation(verb: Verb, arguments: Json, result: Json) -> Json:
    summary, _, rest = verb.doc.partition("\n\n")
    needs = [f"`{name}` needs *{role}*." for name, role in ARGUMENTS.items() if name in verb.fields]
    parameters = [_SPACE] if verb.in_space else []
    body: Json = {JSON: {"schema": arguments}}
    responses = _responses({JSON: {"schema": result}}, *STATUS.values())
    if verb.file == "upload":
        body = _FILE
        parameters += [
            {"name": name, "in": "query", "schema": TypeAdapter(annotation).json_schema()}
            for name, (annotation, _) in verb.fields.items()
        ]
    elif verb.file == "download":
        header = {"description": "The verb's result, as JSON.", "schema": {"type": "string"}}
        responses = _responses(_FILE, *STATUS.values(), headers={RESULT_HEADER: header})
    required = verb.file == "upload" or any(default is ... for _, default in verb.fields.values())
    return {
        "operationId": verb.name.replace(".", "_"),
        "tags": ["A space" if verb.in_space else "The store"],
        "summary": summary.replace("`", ""),
        "description": " ".join([rest, f"Needs the role *{verb.role}*.", *needs]).strip(),
        "parameters": parameters,
        "requestBody": {"required": required, "content": body},
        "responses": responses,
    }


def _service(name: str, summary: str, responses: Json) -> Json:
    operation = {"operationId": name, "tags": ["The service"], "summary": summary}
    keyless = {} if "401" in responses else {"security": list[Json]()}
    return {"get": operation | {"responses": responses} | keyless}


def _link(arguments: Json, result: Json) -> Json:
    return {
        "operationId": "inspector_link",
        "tags": ["A space"],
        "summary": "An expiring link to the inspector, for this space alone.",
        "description": "It may do what the key may do there, and never more than an *owner*.",
        "parameters": [_SPACE],
        "requestBody": {"required": False, "content": {JSON: {"schema": arguments}}},
        "responses": _responses({JSON: {"schema": result}}, *STATUS.values()),
    }


def document(verbs: list[Verb]) -> Json:
    mode: Literal["validation"] = "validation"
    models = (Offer, Problem, LinkArguments, InspectorLink)
    found, definitions = TypeAdapter.json_schemas(
        [
            *((f"{verb.name} arguments", mode, _arguments(verb)) for verb in verbs),
            *((verb.name, mode, verb.result) for verb in verbs),
            *((model.__name__, mode, TypeAdapter(model)) for model in models),
        ],
        ref_template="#/components/schemas/{model}",
    )
    schema = {name: schema for (name, _), schema in found.items()}
    paths = {
        path_of(v.name): {"post": _operation(v, schema[f"{v.name} arguments"], schema[v.name])}
        for v in verbs
    }
    offer = _responses({JSON: {"schema": schema["Offer"]}}, 401, 503)
    paths |= {
        LINK_PATH: {"post": _link(schema["LinkArguments"], schema["InspectorLink"])},
        "/v1": _service("offer", "The caller's key, and the verbs' signatures.", offer),
        "/health": _service("health", "Whether the process answers.", _responses(_TEXT)),
        "/ready": _service("ready", "Whether the database answers.", _responses(_TEXT, 503)),
        "/metrics": _service("metrics", "Prometheus metrics.", _responses(_TEXT, 401, 503)),
    }
    problem = {PROBLEM: {"schema": schema["Problem"]}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "rescind", "version": version("rescind"), "description": _ABOUT},
        "paths": paths,
        "security": [{"key": []}],
        "components": {
            "schemas": definitions["$defs"],
            "responses": {
                str(status): {"description": HTTPStatus(status).phrase, "content": problem}
                for status in STATUS.values()
            },
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }
