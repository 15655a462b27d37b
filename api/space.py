"""The verbs of one space. HTTP and the CLI call these, and so share their checks."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from pydantic import Field

from rescind.api.files import file_errors, replacing
from rescind.api.formats.exchange import read_export
from rescind.api.parts import Parts
from rescind.api.recall import MAX_TOKENS
from rescind.api.steward import SpaceStewardship
from rescind.api.upkeep import SpaceUpkeep
from rescind.graph import (
    audit,
    erase,
    forget,
    lineage,
    load,
    read,
    receipts,
    remember,
    requests,
    supersede,
    suppress,
)
from rescind.graph.work import Work
from rescind.language import drafts
from rescind.schema import limits
from rescind.schema.errors import InvalidInput
from rescind.schema.exchange import Line
from rescind.schema.inputs import (
    Budget,
    Claims,
    Fields,
    Inputs,
    Limit,
    Messages,
    Metadata,
    Name,
    Query,
    Text,
    Time,
    Value,
    Values,
    Where,
    checked,
)
from rescind.schema.records import APPLICATION, Category, Kind, Origin, Record, State
from rescind.schema.results import (
    Added,
    Explanation,
    Extracted,
    Page,
    Recall,
    Receipt,
    Request,
    Summary,
    Suppression,
    Transfer,
)
from rescind.schema.stewardship import ExportFormat
from rescind.schema.stored import Id

if TYPE_CHECKING:
    from rescind.api.importing import Imported


class Space(SpaceStewardship, SpaceUpkeep):
    """One person's, team's or agent's memory. Nothing is stored until something is written."""

    def __init__(self, id: str, parts: Parts) -> None:
        self.id, self._parts = id, parts
        self._graph, self._recaller, self._adder = parts.graph, parts.recaller, parts.adder

    def _write[T](self, job: Callable[[Work], T], *texts: str) -> T:
        return self._graph.write(self._graph.begin(self.id, texts), job)

    def _read[T](self, job: Callable[[Work], T]) -> T:
        return self._graph.read(self.id, job)

    @checked
    def add_messages(
        self,
        messages: Messages,
        *,
        conversation: Name | None = None,
        scope: Name | None = None,
        metadata: Metadata = None,
        extract: bool = True,
        allow_forgotten: bool = False,
    ) -> Added:
        """Store chat turns as sentences, and act on the memories, changes and requests in them.

        A resend adds only what is new and was never forgotten.
        """
        turns = drafts.turns(messages, metadata)
        name = conversation or "default"
        return self._adder.prepare(self.id, turns, name, scope, extract, allow_forgotten)()

    @checked
    def _prepare(
        self, messages: Messages, *, conversation: Name, extract: bool, allow_forgotten: bool
    ) -> Callable[[], Added]:
        """The part of `add_messages` that can be done ahead. The result does the rest."""
        turns = drafts.turns(messages, None)
        return self._adder.prepare(self.id, turns, conversation, None, extract, allow_forgotten)

    @checked
    def extract(self, *ids: Name) -> Extracted:
        """Extract from these messages again, or from all whose extraction has not succeeded."""
        limits.within(len(ids), limits.CALL_IDS, "Ids in one call")
        return self._adder.extract(self.id, list(ids))

    @checked
    def undo(self, id: Name) -> None:
        """Take back a decision of `add_messages`. What it retired returns; sentences stay."""
        self._write(lambda work: supersede.undo(work, id))

    def requests(self) -> list[Request]:
        """The requests to forget that wait for a decision, oldest first."""
        return self._read(requests.listed)

    @checked
    def remember(
        self,
        text: Text,
        *,
        origin: Origin = Origin.STATED,
        by: Name = APPLICATION,
        allow_forgotten: bool = False,
        **fields: Unpack[Fields],
    ) -> Record:
        """Store one claim. With a `key`, it supersedes earlier values of no higher authority."""
        new = drafts.draft(text, origin, fields)
        return self._write(lambda work: remember.remember(work, new, by, allow_forgotten), new.text)

    @checked
    def derive(self, text: Text, *, inputs: Inputs, by: Name, **fields: Unpack[Fields]) -> Record:
        """Store a claim that needs all its `inputs`: ids of records, messages or summaries."""
        new = drafts.draft(text, Origin.INFERRED, fields)
        return self._write(lambda work: remember.derive(work, new, inputs, by), new.text)

    @checked
    def set_summary(self, name: Name, claims: Claims, *, by: Name) -> Summary:
        """Make a summary of `(text, inputs)` pairs, in place of what it held."""
        limits.within(
            sum(len(ids) for _, ids in claims), 10 * limits.CALL_IDS, "Inputs of a summary"
        )
        new = [(drafts.draft(text, Origin.INFERRED, {}), ids) for text, ids in claims]
        return self._write(lambda work: remember.set_summary(work, name, new, by))

    @checked
    def summary(self, name: Name) -> Summary:
        """A summary, put together from the claims that may be served now."""
        return self._read(lambda work: remember.summary(work, name))

    @checked
    def recall(
        self,
        query: Query,
        *,
        max_tokens: Budget = MAX_TOKENS,
        limit: Limit | None = None,
        scope: Name | None = None,
        min_authority: Origin | None = None,
        as_of: Time | None = None,
        where: Where | None = None,
        profile: bool = False,
        explain: bool = False,
    ) -> Recall:
        """What is relevant to a query, as a block for a prompt and as items. Writes nothing."""
        return self._recaller(
            [self.id],
            query,
            max_tokens,
            limit,
            scope,
            min_authority,
            as_of,
            where,
            profile,
            explain,
        )

    @checked
    def update(
        self,
        id: Name,
        text: Text,
        *,
        origin: Origin = Origin.STATED,
        by: Name = APPLICATION,
        **fields: Unpack[Fields],
    ) -> Record:
        """The record was true until now, and this is true instead. Returns the successor."""
        new = drafts.draft(text, origin, fields)
        return self._write(lambda work: supersede.update(work, id, new, by), new.text)

    @checked
    def correct(
        self,
        id: Name,
        text: Text,
        *,
        origin: Origin = Origin.STATED,
        by: Name = APPLICATION,
        **fields: Unpack[Fields],
    ) -> Record:
        """The record was never true, and this was. Returns the successor."""
        new = drafts.draft(text, origin, fields)
        return self._write(lambda work: supersede.correct(work, id, new, by), new.text)

    @checked
    def end(self, id: Name, *, at: Time | None = None) -> Record:
        """The record was true until now, or until `at`, and nothing takes its place."""
        return self._write(lambda work: supersede.end(work, id, at))

    @checked
    def confirm(self, id: Name, *, by: Name = APPLICATION) -> Record:
        """State a record again, now, which settles a conflict. Returns the new statement."""
        return self._write(lambda work: supersede.confirm(work, id, by))

    @checked
    def hold(self, id: Name) -> Record:
        """Stop serving a record, its carriers and what derives from it, until it is restored."""
        return self._write(lambda work: supersede.hold(work, id))

    @checked
    def restore(self, id: Name) -> Record:
        """Undo a hold or a supersession. What had replaced the record is withdrawn."""
        return self._write(lambda work: supersede.restore(work, id))

    @checked
    def pin(self, id: Name) -> Record:
        """Serve a record with every recall."""
        return self._write(lambda work: supersede.pin(work, id, pinned=True))

    @checked
    def unpin(self, id: Name) -> Record:
        """Serve a record only when it is relevant."""
        return self._write(lambda work: supersede.pin(work, id, pinned=False))

    @checked
    def forget(
        self,
        *ids: Name,
        conversation: Name | None = None,
        speaker: Name | None = None,
        values: Values | None = None,
        about: Value | None = None,
        dry_run: bool = False,
    ) -> Receipt:
        """Delete records, their carriers and all that derives from them. It cannot be undone.

        A `speaker` with a `conversation` means their turns in it; other selectors add up.
        """
        if not (ids or conversation or speaker or values or about):
            raise InvalidInput(
                "Name what to forget: ids, a conversation, a speaker, values or `about`."
            )
        limits.within(len(ids), limits.CALL_IDS, "Ids in one call")
        target = forget.Target(list(ids), conversation, speaker, values or [], about)
        operation = self._graph.begin(self.id)
        done = self._graph.write(operation, lambda w: forget.forget(w, target), keep=not dry_run)
        if dry_run:
            return done.model_copy(update={"id": None, "dry_run": True})
        return self.receipt(operation.id)

    def erase(self) -> Receipt:
        """Delete the whole space. Nothing is served from the start, even if it is interrupted."""
        operation = self._graph.begin(self.id)
        self._graph.write(operation, lambda work: erase.mark(work, audit.entry(work, "erase")))
        deleted = self._graph.finish_erasure(self._graph.prints.name(self.id))
        return self.receipt(operation.id).model_copy(update={"deleted": deleted})

    @checked
    def receipt(self, id: Name) -> Receipt:
        """A forgetting's receipt, with each store checked again."""
        return self._read(lambda work: receipts.receipt(work, id, self._graph.identity.dimensions))

    @checked
    def get(self, id: Name) -> Record:
        """A record in any state, or its tombstone."""
        return self._read(lambda work: read.one(work, id).public())

    @checked
    def records(
        self,
        *,
        state: State | None = None,
        kind: Kind | None = None,
        category: Category | None = None,
        since: Time | None = None,
        by: Name | None = None,
        conversation: Name | None = None,
        about: Value | None = None,
        contains: Name | None = None,
        cursor: Id | None = None,
        limit: Annotated[int, Field(ge=1, le=limits.PAGE_ITEMS)] = 100,
    ) -> Page:
        """A page of records, oldest first. Tombstones are listed only with `state="deleted"`."""
        filters = lineage.Filters(state, kind, category, since, by, conversation, about, contains)
        return self._read(lambda work: lineage.page(work, filters, cursor, limit))

    @checked
    def explain(self, id: Name) -> Explanation:
        """What a record derives from, what derives from it, and what repeats it."""
        return self._read(lambda work: lineage.explain(work, id))

    @checked
    def history(self, id: Name) -> list[Record]:
        """Every version of a record, oldest first."""
        return self._read(lambda work: lineage.history(work, id))

    @checked
    def suppress(
        self, *, category: Category | None = None, values: Values | None = None
    ) -> Suppression:
        """Keep future statements of a category, or with one of these values, out of the space."""
        return self._write(lambda work: suppress.change(work, True, category, values or []))

    @checked
    def unsuppress(
        self, *, category: Category | None = None, values: Values | None = None
    ) -> Suppression:
        """Let a category or these values in again."""
        return self._write(lambda work: suppress.change(work, False, category, values or []))

    @checked
    def export(
        self, path: Path, *, format: ExportFormat = "jsonl", id: Name | None = None
    ) -> Transfer:
        """Write the space, with states, times and lineage, to a file for this user's eyes only.

        Only `jsonl` can be loaded again. With an `id`, the others hold that record's lineage.
        """
        with replacing(path) as file:
            return Transfer(records=self._export(file, format, id))

    def import_file(self, path: Path | str, **options: Any) -> "Imported":
        """Store the chats or the facts in a file. Run again, it adds only what is new."""
        from rescind.api.importing import import_file  # its readers take long to load

        return import_file(self, path, **options)

    @checked
    def load(self, path: Path, *, allow_forgotten: bool = False) -> Transfer:
        """Merge an export into the space. A damaged file loads nothing.

        `allow_forgotten` lets in what was recorded before the space was erased.
        """
        # Bytes that are not UTF-8 are replaced, so that the line's sum says where they are.
        with file_errors("read", path), path.open(encoding="utf-8-sig", errors="replace") as file:

            def lines() -> Iterator[Line]:
                file.seek(0)
                return read_export(file, path.name)

            return load.load(self._graph, self.id, lines, allow_forgotten)
