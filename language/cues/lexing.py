"""A sentence as words and marks, each of which knows its place and whether it is quoted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rescind.language.cues.frames import Grammar
from rescind.language.extract.protocol import Said
from rescind.language.terms import STOP, stem, word_list, words

GRAMMAR = Grammar("cues")
RELATIVES = frozenset(map(stem, word_list("relatives")))
LONGEST = 2000  # characters read of one text; a sentence is far shorter

# "Fly.io", "10:30", "$1,200", "C++" and "a@b.org" are each one word.
_TOKEN = re.compile(r"([$€£]?\w+(?:(?:[-./:@+]|,(?=\d{3}))\w+)*[+#%]*)(?:'([^\W\d]+))?|\S")
_PLAIN = str.maketrans("’‘“”«»`", '\'\'"""""')
_SHORT = {short: full.split() for short, full in GRAMMAR.data["short"].items()}
_ENDINGS, BASES = GRAMMAR.data["endings"], GRAMMAR.pairs("irregular")
_REPORTS, _PASTED, _OWN = map(GRAMMAR.words, ("reports", "pasted", "own"))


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


def lex(text: str, quoted: bool = False) -> list[Token]:
    """The words and marks of a text, without quotation marks. It may start inside a quotation."""
    plain = text[:LONGEST].translate(_PLAIN)
    tokens: list[Token] = []
    single = False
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


def bare(phrase: Phrase) -> list[str]:
    """The words to match frames against. A quoted word never counts as the speaker's own."""
    return ['"' if token.quoted else token.word for token in phrase]


def content(tokens: Iterable[Token]) -> frozenset[str]:
    """The terms that carry meaning, with irregular verbs in their plain form."""
    return frozenset(
        stem(BASES.get(word, word))
        for token in tokens
        if token.word not in STOP
        for word in words(token.word)
        if word not in STOP
    )


def own_words(sentences: Sequence[Said]) -> Iterator[tuple[int, list[Token]]]:
    """The sentences of people's turns, by index, up to where a message pastes or reports text."""
    message, quoted, pasted = None, False, False
    for index, said in enumerate(sentences):
        if said.message != message:
            message, quoted, pasted = said.message, False, False
        if said.role != "user" or pasted or said.text.startswith((">", "```", "~~~", "|")):
            continue
        tokens = lex(said.text, quoted)
        quoted ^= said.text.translate(_PLAIN).count('"') % 2 == 1
        if ":" in said.text and (colon := _introduction(tokens)):
            tokens, pasted = tokens[:colon], not any(token.quoted for token in tokens[colon:])
        yield index, tokens


def _introduction(tokens: Phrase) -> int | None:
    """Where the colon is, in "Tom wrote: …" or "Here is the email: …"."""
    found = bare(tokens)
    if ":" not in found:
        return None
    lead = set(found[: (colon := found.index(":"))])
    introduces = lead & _REPORTS or (lead & _PASTED and lead & GRAMMAR.words("shows"))
    return colon if introduces and not lead & _OWN else None
