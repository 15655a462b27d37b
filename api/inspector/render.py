"""Templates into responses. All text is escaped, and the pages may run no script at all."""

import json
from datetime import UTC, datetime
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi import Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from rescind.api.inspector import words
from rescind.graph.listing import COUNTED
from rescind.schema import limits

ROOT = "/inspector"
POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


def address(page: str = "", /, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")})
    return ROOT + (page and f"/{page}") + (given and f"?{given}")


def _day(time: datetime) -> str:
    """In the zone where it was said."""
    return f"{time.day} {time:%b %Y}"


def _moment(time: datetime) -> str:
    return f"{_day(time.astimezone(UTC))}, {time.astimezone(UTC):%H:%M} UTC"


def _count(number: int) -> str:
    return f"{number:,}" if number < COUNTED else f"{COUNTED - 1:,}+"


def _plural(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals |= {"address": address, "words": words, "limits": limits}
_TEMPLATES.filters |= {"day": _day, "moment": _moment, "capped": _count, "plural": _plural}
_TEMPLATES.filters["json"] = partial(json.dumps, ensure_ascii=False)


def render(template: str, status: int = 200, /, **context: Any) -> Response:
    page = _TEMPLATES.get_template(f"{template}.html").render({"visit": None} | context)
    return HTMLResponse(page, status, {"Content-Security-Policy": POLICY})
