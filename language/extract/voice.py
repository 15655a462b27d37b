"""Which sentences a person says in their own voice: not quoted, pasted, imagined or joked."""

from collections.abc import Sequence
from itertools import groupby

from rescind.language.english import is_word
from rescind.language.extract.forms import form, straight
from rescind.language.extract.protocol import Said


def own_words(sentences: Sequence[Said]) -> list[int]:
    """The indexes of the sentences that may yield claims."""
    spoken = (index for index, said in enumerate(sentences) if said.role == "user")
    return [
        index
        for _, message in groupby(spoken, lambda index: sentences[index].message)
        for index in _in_message({index: straight(sentences[index].text) for index in message})
    ]


def _in_message(texts: dict[int, str]) -> list[int]:
    own: list[int] = []
    in_quotation = False
    for index, text in texts.items():
        is_quoted = in_quotation or _is_set_off(text)
        # An inch mark (27") opens nothing.
        marks = text.count('"')
        is_inches = marks == 1 and not in_quotation and text.partition('"')[0][-1:].isdigit()
        in_quotation ^= marks % 2 == 1 and not is_inches
        if is_quoted:
            continue
        if form("hands_back").match(text):
            own.clear()
        elif form("hands_over").search(text):
            break
        elif joke := form("joke").search(text):
            if joke.start() < 8 and own[-1:] == [index - 1]:  # it opens the sentence
                own.pop()
        else:
            own.append(index)
    return own


def _is_set_off(text: str) -> bool:
    if text.startswith(('"', "'")):
        return text[0] not in text[1:].rstrip(".!?,")[:-1].replace("'m", "").replace("'t", "")
    if label := form("label").match(text):  # a line of somebody's chat
        name = label["label"]
        return name.lower() in ("system", "assistant", "user") or (
            not form("lead").match(text) and (is_word(name.title()) or not is_word(name.lower()))
        )
    return bool(form("set_off").match(text))
