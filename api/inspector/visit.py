"""One request from someone who is signed in: what they may do, and how they are answered."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from fastapi import Response
from fastapi.responses import RedirectResponse
from pydantic import ValidationError

from rescind.api.access import VERBS
from rescind.api.inspector.passes import Pass
from rescind.api.inspector.render import address, render
from rescind.api.space import Space
from rescind.api.store import Store
from rescind.graph import review
from rescind.graph.work import Work
from rescind.schema.access import Key
from rescind.schema.errors import invalid
from rescind.schema.inspector import Choice

_WAITING = 100


@dataclass(frozen=True)
class Visit:
    """`fields` are those of the form, or else of the query string. `space_id` may be empty."""

    store: Store
    held: Pass
    key: Key
    space_id: str
    fields: dict[str, str]

    @property
    def space(self) -> Space:
        return self.store.space(self.space_id)

    @property
    def now(self) -> datetime:
        return self.store._graph.clock()

    @property
    def has_several(self) -> bool:
        """Whether addresses must name the space. Those behind a link never do."""
        return self.key.all_spaces or len(self.key.spaces) != 1

    def field(self, name: str) -> str:
        return self.fields.get(name, "")

    def choice(self, **defaults: str) -> Choice:
        given = {name: value for name, value in self.fields.items() if value.strip()}
        try:
            return Choice.model_validate(defaults | given)
        except ValidationError as error:
            raise invalid(error) from None

    def may(self, verb: str) -> bool:
        return self.key.role.includes(VERBS[verb])

    def read[T](self, job: Callable[[Work], T]) -> T:
        return self.store._graph.read(self.space_id and self.space.id, job)

    def url(self, page: str = "", /, **query: object) -> str:
        return address(page, space=self.space_id if self.has_several else None, **query)

    def go(self, page: str = "", /, **query: object) -> Response:
        return RedirectResponse(self.url(page, **query), 303)

    def show(self, template: str, status: int = 200, /, **context: Any) -> Response:
        waiting = self.read(lambda work: review.waiting(work, _WAITING)) if self.space_id else 0
        return render(template, status, visit=self, waiting=waiting, **context)
