"""Upkeep that runs by itself, in a thread, once it is a day overdue."""

import atexit
import logging
import threading
from datetime import timedelta

from rescind.api.parts import Parts
from rescind.api.upkeep import maintain, scrub_if_due
from rescind.schema.errors import RescindError
from rescind.schema.moments import stamp
from rescind.schema.upkeep import Maintained

OVERDUE = timedelta(days=1)
CHECK_SECONDS = 600.0
GRACE_SECONDS = 2.0  # so that a store which only short commands use is looked after too

log = logging.getLogger("rescind")


class _Stopped(Exception):
    """Ends a run between two batches."""


class Background:
    """Does nothing until it is started, and then only if the settings allow it."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._closing, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._watch, name="rescind-upkeep", daemon=True)

    def start(self) -> None:
        graph = self._parts.graph
        graph.database.run("upkeep/begun", now=stamp(graph.clock()))
        if self._parts.settings.upkeep and self._thread.ident is None:
            atexit.register(self.stop)
            self._thread.start()

    def stop(self) -> None:
        """Give a run under way a moment to finish. What is left stays due."""
        atexit.unregister(self.stop)
        self._closing.set()
        for _ in range(2 * self._thread.is_alive()):
            self._thread.join(GRACE_SECONDS)
            self._stopped.set()

    def _go_on(self, done: int, due: int) -> None:
        if self._stopped.is_set():
            raise _Stopped

    def _overdue(self) -> bool:
        database, now = self._parts.graph.database, self._parts.graph.clock()
        last = database.run("upkeep/store")[0]["maintained"]
        return not last or last < stamp(now - OVERDUE)

    def _watch(self) -> None:
        lasting = False  # A scrub takes longer than a short command lives.
        while True:
            try:
                report = Maintained()
                if self._overdue():
                    report = maintain(self._parts, None, False, self._go_on)
                    fields = report.model_dump(exclude_defaults=True)
                    level = logging.WARNING if report.problems else logging.INFO
                    log.log(level, "upkeep: %s", fields)
                if lasting:
                    scrub_if_due(self._parts, report)
            except _Stopped:
                return
            except RescindError as error:
                if not self._closing.is_set():
                    log.warning("upkeep failed, and will be tried again: %s", error)
            if self._closing.wait(CHECK_SECONDS):
                return
            lasting = True
