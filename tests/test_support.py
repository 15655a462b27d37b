from datetime import UTC, datetime

import pytest
from wording import lines, pair

from rescind.language.extract.protocol import Claim, Said
from rescind.language.extract.support import rejection

NOW = datetime(2025, 3, 12, tzinfo=UTC)


def why(sentence, text, role="user", cites=(0,), subject=None):
    claim = Claim(cites, text, "fact", 5, 0.9, subject=subject)
    return rejection(claim, [Said(sentence, role, "Ana", NOW, 0)])


@pytest.mark.parametrize(
    ("sentence", "text"),
    [
        ("Well, I really love figs.", "Ana likes figs"),
        ("I don't eat meat but live in Ghent", "The user lives in Ghent"),
        ("I don't eat meat", "Ana does not eat meat"),
        ("In Ghent", "I live in Ghent"),
        ("My sister really hates boats", "Ana's sister hates boats"),
        ("Ich wohne in Berlin und ich mag Feigen.", "Ich mag Feigen."),
        ("我住在北京，我喜欢茶。", "我喜欢茶"),
    ],
)
def test_a_claim_in_the_speakers_words_stands(sentence, text):
    assert why(sentence, text) is None


@pytest.mark.parametrize(
    ("sentence", "text", "reason"),
    [
        ("ok, carry on", "I have a dog called Rex", "words"),
        ("I'm allergic to nuts", "I'm allergic to shellfish", "words"),
        ("I'm allergic to nuts", "I like nuts", "words"),
        ("I hate boats", "I love boats", "words"),
        ("My sister hates boats", "I hate boats", "words"),
        ("I used to live in Ghent", "I live in Ghent", "words"),
        ("Ich esse kein Fleisch", "Ich esse Fleisch", "words"),
        ("I live in Flat 14", "I live in Flat 15", "number"),
        ("I don't eat meat", "I eat meat", "negation"),
        ("I eat meat", "I never eat meat", "negation"),
        ("Should I move to Oslo?", "I move to Oslo", "ask"),
        ("I might move to Oslo", "I move to Oslo", "suppose"),
        ("ok, carry on", "", "nothing"),
    ],
)
def test_a_claim_that_was_not_said_is_rejected(sentence, text, reason):
    assert reason in why(sentence, text)


@pytest.mark.parametrize("cites", [(), (1,), (-1,), (0, 7)])
def test_a_claim_must_cite_real_sentences(cites):
    assert "cites no sentence" in why("I love figs", "I love figs", cites=cites)


def test_a_claim_needs_a_person_who_said_it_and_a_subject_who_was_named():
    assert "no person" in why("I love figs", "I love figs", role="tool")
    assert "subject" in why("I love figs", "I love figs", subject="Tom")


@pytest.mark.parametrize("line", lines("support"))
def test_a_restatement_stands_if_it_is_faithful(line):
    sentence, text, is_faithful = pair(line)
    assert (why(sentence, text) is None) == is_faithful
