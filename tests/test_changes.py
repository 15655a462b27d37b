from datetime import UTC, datetime

import pytest
from wording import lines

from rescind.language.changes import Earlier, notice, replaced, retired
from rescind.language.extract.builtin import Builtin
from rescind.language.extract.protocol import Said
from rescind.language.sentences import split
from rescind.language.terms import terms

NOW = datetime(2026, 3, 1, tzinfo=UTC)


def cues(text, role="user", speaker=None):
    return notice([Said(sentence, role, speaker, NOW, 0) for sentence in split(text)])


def source(text, **fields):
    return Earlier(**{"id": text, "text": text, "kind": "source", "role": "user", **fields})


def gone(text, *earlier, speaker=None):
    """What the text retires, among the records that a search for its cues would bring."""
    records = [source(one) if isinstance(one, str) else one for one in earlier]
    return [
        id
        for cue in cues(text, speaker=speaker)
        for id in retired(
            cue, [one for one in records if one.is_recent or set(cue.terms) & set(terms(one.text))]
        )
    ]


@pytest.mark.parametrize("line", lines("changes"))
def test_wording(line):
    old, new = line.split(" => " if " => " in line else " || ")
    assert gone(new, old) == ([old] if " => " in line else [])


@pytest.mark.parametrize("line", lines("changes"))
def test_wording_beside_the_extracted_memories(line):
    old, new = line.split(" => " if " => " in line else " || ")
    memories = [
        source(claim.text, id=f"m{n}", kind="memory", subject=claim.subject, message="m")
        for n, claim in enumerate(Builtin().extract([Said(old, "user", None, NOW, 0)]))
    ]
    found = gone(new, source(old, message="m"), *memories)
    assert len(found) == (" => " in line)
    assert not memories or old not in found


@pytest.mark.parametrize("role", ["assistant", "tool", "document"])
def test_only_a_person_announces_a_change_or_has_a_statement_retired(role):
    assert not cues("We no longer use Heroku.", role)
    assert not gone("We no longer use Heroku.", source("We deploy on Heroku.", role=role))


def test_another_speakers_statement_stands():
    ana, ben = (source("I enjoy running.", id=name, speaker=name) for name in ("Ana", "Ben"))
    assert gone("I don't enjoy running any more.", ana, ben, speaker="Ana") == ["Ana"]


def test_a_memory_is_matched_by_its_subject():
    own = source("Ana enjoys running", kind="memory", subject="Ana")
    sisters = source("Enjoys running", kind="memory", subject="sister", speaker="Ana")
    assert gone("I don't enjoy running any more.", own, sisters, speaker="Ana") == [own.id]
    assert gone("My sister no longer enjoys running.", own, sisters, speaker="Ana") == [sisters.id]


def test_the_memory_of_a_clause_is_named_in_place_of_its_sentence():
    sentence = source("I'm allergic to nuts and love running.", message="m")
    nuts, running = (
        source(text, kind="memory", message="m")
        for text in ("I'm allergic to nuts", "love running")
    )
    assert gone("I can't stand running any more.", sentence, nuts, running) == [running.id]


def test_a_vague_change_takes_the_one_thing_that_it_can_mean():
    tax, essay = "The tax deadline is Monday.", "The essay deadline is Tuesday."
    assert gone("The deadline moved to Friday.", tax) == [tax]
    assert gone("The deadline moved to Friday.", tax, essay) == []
    assert gone("The deadline moved to Friday.", tax, source(essay, distance=2)) == [essay]
    assert gone("The tax deadline moved to Friday.", tax, essay) == [tax]


def test_a_value_that_changed_before_changes_again():
    assert gone("The deadline moved to Monday.", "The deadline moved to Friday.")
    assert gone("We moved to Render.", "We switched from Heroku to Fly.io.")
    assert gone("I no longer like olives.", "I used to hate olives, but now I love them.")


def test_that_means_the_last_thing_said():
    task, other = "I need to call the plumber.", "I need to buy milk."
    assert gone("That's done.", other, source(task, distance=2)) == [task]
    assert gone("That's done.", task) == []
    assert gone("That's done.", source(task, distance=2), source(other, distance=2)) == []
    assert gone("About the milk. Take it off my list.", task, other) == [other]


def test_a_slip_is_put_right():
    said = source("The meeting is at 3pm.", distance=2)
    assert gone("Sorry, I meant 4pm.", said) == [said.id]
    assert gone("Sorry, I meant 4pm.", said._replace(distance=None)) == []


@pytest.mark.parametrize(
    ("text", "ends", "corrects"),
    [
        ("That's done.", True, False),
        ("Remove milk from my list.", True, False),
        ("I prefer TypeScript now.", False, False),
        ("I used to use Heroku but we moved everything to Fly.io.", False, False),
        ("Actually it's Flat 15, not 14.", False, True),
    ],
)
def test_a_cue_says_what_sort_of_change_it_is(text, ends, corrects):
    assert [(cue.ends, cue.corrects) for cue in cues(text)] == [(ends, corrects)]


def test_a_quotation_finds_the_statement_that_it_quotes():
    texts = ["We deploy on Heroku.", "We never deploy on Heroku.", "I love figs.", "Vivo en Gante."]
    records = [*map(source, texts), source("We deploy on Heroku.", id="ben", speaker="Ben")]
    assert replaced("we deploy on Heroku", None, records) == texts[:1]
    assert replaced("Vivo en Gante", None, records) == texts[3:]
    assert replaced("I love plums", None, records) == []
    assert replaced("", None, records) == []


@pytest.mark.parametrize(
    "text", ["from to not , " * 5000, "now", "'", '"', "I", ", and", "used to"]
)
def test_odd_text_retires_nothing(text):
    said = [Said(text, "user", None, NOW, 0)]
    assert not [id for cue in notice(said) for id in retired(cue, [source(text)])]
