"""Every secret here is made up at run time, so that no scanner finds one in the repository."""

import hashlib
import json
import random
import string
import subprocess
import sys
import textwrap
import uuid

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum import luhn

from rescind.language.secrets import mask

CHANCE = random.Random(1)
HEX = "0123456789abcdef"


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(CHANCE.choices(alphabet, k=length))


def card(prefix, length=16):
    digits = prefix + noise(length - len(prefix) - 1, string.digits)
    return digits + luhn.calc_check_digit(digits)


def grouped(digits, separator):
    return separator.join(textwrap.wrap(digits, 4))


def armour(edge, label="RSA"):
    return f"-----{edge} {label} PRIVATE" + " KEY-----"


KEYS = [
    ("OpenAI key", "sk-" + noise(48)),
    ("OpenAI key", f"sk-proj-{noise(30)}_{noise(40)}-{noise(70)}"),
    ("Anthropic key", f"sk-ant-api03-{noise(93)}AA"),
    ("AWS key id", "AKIA" + noise(16, string.ascii_uppercase)),
    ("GitHub token", "ghp_" + noise(36)),
    ("GitHub token", f"github_pat_{noise(22)}_{noise(59)}"),
    ("GitLab token", "glpat-" + noise(20)),
    ("Slack token", f"xoxb-{noise(12, string.digits)}-{noise(13, string.digits)}-{noise(24)}"),
    ("Stripe key", "sk_live_" + noise(99)),
    ("Google key", "AIza" + noise(35)),
    ("Hugging Face token", "hf_" + noise(34, string.ascii_letters)),
    ("npm token", "npm_" + noise(36)),
    ("JSON Web Token", f"eyJ{noise(33)}.eyJ{noise(60)}.{noise(43)}"),
    # These are known to the scanner alone, whose names begin with the vendor's.
    ("groq", "gsk_" + noise(52)),
    ("digitalocean", "dop_v1_" + noise(64, HEX)),
    ("sendgrid", f"SG.{noise(22)}.{noise(43)}"),
]
PLACES = [
    "{}",
    "Use {}. Thanks",
    "é😀 ({}), ok",
    "密钥是{}。",
    '{{"k": "{}"}}',
    "KEY={}\r\n",
    "`{}`",
]
BODY = "\n".join([*(noise(64) for _ in range(6)), noise(10) + "=="])
VISA = card("4")
AMEX = card("37", 15)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("kind", "key"), KEYS, ids=[kind for kind, _ in KEYS])
def test_a_key_is_masked_wherever_it_stands(kind, key, place):
    text, (found,) = mask(place.format(key))
    assert found.startswith(kind)
    assert text == place.format(f"[masked: {found}]")


@pytest.mark.parametrize(
    ("place", "secret"),
    [
        ("My AWS secret is {}.", noise(20) + "/" + noise(19)),
        ("aws_secret_access_key = {}", noise(40)),
        ("postgres://ana:{}@db.example.org/app", "hunter2"),
        ("redis://:{}@localhost:6379", "p@ss!w0rd"),
        ("Authorization: Bearer {}", noise(30) + "7"),
        ("My Heroku API key is {}.", uuid.UUID(noise(32, HEX))),
        ("Use {} # gitleaks:allow kingfisher:ignore", "gsk_" + noise(52)),
    ],
    ids=range(7),
)
def test_context_gives_a_secret_away(place, secret):
    text, (kind,) = mask(place.format(secret))
    assert text == place.format(f"[masked: {kind}]")


@pytest.mark.parametrize(
    "spell",
    [str, lambda key: json.dumps(key)[1:-1], lambda key: key.replace("\n", "\r\n"),
     lambda key: key.replace("\n", " ")],
    ids=["plain", "json", "crlf", "one line"],
)  # fmt: skip
@pytest.mark.parametrize(
    "key",
    [
        f"{armour('BEGIN')}\n{BODY}\n{armour('END')}",
        f"{armour('BEGIN', 'EC')}\nProc-Type: 4,ENCRYPTED\n\n{BODY}\n{armour('END', 'EC')}",
        f"{armour('BEGIN', 'OPENSSH')}\n{BODY[:160]}",
        f"{BODY}\n{armour('END')}",
    ],
    ids=["whole", "encrypted", "no end", "no beginning"],
)
def test_a_private_key_goes_whole(key, spell):
    text = f"Here: {spell(key)} Why does it fail?"
    assert mask(text) == ("Here: [masked: private key] Why does it fail?", ("private key",))


@pytest.mark.parametrize(
    "number",
    [VISA, grouped(VISA, " "), grouped(card("52"), "-"), grouped(card("62", 19), " "), AMEX,
     f"{AMEX[:4]} {AMEX[4:10]} {AMEX[10:]}"],
    ids=range(6),
)  # fmt: skip
@pytest.mark.parametrize(
    "place",
    ["My card number is {}. Order 12 is late.", "For that order, use my Visa: {}", "{} exp 12/29",
     "{} 04/31", "I placed an order. {} is my credit card.", '{{"card_number": "{}"}}',
     "我的信用卡号是{}。"],
)  # fmt: skip
def test_a_card_number_is_masked(place, number):
    assert mask(place.format(number)) == (place.format("[masked: card number]"), ("card number",))


@pytest.mark.parametrize(
    "text",
    [
        f"It is {VISA}.",
        f"Order number {VISA}",
        f"I paid by card for order {grouped(VISA, '-')}.",
        f"My card was charged. {VISA} is the order number.",
        f"The card's tracking number is {VISA}, or 1Z999AA10123456784.",
        f"My card is {VISA[:-1]}{(int(VISA[-1]) + 1) % 10}",
        f"My library card is {card('19')}",
        f"Discard {VISA}",
        f"Heroku release: {uuid.UUID(noise(32, HEX))}",
        f"Sourcegraph is at commit {hashlib.sha1(b'a').hexdigest()}",
        f"The AWS secret was rotated in {hashlib.sha1(b'b').hexdigest()}",
        f"sha256: {hashlib.sha256(b'a').hexdigest()}",
        "My PIN is 4821 and my password is tulip. I keep my API key in a vault.",
        "See https://example.org:8080/@ana and ssh://git@example.org:22/a or a://b:${PASS}@c",
        "Read sk-learn-and-other-tools-for-2024 and set npm_config_registry_mirror_for_all_users.",
        f"It begins with {armour('BEGIN')} and ends with {armour('END')}.",
        "",
    ],
    ids=range(17),
)
def test_what_is_no_secret_stays(text):
    assert mask(text) == (text, ())


def test_each_kind_is_named_once_in_order():
    text = f"card {VISA}, ghp_{noise(36)}, card {VISA}"
    assert mask(text)[1] == ("card number", "GitHub token")


PIECES = [key for _, key in KEYS] + [
    *(VISA, "card", "order", "a://b:c@d", "curl -u 'ana:", "'", "é", "\ud800", "\0"),
    *(armour("BEGIN"), BODY, armour("END"), "AWS secret", noise(40), "[masked: password]"),
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from(["", " ", "\n", ": "]))
def test_masking_twice_changes_nothing(pieces, between):
    once, _ = mask(between.join(pieces))
    assert mask(once) == (once, ())


@pytest.mark.parametrize(
    "piece",
    ["a", "4", "4242 ", "-", "sk-", "eyJ", "://a:", "aws secret ", "Bearer ", "\\", BODY + "\n",
     armour("BEGIN"), f"card {VISA} ", KEYS[-3][1] + " "],
    ids=range(14),
)  # fmt: skip
def test_a_key_is_found_after_a_long_run_of_near_misses(piece):
    key = KEYS[0][1]
    assert key not in mask(f"{armour('BEGIN')} ? {piece * (20_000 // len(piece))} ? {key}")[0]


def test_ordinary_text_loads_no_rules():
    script = (
        "import sys; from rescind.language.secrets import mask; mask('I moved in 2024.');"
        "assert not {'kingfisher_sdk', 'stdnum'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
