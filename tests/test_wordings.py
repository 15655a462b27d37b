"""The language rules together, on chat as people type it. Each file says how its lines read."""

from datetime import UTC, datetime, timedelta

import pytest
from wording import lines, pair

from rescind.language import changes, echoes, findings
from rescind.language.extract.protocol import Said
from rescind.language.sentences import split
from rescind.language.terms import terms

WEDNESDAY = datetime(2025, 10, 15, 10, tzinfo=UTC)


def found(text, said_at=WEDNESDAY):
    said = [Said(sentence, "user", None, said_at, 0) for sentence in split(text)]
    return findings.by_rules(said, with_claims=True)


def retires(old, new):
    before, after = found(old, WEDNESDAY - timedelta(days=200)), found(new.removeprefix("+ "))
    said = changes.Earlier(
        old, old, "source", "user", message="m", distance=2 if new[0] == "+" else None
    )
    records = [said] + [
        said._replace(id=one.text, text=one.text, kind="memory", subject=one.subject)
        for one in before.claims
    ]
    by_cue = [
        id
        for cue in after.cues
        for id in changes.retired(
            cue, [r for r in records if r.is_recent or set(cue.terms) & set(terms(r.text))]
        )
    ]
    by_key = [
        one.text
        for one in before.claims
        for other in after.claims
        if one.key and (one.key, one.subject) == (other.key, other.subject)
        if one.value != other.value
    ]
    assert not after.requests
    return bool(by_cue or by_key)


@pytest.mark.parametrize("line", lines("updates"))
def test_update(line):
    old, new, is_retired = pair(line)
    assert retires(old, new) == is_retired


@pytest.mark.parametrize(
    ("name", "label", "least"),
    [
        ("shifts", True, 0.8),
        ("shifts", False, 0.98),
        ("endings", True, 0.45),
        ("endings", False, 0.98),
    ],
)
def test_free_wordings_retire_and_hardly_any_look_alike_does(name, label, least):
    pairs = [(old, new) for old, new, given in map(pair, lines(name)) if given == label]
    assert sum(retires(*one) == label for one in pairs) >= least * len(pairs) > 0


@pytest.mark.parametrize("line", lines("lifetimes"))
def test_lifetime(line):
    text, last_days, _ = pair(line)
    ends = [claim.expires_at for claim in found(text).claims]
    days = [f"{end - timedelta(seconds=1):%m-%d}" if end else "lasts" for end in ends]
    assert days == last_days.split() or (last_days == "lasts" and not any(ends))


@pytest.mark.parametrize("line", lines("kinds"))
def test_kind(line):
    text, kind, _ = pair(line)
    claims = found(text).claims
    instructs = any(claim.is_instruction for claim in claims)
    if kind == "remark":
        assert not instructs
        assert "procedure" not in [claim.category for claim in claims]
    else:
        assert kind == ("instruction" if instructs else "memory" if claims else "nothing")


@pytest.mark.parametrize("line", lines("echoes"))
def test_echo(line):
    claim, reply, gives_away = pair(line)
    likeness = echoes.likeness(
        echoes.read(claim),
        echoes.read(reply.removeprefix("* ")),
        by_assistant=True,
        prompted=reply.startswith("* "),
    )
    assert (likeness is echoes.Likeness.REPEATS) == gives_away


@pytest.mark.parametrize(
    ("reply", "cosine", "prompted", "gives_away"),
    [
        ("Since you're expecting a baby, skip the brie.", 0.43, True, True),
        ("Since you're expecting a baby, skip the brie.", 0.43, False, False),
        ("You could bring flowers.", 0.43, True, False),
        ("Your daughter would enjoy the zoo.", 0.16, True, False),
    ],
)
def test_meaning_counts_where_a_prompted_reply_presumes_it(reply, cosine, prompted, gives_away):
    claim, said = echoes.read("I'm pregnant."), echoes.read(reply)
    likeness = echoes.likeness(claim, said, by_assistant=True, cosine=cosine, prompted=prompted)
    assert (likeness is echoes.Likeness.REPEATS) == gives_away
