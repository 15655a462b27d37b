"""Rebuild graph/local/jars.txt for NEO4J_VERSION. Needs Maven: python scripts/pin_neo4j.py"""

import hashlib
import subprocess
import tempfile
from pathlib import Path

from rescind.graph.local.config import NEO4J_VERSION
from rescind.graph.local.download import PINS, Jar

POM = f"""\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>rescind</groupId><artifactId>pins</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{NEO4J_VERSION}</version>
    </dependency>
  </dependencies>
</project>
"""


def resolve() -> list[Jar]:
    """The server's jars, as Maven resolves them."""
    with tempfile.TemporaryDirectory() as work:
        Path(work, "pom.xml").write_text(POM)
        goal = ["dependency:list", "-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename"]
        options = ["--batch-mode", "--quiet", "--strict-checksums", "-DoutputFile=list.txt"]
        subprocess.run(["mvn", *options, *goal], cwd=work, check=True)
        lines = Path(work, "list.txt").read_text().splitlines()
    return [pin(line) for line in lines if ":jar:" in line]


def pin(line: str) -> Jar:
    """Reads group:artifact:jar[:classifier]:version:scope:path[ -- module name]."""
    *coordinates, path = line.partition(" -- ")[0].strip().split(":")
    group, artifact, _, *classifier, version, _ = coordinates
    content = Path(path).read_bytes()
    name = ":".join([group, artifact, version, *classifier])
    return Jar(name, len(content), hashlib.sha256(content).hexdigest())


def main() -> None:
    jars = sorted(resolve(), key=lambda jar: jar.coordinates)
    if len({jar.name for jar in jars}) < len(jars):
        raise SystemExit("Two jars have one file name. Put the group into Jar.name.")
    header = "# Written by scripts/pin_neo4j.py: coordinates, bytes, SHA-256."
    rows = [f"{jar.coordinates} {jar.size} {jar.sha256}" for jar in jars]
    PINS.write_text("\n".join([header, *rows]) + "\n")
    print(f"Pinned {len(jars)} jars, {sum(jar.size for jar in jars) / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
