import pytest

from rescind.language.english import is_english, is_word

ENGLISH = """Forget my PIN
FORGET MY PIN
Forget Zorblax
long answers, please
I live in La Paz
i use kubectl and neovim
My name is Иван
I love jalapeños and crème brûlée
We deploy on Fly.io
Moved to Porto
Vegetarian
I’m vegan
My Chinese name is 王伟
Delete that
no more soy milk for me"""

OTHER = """Vergiss meine PIN
PIN vergessen
Ich bin in Berlin
Was will die Bank?
Die Katze war also in Rom
Ik woon in Gent
Dat was of is over
Mijn water is warm
J'habite à Paris
Oublie mon code PIN
Je suis allergique aux noix
Vivo en Madrid
No me gusta el chocolate
Eu moro no Porto
I gatti sono belli
Jag bor i Stockholm
Mieszkam w Warszawie i to lubię
Saya suka kopi
Я живу в Москве
Забудь мой PIN
我喜欢 Python and Rust
東京に住んでいます
أعيش في القاهرة
12345
"""


@pytest.mark.parametrize("text", ENGLISH.split("\n"))
def test_english_is_recognised_however_short(text):
    assert is_english(text)


@pytest.mark.parametrize("text", OTHER.split("\n"))
def test_other_languages_are_not_english(text):
    assert not is_english(text)


def test_the_lexicon_knows_case():
    assert is_word("mark") and is_word("Mark") and is_word("Lyon") and is_word("colour")
    assert not is_word("lyon") and not is_word("\ud800")
