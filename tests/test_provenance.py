"""Exports as W3C PROV, Mermaid and SVG."""

import json
import os
from collections import Counter
from pathlib import Path

import jsonschema_rs
import pytest
from chat import listed
from commands import rescind  # noqa: F401
from conftest import Clock
from prov.model import ProvDocument, ProvElement, ProvEntity
from world import live

from rescind import InvalidInput, LimitExceeded, NotFound, Store
from rescind.graph import provenance

DATA = Path(os.environ.get("TEST_DATA", Path(__file__).parents[2] / "shared/data"))
SCHEMA = DATA / "formats/prov-json/prov-json.schema.json"
ODD = 'Say """hi""" \\n \\" ) endBundle\r\n\t%% é😀 \x1b ends with \\'
FORMATS = {"prov-json": "json", "prov-n": "provn"}


@pytest.fixture(scope="module")
def world(login, tmp_path_factory):
    """A space with every kind of node, and the folder of its exports."""
    folder, clock = tmp_path_factory.mktemp("prov"), Clock()
    with Store.open(**login, clock=clock) as store:
        space = store.space(f"prov-{os.urandom(8).hex()}")
        live(space, clock, folder)
        space.remember(ODD, by=ODD, metadata={ODD: ODD})
        for format in FORMATS:
            space.export(folder / format, format=format)
        yield space, folder


def opened(path, format="prov-json"):
    return ProvDocument.deserialize(content=path.read_bytes().decode(), format=FORMATS[format])


def texts(document):
    entities = document.flattened().get_records(ProvEntity)
    named = ((entity.identifier.localpart.partition("record-")[2], entity) for entity in entities)
    return {id: next(iter(entity.value), None) for id, entity in named if id}


@pytest.mark.skipif(not SCHEMA.exists(), reason="TEST_DATA does not hold W3C's schema")
def test_the_json_is_valid(world):
    validator = jsonschema_rs.validator_for(json.loads(SCHEMA.read_text()), validate_formats=True)
    validator.validate(json.loads((world[1] / "prov-json").read_text()))


def test_both_formats_round_trip_and_hold_every_record(world):
    space, folder = world
    document = opened(folder / "prov-json")
    assert ProvDocument.deserialize(content=document.serialize()) == document
    assert opened(folder / "prov-n", "prov-n") == document
    records = listed(space) + listed(space, state="deleted")
    assert texts(document) == {record.id: record.text for record in records}
    assert not any(word in (folder / "prov-n").read_text() for word in ("Ghent", "Acme", "asthma"))


def test_every_edge_is_there_and_joins_declared_things(world, cypher):
    space, folder = world
    statements = opened(folder / "prov-json").flattened().get_records()
    declared = {one.identifier for one in statements if isinstance(one, ProvElement)}
    relations = [one for one in statements if not isinstance(one, ProvElement)]
    assert all({*relation.args[:2]} <= declared for relation in relations)
    rows = cypher("MATCH ({space: $space})-[e]->() RETURN type(e) AS type", space=space.id)
    edges = Counter(row["type"] for row in rows)
    assert Counter(relation.get_type().localpart for relation in relations) == {
        "Derivation": edges["WAS_DERIVED_FROM"],
        "Generation": edges["WAS_GENERATED_BY"],
        "Usage": edges["USED"],
        "Attribution": edges["WAS_ATTRIBUTED_TO"],
        "Association": edges["WAS_ASSOCIATED_WITH"],
        "Invalidation": edges["WAS_INVALIDATED_BY"],
        "Membership": edges["HAD_MEMBER"] - 1,  # but for the message that was kept out whole
        "Influence": edges["SUPERSEDES"] + edges["CONTRADICTS"] + edges["RESTATES"],
    }


@pytest.mark.parametrize("format", ["prov-json", "prov-n", "mermaid", "svg"])
def test_a_lineage_holds_no_more_and_a_receipt_owns_up(rescind, space, tmp_path, format):  # noqa: F811
    figs, path = space.remember("Likes figs"), tmp_path / "out"
    space.derive("Send a basket", inputs=[figs.id], by="planner@1")
    space.remember("Owns a kayak")
    done = rescind.json("export", path, "--format", format, "--id", figs.id, "--space", space.id)
    assert done["records"] == 2
    assert [word in path.read_text() for word in ("figs", "basket", "kayak")] == [True, True, False]
    stores = {store.name: store.removal for store in space.forget(figs.id).stores}
    assert stores["earlier exports"] == "outside_reach"


def test_a_refused_export_leaves_no_file_and_no_note(space, tmp_path, monkeypatch):
    monkeypatch.setattr(provenance, "RECORDS", 0)
    figs = space.remember("Likes figs")
    for error, given in (
        (InvalidInput, {"format": "svg"}),
        (InvalidInput, {"id": figs.id}),
        (NotFound, {"format": "prov-n", "id": "0" * 24}),
        (LimitExceeded, {"format": "prov-json"}),
    ):
        with pytest.raises(error):
            space.export(tmp_path / "out", **given)
    assert not [*tmp_path.iterdir()]
    assert "outside_reach" not in {store.removal for store in space.forget(figs.id).stores}
