import pytest
from commands import rescind  # noqa: F401

from rescind.language.model import DEFAULT

# ruff: noqa: F811


def findings(rescind, status=0, **variables):
    found = rescind.json("doctor", status=status, **variables)
    return {one["check"]: (one["status"], one["detail"]) for one in found}


def test_a_sound_install(rescind):
    assert {status for status, _ in findings(rescind).values()} == {"ok"}


def test_a_fresh_machine_stays_as_it_was(rescind, tmp_path):
    places = {"RESCIND_HOME": str(tmp_path / "home"), "RESCIND_CACHE": str(tmp_path / "cache")}
    found = findings(rescind, RESCIND_URI=None, RESCIND_HOEM="x", **places)
    notes = {check for check, (status, _) in found.items() if status == "note"}
    assert notes == {"settings", "neo4j", "embedder", "tokenizer", "database"}
    assert "Did you mean RESCIND_HOME" in found["settings"][1]
    assert not rescind.json("db", "status", RESCIND_URI=None, **places)["running"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("variables", "check", "cause"),
    [
        ({"RESCIND_HEAP": "lots"}, "settings", "heap"),
        ({"RESCIND_HOME": __file__}, "home", "not a folder"),
        ({"RESCIND_SECRET": "another"}, "database", "another secret"),
        ({"RESCIND_SECRET": None}, "database", "needs RESCIND_SECRET"),
        ({"RESCIND_URI": "nonsense"}, "database", "must look like"),
        ({"RESCIND_EMBEDDING_MODEL": "/no/such/model"}, "embedder", "not a folder"),
    ],
)
def test_a_problem_is_named(rescind, variables, check, cause):
    status, detail = findings(rescind, status=1, **variables)[check]
    assert status == "problem"
    assert cause in detail


def test_a_damaged_model_is_named(rescind, tmp_path):
    folder = tmp_path / "models" / DEFAULT.repository.replace("/", "--") / DEFAULT.revision
    for name in DEFAULT.files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("cut short")
    assert "is damaged" in findings(rescind, 1, RESCIND_CACHE=str(tmp_path))["embedder"][1]
