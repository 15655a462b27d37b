"""The verbs of upkeep, on a store and on a space."""

from pathlib import Path

from rescind.api import backups
from rescind.api.parts import Parts
from rescind.graph.local.switch import size
from rescind.graph.upkeep import archive, consolidate, policies
from rescind.graph.upkeep.preview import preview
from rescind.graph.upkeep.reembed import reembed
from rescind.graph.upkeep.run import Progress, Run
from rescind.graph.upkeep.stats import stats
from rescind.graph.upkeep.switch import load_model
from rescind.language.embed import Embedder
from rescind.schema import limits
from rescind.schema.errors import InvalidInput
from rescind.schema.inputs import Name, checked
from rescind.schema.moments import stamp
from rescind.schema.policy import Policy
from rescind.schema.upkeep import Maintained, Prices, Reembedded, Stats, Unarchived


def maintain(
    parts: Parts, space: str | None, dry_run: bool, progress: Progress | None = None
) -> Maintained:
    """Do, or only count, what is due in one space or in all."""
    graph = parts.graph
    if dry_run:
        return preview(graph, [space] if space else _due(parts))
    run = Run(graph, progress)
    if not space:
        run.store()
    elif graph.read(space, lambda work: work.uid) != "none":
        run.space(space)
    return run.report()


def _due(parts: Parts) -> list[str]:
    database = parts.graph.database
    if database.run("upkeep/store")[0]["unannounced"]:
        return [row["id"] for row in database.run("store/spaces")]
    rows = database.run("upkeep/due_spaces", now=stamp(parts.graph.clock()))
    return [row["id"] for row in rows if row["id"]]


def scrub_if_due(parts: Parts, report: Maintained) -> Maintained:
    """Scrub the managed server, if the policy's window is open and removals wait for that."""
    database, window = parts.graph.database, policies.of_store(parts.graph.database).scrub
    if not (parts.server and window and window.is_open(parts.graph.clock())):
        return report
    removals = database.run("scrub/pending")[0]["removals"]
    if removals and not report.dry_run:
        removals = backups.scrub(parts).removals
    return report.model_copy(update={"removals_scrubbed": removals})


def _check(parts: Parts, policy: Policy) -> None:
    """Refuse a policy that this store could not carry out."""
    if policy.archives:
        archive.root(parts.graph)
    if policy.consolidation and policy.consolidation.summariser == "llm":
        consolidate.summariser(parts.graph)
    if policy.scrub and not parts.server:
        raise InvalidInput(
            "policy.scrub: rescind can scrub only the managed server. docs/backups.md has the "
            "steps for a Neo4j of your own."
        )


class StoreUpkeep:
    _parts: Parts

    @checked
    def maintain(self, *, dry_run: bool = False) -> Maintained:
        """Do all the upkeep that is due. It is safe beside writers, and to interrupt."""
        return scrub_if_due(self._parts, maintain(self._parts, None, dry_run))

    def policy(self) -> Policy:
        """The store's policy, which every space follows where it has no section of its own."""
        return policies.of_store(self._parts.graph.database)

    @checked
    def preview_policy(self, policy: Policy) -> Maintained:
        """What upkeep would do now if this were the store's policy. It changes nothing."""
        graph = self._parts.graph
        spaces = [row["id"] for row in graph.database.run("store/spaces")]
        return preview(graph, spaces, lambda _, own: own.over(policy))

    @checked
    def set_policy(self, policy: Policy) -> Policy:
        """Replace the store's policy. A quota and decay hold at once, the rest from next upkeep."""
        _check(self._parts, policy)
        policies.set_for_store(self._parts.graph.database, policy)
        return policy

    @checked
    def stats(self, *, prices: Prices | None = None) -> Stats:
        """What the store holds, how it grows, and what a space costs on average."""
        found, server = stats(self._parts.graph, None, prices or Prices()), self._parts.server
        return found.model_copy(update={"bytes_on_disk": server and size(server.folder.data)})

    def reembed(
        self,
        model: str | Path | Embedder,
        *,
        url: str | None = None,
        key: str | None = None,
        on_progress: Progress | None = None,
    ) -> Reembedded:
        """Move to another model while the store serves. If interrupted, run it again.

        `model` is a folder, the name of a model at `url`, or an embedder of your own.
        """
        source = None
        if isinstance(model, str | Path):
            name = str(model) if url else str(Path(model).expanduser().resolve())
            source = {"embedding_model": name, "embedding_url": url}
            model = load_model(self._parts.settings, source, key)
        return reembed(self._parts.graph, model, source, on_progress or (lambda done, due: None))


class SpaceUpkeep:
    id: str
    _parts: Parts

    @checked
    def maintain(self, *, dry_run: bool = False) -> Maintained:
        """Do the upkeep that is due in this space."""
        return maintain(self._parts, self.id, dry_run)

    def policy(self) -> Policy:
        """The policy in force: the space's own sections, and the store's for the rest."""
        found = self._parts.graph.read(self.id, policies.in_force)
        return found.model_copy(update={"scrub": None})

    @checked
    def preview_policy(self, policy: Policy) -> Maintained:
        """What upkeep would do now if this were the space's policy. It changes nothing."""
        policies.check_for_space(policy)
        return preview(self._parts.graph, [self.id], lambda store, _: policy.over(store))

    @checked
    def set_policy(self, policy: Policy) -> Policy:
        """Replace the space's own policy. Returns the one in force."""
        policies.check_for_space(policy)
        _check(self._parts, policy)
        graph = self._parts.graph
        graph.write(graph.begin(self.id), lambda work: policies.set_for_space(work, policy))
        return self.policy()

    @checked
    def stats(self, *, prices: Prices | None = None) -> Stats:
        """What the space holds against its quota, how it grows, and what it costs."""
        return stats(self._parts.graph, self.id, prices or Prices())

    @checked
    def unarchive(self, *ids: Name) -> Unarchived:
        """Bring these records or messages back from the archive, or else all that is there."""
        limits.within(len(ids), limits.CALL_IDS, "Ids in one call")
        return archive.bring_back(self._parts.graph, self.id, list(ids))
