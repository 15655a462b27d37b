"""`rescind doctor`."""

import typer

from rescind.api.cli.build import AsJson, emit
from rescind.api.doctor import examine


def doctor(as_json: AsJson = False) -> None:
    """Name what is wrong with the install. It starts no server, and downloads and changes nothing.

    The status is 1 if there is a problem.
    """
    findings = examine()
    emit(findings, as_json)
    if any(finding.status == "problem" for finding in findings):
        raise typer.Exit(1)
