"""The errors that callers can catch. They name ids and causes, never remembered text."""

from pydantic import ValidationError


class RescindError(Exception):
    """The base of every error raised on purpose."""


class NotFound(RescindError):
    """The space holds nothing with that id. Another space's id is not found either."""


class StaleInput(RescindError):
    """What the call builds on was corrected, held, forgotten or has expired. Read it again."""


class InvalidInput(RescindError):
    """An argument, a file or a setting is wrong. Nothing was changed."""


class LimitExceeded(RescindError):
    """The input is past a stated limit. Nothing was changed."""


class Unavailable(RescindError):
    """The database, a download or the embedder cannot be used."""


def invalid(error: ValidationError, what: str = "") -> InvalidInput:
    """Pydantic's first few complaints as one of ours, without the offending values."""
    problems = []
    for problem in error.errors(include_input=False)[:3]:
        where = ".".join(str(part) for part in (what, *problem["loc"]) if part != "")
        why = problem["msg"].removeprefix("Value error, ")
        problems.append(f"{where}: {why}" if where else why)
    return InvalidInput("; ".join(problems))
