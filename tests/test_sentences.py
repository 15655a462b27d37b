import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rescind.language.sentences import MAX_BYTES, is_filler, split

# A "¦" marks where a unit ends.
SPLITS = [
    "I see Dr Ferreira for migraines.¦ I also row on Sundays.",
    "Dr. Ferreira deploys on Fly.io, e.g. The Shop, with Python 3.5.¦ It works.",
    "See https://example.org/a?b=c.D&e!F now.¦ Mail Ana.Silva@example.org.¦ Use os.Path here.",
    "J. K. Rowling lives in the U.K. and writes at 5 p.m. on weekdays.",
    "I have a Ph.D. in physics.¦ I take vitamin D.¦ My dog is Max.",
    "i love figs.¦ we deploy on heroku",
    "it was ok.¦ he said no.¦ we left!!¦ my dog is max",
    "i said no.¦ i'm vegan",
    "I am ill.¦ I said no.¦ Marta saw dr. Silva on St. Mark's Road.",
    "I love figs.¦We deploy on Heroku.",
    'He said "I am ill. I need help."¦ Then he left.',
    "I'm sad :( My cat died.¦ I will manage :)",
    "I love figs! 😀¦ We row. 👨‍👩‍👧¦ Bye. :)",
    "**I am vegan.**¦ Book a table.",
    "我喜欢无花果。¦我们住在北京！¦你呢？",
    "私は東京に住んでいます。¦猫が好きです。",
    "Я живу в г. Москве.¦ Люблю чай, т.е. зелёный.¦ А ты?",
    "¿Dónde vive el Sr. García?¦ ¡En Madrid!¦ Lo dice la Dra. Ruiz.",
    "# 1. Plan¦\nSteps:¦\n1. Buy figs.¦ Wash them.¦\n2. Eat¦\n   - slowly¦\n* rest¦\n\nthe end",
    "**1. Figs**¦\nAdd 1 lb. figs.¦ I weigh 150 lbs.¦ i row.¦\n**2.** Stir.¦ 3. Serve.",
    "| a. B | c |¦\n|---|---|¦\n| 1 | 2 |¦\nDone",
    "Title¦\n=====¦\ntext¦\n---¦\nmore",
    "Run this:¦\n```py\nx = 1. Y\n\n# no heading\n- no item\n```¦\nThen stop.",
    "````\n```\ninner\n```\n````¦\nAfter.¦\n~~~\nnever closed. At all",
    "```one``` is inline.¦\nSo this is prose.¦ Yes.",
    "i love figs¦\nwe deploy on heroku¦\nMy dog is Max",
    "i moved to porto last year with my whole family and our dog¦\nwe deploy on heroku",
    "I moved to Porto last year with my whole family and our dog¦\nWe deploy on Heroku.",
    "Name: Ana¦\nCity: Porto¦\nDiet: vegan.",
    "I went to see a doctor about\nmigraines.¦ It helped.",
    "- A long item that was wrapped by an editor at some\n  width or other.¦\n- Next",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("marked", SPLITS)
def test_units(marked, newline):
    marked = marked.replace("\n", newline)
    assert split(marked.replace("¦", "")) == [unit.strip() for unit in marked.split("¦")]


@pytest.mark.parametrize("width", range(45, 110, 3))
def test_wrapping_prose_changes_no_sentence(width):
    sentences = [
        "Last spring I moved from Ghent to Porto, where Dr. Ferreira treats my migraines.",
        "My sister Marta works at Linden Clinic and says that I should row less often.",
        "We deploy on Fly.io because Heroku became too dear for Acme Holdings in March.",
    ]
    units = split(textwrap.fill(" ".join(sentences), width))
    assert [unit.replace("\n", " ") for unit in units] == sentences


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("```\n" + "call(a, b); done\n" * 200 + "```", ("done", "```")),
        ("figs and plums, " * 200, ","),
        ("figs " * 600, "figs"),
        ("我喜欢无花果，" * 200, "，"),
    ],
    ids=["lines", "clauses", "words", "chinese"],
)
def test_long_units_are_cut_at_the_best_break(text, ending):
    units = split(text)
    assert len(units) > 1
    assert all(unit.endswith(ending) and len(unit.encode()) <= MAX_BYTES for unit in units)


PIECES = [*" \n\t.!?,'\"()*|#。😀é我я\u2028\x85İß", "\n\n", "```", "1. ", "- ", "we", "Dr.", "Figs"]
texts = st.lists(st.sampled_from([*PIECES, "word " * 90, "x" * 500]) | st.text(max_size=3)).map(
    "".join
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(texts)
def test_units_are_short_verbatim_slices_that_lose_nothing(text):
    rest = text
    for unit in split(text):
        assert unit and unit == unit.strip()
        assert len(unit.replace("\r\n", "\n").encode()) <= MAX_BYTES
        assert rest.lstrip().startswith(unit)
        rest = rest.lstrip().removeprefix(unit)
    assert not rest.strip()


@settings(derandomize=True, deadline=None)
@given(texts.filter(lambda text: "\r" not in text))
def test_crlf_is_the_same_as_lf(text):
    assert split(text.replace("\n", "\r\n")) == [unit.replace("\n", "\r\n") for unit in split(text)]


@pytest.mark.parametrize(
    "piece", [*"a.'` >-😀", "a. ", "a\n", '"A. ', "1.", ". 😀", "\ud800"], ids=ascii
)
def test_a_long_run_of_one_piece_loses_nothing(piece):
    text = piece * (20_000 // len(piece)) + "x"
    assert "".join("".join(split(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "sentence",
    ["ok thanks!", "Hi there", "Sure, sounds good.", "---", "|---|:-:|", "No.", "HEARTBEAT_OK",
     "You’re welcome!", "okaaay", "coool", "ok, carry on", "Thanks! 😊", "…"],
)  # fmt: skip
def test_filler(sentence):
    assert is_filler(sentence)


@pytest.mark.parametrize(
    "sentence",
    ["Hi Ana", "ok 42", "No nuts.", "👍", "gracias", "好的", "Yes, I am vegan", "thanks, I moved",
     "I see Dr Ferreira", "€", "Good Friday", "God", "AAA", "Not good."],
)  # fmt: skip
def test_a_possible_fact_is_not_filler(sentence):
    assert not is_filler(sentence)
