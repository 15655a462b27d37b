"""The verbs for data stewards, on a store and on a space."""

from functools import partial
from typing import IO, Unpack

from rescind.api.formats.exchange import write_export
from rescind.api.parts import Parts
from rescind.graph import catalogue, check, export, provenance, revert
from rescind.schema.errors import InvalidInput
from rescind.schema.inputs import Inputs, Name, checked
from rescind.schema.stewardship import (
    Answer,
    Checked,
    ExportFormat,
    NamedQuery,
    Parameters,
    Reverted,
    RowLimit,
)

ROWS = 1_000


class StoreStewardship:
    _parts: Parts

    def _named(self, spaces: list[str] | None) -> list[str]:
        """These spaces, or else all that hold something."""
        if spaces is not None:
            return list(dict.fromkeys(spaces))
        return [row["id"] for row in self._parts.graph.read("", lambda w: w.run("store/spaces"))]

    def queries(self) -> list[NamedQuery]:
        """The catalogue: each query's name, the question that it answers, and its parameters."""
        return list(catalogue.listed().values())

    @checked
    def query(
        self,
        name: Name,
        *,
        spaces: Inputs | None = None,
        limit: RowLimit = ROWS,
        **parameters: Unpack[Parameters],
    ) -> Answer:
        """Run a query of the catalogue, in these spaces or in all. It changes nothing."""
        named = self._named(spaces)
        return catalogue.run(self._parts.graph, name, named, spaces is None, limit, parameters)

    @checked
    def _pasteable(
        self,
        name: Name,
        *,
        spaces: Inputs | None = None,
        limit: RowLimit = ROWS,
        **parameters: Unpack[Parameters],
    ) -> str:
        """A query's statement with its values written in, for Neo4j Browser."""
        asked = catalogue.named(name)
        values = catalogue.values(asked, parameters) | {"limit": limit}
        values["prints"] = spaces and [*map(self._parts.graph.prints.name, spaces)]
        if asked.per_space and spaces:
            if len(spaces) > 1:
                raise InvalidInput(f"spaces: the statement of {name} is for one space")
            values["space"] = spaces[0]
        return catalogue.pasteable(catalogue.statement(name), values)

    @checked
    def check(self, *, spaces: Inputs | None = None) -> Checked:
        """Verify the graph's invariants, in these spaces or in all. It changes nothing."""
        return check.check(self._parts.graph, self._named(spaces), spaces is None)

    @checked
    def revert(self, by: Name, *, spaces: Inputs | None = None, dry_run: bool = False) -> Reverted:
        """Withdraw the memories that one agent version made, in these spaces or in all.

        What they displaced returns, and what derives from them is held. Sentences stay.
        """
        graph = self._parts.graph
        done = [
            graph.write(graph.begin(space), partial(revert.revert, by), keep=not dry_run)
            for space in self._named(spaces)
            if graph.read(space, partial(revert.made, by))
        ]
        return Reverted(by=by, dry_run=dry_run, spaces=done)


class SpaceStewardship:
    id: str
    _parts: Parts

    def _export(self, file: IO[bytes], format: ExportFormat, id: str | None) -> int:
        """Write the space, or the lineage of `id`. Returns the number of records."""
        graph = self._parts.graph
        if format == "jsonl":
            if id:
                raise InvalidInput(
                    "id: a lineage needs the format prov-json, prov-n, mermaid or svg"
                )
            return write_export(file, export.export(graph, self.id))
        # The writers are imported here, as they take long to load and few calls need them.
        if format in ("prov-json", "prov-n"):
            from rescind.api.formats.provenance import write_prov

            return write_prov(file, format, *provenance.traced(graph, self.id, id))
        from rescind.api.formats import diagram

        if not id:
            raise InvalidInput(f"id: the format {format} draws one record's lineage, so name one")
        found = provenance.explained(graph, self.id, id)
        file.write((diagram.svg(found) if format == "svg" else diagram.mermaid(found)).encode())
        return len({r.id for r in (found.record, *found.inputs, *found.dependants, *found.echoes)})
