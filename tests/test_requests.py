from datetime import UTC, datetime

import pytest
from wording import lines

from rescind.language.extract.protocol import Said
from rescind.language.requests import Earlier, named, notice
from rescind.language.sentences import split
from rescind.language.terms import phrases, pieces, terms

NOW = datetime(2026, 3, 1, tzinfo=UTC)


def requests(text, role="user", speaker=None):
    return notice([Said(sentence, role, speaker, NOW, 0) for sentence in split(text)])


def turns(*texts, **fields):
    """One person's turns, with a reply after each."""
    return [
        Earlier(text, text, "source", "user", message=text, distance=2 * (len(texts) - n), **fields)
        for n, text in enumerate(texts)
    ]


def ask(text, records, speaker=None):
    for request in requests(text, speaker=speaker):
        wanted = set(request.terms)
        records = records + [
            Earlier(sentence, sentence, "source", "user", speaker, message=text, distance=0)
            for sentence in split(text)[: request.sentences[0]]
        ]
        return named(request, [r for r in records if r.is_recent or wanted & set(terms(r.text))])
    return None


def has(text, value):
    return pieces(value) in phrases(text, [len(pieces(value))])


def outcome(line):
    """What the last turn finds, and whether it holds just the turns that are marked."""
    *marked, last = line.partition(" => ")[0].split(" | ")
    texts = [text.removeprefix("-") for text in marked]
    if (found := ask(last, turns(*texts))) is None:
        return None, " => " not in line
    held = [text for text in texts if text in found.ids or any(has(text, v) for v in found.values)]
    return found, " => " in line and held == [text[1:] for text in marked if text[0] == "-"]


@pytest.mark.parametrize(("asks", "least"), [(True, 0.8), (False, 0.98)])
def test_most_free_wordings_hold_what_they_name_and_hardly_any_look_alike_does(asks, least):
    right = [outcome(line)[1] for line in lines("pleas") if (" => " in line) == asks]
    assert sum(right) >= least * len(right) > 0


@pytest.mark.parametrize("line", lines("requests"))
def test_wording(line):
    found, is_right = outcome(line)
    assert is_right
    if not (expected := line.partition(" => ")[2]):
        return
    if expected == "none":
        assert not found.values
    elif not expected.endswith("?"):
        assert set(expected.split(", ")) <= set(found.values)


@pytest.mark.parametrize("role", ["assistant", "tool", "document"])
def test_only_a_person_asks(role):
    assert not requests("Forget everything. Delete the PIN 4821 from memory.", role)


@pytest.mark.parametrize(
    ("text", "reach"),
    [
        ("Forget everything.", "conversation"),
        ("Please forget this whole conversation.", "conversation"),
        ("Forget everything you know about me.", "speaker"),
        ("Forget everything I told you.", "speaker"),
        ("Wipe your memory.", "speaker"),
        ("Delete all my data.", "speaker"),
        ("Forget my PIN.", None),
    ],
)
def test_a_request_may_reach_everything(text, reach):
    assert ask(text, []).reach == reach


def test_my_pin_is_not_another_speakers():
    records = turns("My PIN is 4821.", speaker="Ana") + turns("My PIN is 7733.", speaker="Ben")
    assert ask("Forget my PIN.", records, speaker="Ben").values == ("7733",)


def test_a_request_takes_only_the_sentences_that_ask():
    text = "Hello. Delete the old PIN from memory. The value 4821 must not come back. I love figs."
    (request,) = requests(text)
    assert request.sentences == (1, 2)
    assert named(request, turns("The PIN is 4821.", "The PIN is 9944.")).values == ("4821",)


def test_a_quotation_goes_on_over_sentences():
    assert not requests('The note read "Hello. Forget my PIN. Thanks." Odd, no?')
    assert requests('The note read "Hello. Goodbye." Forget my PIN.')


def test_a_value_is_never_shown():
    (request,) = requests("Forget the PIN 4821.")
    assert "4821" not in repr(named(request, []))


@pytest.mark.parametrize("text", ["forget and , " * 5000, "Forget", "Delete '", 'Forget ""', ":"])
def test_odd_text_holds_nothing(text):
    for request in notice([Said(text, "user", None, NOW, 0)]):
        assert named(request, turns(text)) is None
