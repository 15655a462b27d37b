"""Neo4j's jars: the pinned list, and fetching those that the cache lacks."""

import hashlib
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from rescind.schema.errors import Unavailable

PINS = Path(__file__).with_name("jars.txt")
THREADS = 8


@dataclass(frozen=True)
class Jar:
    coordinates: str  # group:artifact:version[:classifier]
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return "-".join(self.coordinates.split(":")[1:]) + ".jar"

    def matches(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


def pinned() -> list[Jar]:
    """The jars of the server, in class path order."""
    rows = (line.split() for line in PINS.read_text().splitlines() if not line.startswith("#"))
    return [Jar(coordinates, int(size), sha256) for coordinates, size, sha256 in rows]


def download(jars: Sequence[Jar], folder: Path, mirror: str | None = None) -> list[Path]:
    """The paths of `jars` in `folder`, each checked. Only missing or damaged ones are fetched."""
    try:
        if _lacking(jars, folder):
            with FileLock(folder / "download.lock"):
                # Whoever held the lock may have done the work.
                if lacking := _lacking(jars, folder):
                    _fetch_all(lacking, folder, mirror)
    except OSError as error:
        raise Unavailable(
            f"Cannot keep Neo4j in {folder}: {error}. "
            "Free some space there, or set RESCIND_CACHE to a folder that you can write to."
        ) from error
    return [folder / jar.name for jar in jars]


def _lacking(jars: Sequence[Jar], folder: Path) -> list[Jar]:
    with ThreadPoolExecutor(THREADS) as pool:
        sound = pool.map(lambda jar: jar.matches(folder / jar.name), jars)
        return [jar for jar, ok in zip(jars, sound, strict=True) if not ok]


def _fetch_all(jars: Sequence[Jar], folder: Path, mirror: str | None) -> None:
    # Imported here, like jgo below, because most runs download nothing.
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    # jgo trusts any file that it finds, so it gets an empty folder, and only checked jars leave it.
    staging = folder / "partial"
    shutil.rmtree(staging, ignore_errors=True)
    columns = (*Progress.get_default_columns(), DownloadColumn())
    bar = Progress(
        *columns, console=Console(stderr=True), redirect_stdout=False, redirect_stderr=False
    )
    pool = ThreadPoolExecutor(THREADS)
    try:
        with bar:
            task = bar.add_task("Downloading Neo4j", total=sum(jar.size for jar in jars))
            fetches = {pool.submit(_fetch, jar, staging, mirror): jar for jar in jars}
            for fetch in as_completed(fetches):
                jar = fetches[fetch]
                fetch.result().replace(folder / jar.name)
                bar.advance(task, jar.size)
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(staging, ignore_errors=True)


def _fetch(jar: Jar, staging: Path, mirror: str | None) -> Path:
    from jgo.maven import MavenContext

    mirror = mirror and mirror.rstrip("/")
    maven = MavenContext(
        repo_cache=staging, remote_repos={"central": mirror} if mirror else None, timeout=60
    )
    source = "RESCIND_MAVEN_MIRROR" if mirror else "Maven Central"
    group, artifact, version, *classifier = jar.coordinates.split(":")
    try:
        path = maven.project(group, artifact).at_version(version).artifact(*classifier).resolve()
    except RuntimeError:
        problem = "the server does not offer it"
    except OSError as error:  # The errors of requests are among these.
        # A mirror's address may hold a password.
        problem = str(error).replace(mirror, source) if mirror else str(error)
    else:
        if jar.matches(path):
            return path
        problem = "what arrived does not have the pinned SHA-256"
    raise Unavailable(
        f"Cannot download {jar.name} from {source}: {problem}. Check the network and try again "
        "(finished files are kept), or set RESCIND_MAVEN_MIRROR to a mirror that you can reach."
    )
