"""Making fingerprints again under another secret, from the content that is still there."""

from collections.abc import Iterable

from rescind.graph.work import Work
from rescind.schema.exchange import Line, MessageLine, RecordLine, SummaryLine
from rescind.schema.fingerprints import Fingerprints
from rescind.schema.records import is_named

RECORD_PRINTS = ("text_print", "subject_print", "key_print", "value_print")


class Translation:
    """Learns new fingerprints from live lines, so that tombstones keep their place beside them.

    What no live line shares with a tombstone keeps its old fingerprint, and matches nothing.
    """

    def __init__(self, prints: Fingerprints) -> None:
        self._prints = prints
        self._claims: dict[str | None, str] = {}
        self.names: dict[str, str] = {}

    def learn(self, line: Line) -> None:
        if isinstance(line, RecordLine):
            self._name(line.agent_print, line.by)
            if line.text and line.kind == "memory":
                for name, new in self._prints.claim(line.text, dict(line)).items():
                    self._claims[getattr(line, name)] = new
        elif isinstance(line, MessageLine):
            self._name(line.conversation_print, line.conversation)
        elif isinstance(line, SummaryLine):
            self._name(line.print, line.name)

    def _name(self, old: str, name: str | None) -> None:
        if name and old not in self.names:
            self.names[old] = self._prints.name(name)

    def record(self, line: RecordLine) -> RecordLine:
        update = {name: self._claims.get(old := getattr(line, name), old) for name in RECORD_PRINTS}
        if line.text:
            update["text_print"] = self._prints.text(line.text)
        update["agent_print"] = self.names.get(line.agent_print, line.agent_print)
        return line.model_copy(update=update)

    def message(self, line: MessageLine) -> MessageLine:
        update = {
            "conversation_print": self.names.get(line.conversation_print, line.conversation_print)
        }
        if line.external_id:
            update["external_print"] = self._prints.name(line.external_id)
        return line.model_copy(update=update)

    def summary(self, line: SummaryLine) -> SummaryLine:
        return line.model_copy(update={"print": self.names.get(line.print, line.print)})


def wordings(work: Work, message_ids: Iterable[str]) -> None:
    """Fingerprint these stored messages from their sentences, where all are still there."""
    messages = []
    for row in work.stream("transfer/wordings", ids=list(message_ids)):
        name = next(filter(is_named, row["names"]), None)
        print_ = work.prints.message(row["role"], name, row["sentences"])
        messages.append({"id": row["id"], "print": print_, "prints": [print_]})
    work.run("transfer/reprint", records=[], messages=messages, names=[])
