"""A sentence as words and marks, each of which knows its place and whether it is quoted."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rescind.language.cues.frames import Grammar
from rescind.language.extract.protocol import Said
from rescind.language.extract.voice import own_words
from rescind.language.terms import STOP, stem, word_list, words

GRAMMAR = Grammar("cues")
RELATIVES = frozenset(map(stem, word_list("relatives")))
LONGEST = 2000  # characters read of one text; a sentence is far shorter

# "Fly.io", "10:30", "$1,200", "C++" and "a@b.org" are each one word. Emoji are left out.
_TOKEN = re.compile(
    r"([$€£]?\w+(?:(?:[-./:@+]|,(?=\d{3}))\w+)*[+#%]*)(?:'([^\W\d]+))?"
    r"|[^\s\u200d\u2600-\u27bf\ufe0f\U0001f1e6-\U0001faff]"
)
_PLAIN = str.maketrans("’‘“”«»`", '\'\'"""""')
_SHORT = {short: full.split() for short, full in GRAMMAR.data["short"].items()}
_ENDINGS, BASES = GRAMMAR.data["endings"], GRAMMAR.pairs("irregular")


class Token(NamedTuple):
    word: str  # in lower case, with contractions spelt out
    text: str
    start: int
    end: int
    quoted: bool

    @property
    def is_name(self) -> bool:
        """A capital that the start of the sentence does not explain."""
        cased = self.text[1:] if self.start == 0 else self.text
        return cased != cased.lower() and self.word not in STOP

    @property
    def has_digit(self) -> bool:
        return any(map(str.isdigit, self.word))


Phrase = Sequence[Token]
Spoken = dict[int, list[Token]]


def lex(text: str) -> list[Token]:
    """The words and marks of a text, without quotation marks."""
    plain = text[:LONGEST]
    plain = plain.replace("`", '"') if plain.isascii() else plain.translate(_PLAIN)
    tokens: list[Token] = []
    quoted = single = False
    for found in _TOKEN.finditer(plain):
        whole, (start, end) = found[0], found.span()
        if whole == '"':
            quoted = not quoted
        elif whole == "'":
            single = not single and not plain[start - 1 : start].isalnum() and "'" in plain[end:]
        elif spelt := _SHORT.get(word := whole.lower()):
            tokens += [Token(part, part, start, end, quoted or single) for part in spelt]
        elif found[2] and (ending := _ENDINGS.get(found[2].lower())):
            host = found[1][:-1] if ending == "not" else found[1]
            tokens.append(Token(host.lower(), host, start, found.end(1), quoted or single))
            tokens.append(Token(ending, ending, found.end(1), end, quoted or single))
        else:
            tokens.append(Token(word, whole, start, end, quoted or single))
    return tokens


def spoken(sentences: Sequence[Said]) -> Spoken:
    """The tokens of each sentence that a person says in their own voice, by its index."""
    return {index: lex(sentences[index].text) for index in own_words(sentences)}


def bare(phrase: Phrase) -> list[str]:
    """The words to match frames against. A quoted word never counts as the speaker's own."""
    return ['"' if token.quoted else token.word for token in phrase]


def content(tokens: Iterable[Token]) -> frozenset[str]:
    """The terms that carry meaning, with irregular verbs in their plain form."""
    return frozenset([term for token in tokens for term in _telling(token.word)])


@lru_cache(maxsize=50_000)
def _telling(whole: str) -> tuple[str, ...]:
    parts = [] if whole in STOP else words(whole)
    return tuple(stem(BASES.get(word, word)) for word in parts if word not in STOP)
