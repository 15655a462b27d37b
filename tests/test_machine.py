"""Random histories, run on the real store and on the model. Every read path must agree.

TEST_STEPS=20000 makes it a long run, and TEST_SEED=1000 one of other histories.
"""

import os
import random
import uuid
from datetime import timedelta
from itertools import count

import pytest
from chat import assistant, listed, user
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from model import Fact, Model

from rescind import StaleInput

STEPS = int(os.environ.get("TEST_STEPS", 120))
LENGTH = 40
ANY = st.integers(0, 999)
HOURS = st.sampled_from([None, None, 1, 30])
CONVERSATIONS = st.sampled_from("ab")


def words(name):
    """Two made-up words that no other name gives."""
    letters = random.Random(str(name)).choices("bcdfgkmpvz", k=16)
    return f"{''.join(letters[:8])} {''.join(letters[8:])}"


def when(test=lambda model, fact: True):
    """Lets a rule run when some fact passes the test, and calls it with one of those."""

    def passing(machine):
        return [fact for fact in machine.model.facts if test(machine.model, fact)]

    def decorate(function):
        def run(machine, which):
            facts = passing(machine)
            function(machine, facts[which % len(facts)])

        run.__name__ = function.__name__
        return precondition(passing)(rule(which=ANY)(run))

    return decorate


def own(fact):
    """A fact whose state no other statement decides or shares."""
    return not (fact.deleted or fact.key or fact.echo_of or fact.dropped)


def current(model, fact):
    return own(fact) and model.active(fact)


class Machine(RuleBasedStateMachine):
    steps = 0

    def __init__(self, store, clock, cypher, folder):
        super().__init__()
        self.space, self.clock, self.cypher = store.space(uuid.uuid4().hex), clock, cypher
        self.export = folder / self.space.id
        self.numbers, self.suppressed = count(), set()
        self.start()

    def start(self):
        self.model, self.transcripts, self.claims = Model(), {"a": [], "b": []}, None
        self.began = self.clock.now

    def fresh(self):
        return words(next(self.numbers))

    def note(self, record, text, at=None, **fields):
        place = (at or self.clock.now, next(self.numbers))
        self.model.facts.append(fact := Fact(record.id, text, record.origin, place, **fields))
        return fact

    def later(self, hours):
        return hours and self.clock.now + timedelta(hours=hours)

    def send(self, conversation, message, **fields):
        self.transcripts[conversation].append(message)
        added = self.space.add_messages([message], conversation=conversation, extract=False)
        [record] = added.messages[0].sources
        self.note(record, message["content"], source=True, conversation=conversation, **fields)

    @rule(conversation=CONVERSATIONS)
    def say(self, conversation):
        self.send(conversation, user(self.fresh()))

    @when(lambda model, fact: current(model, fact) and not (fact.expires or fact.source))
    def echo(self, fact):
        if len(self.model.equals(fact)) == 1:
            self.send("a", assistant(fact.text), echo_of=fact)

    @rule(conversation=CONVERSATIONS, window=st.sampled_from([2, 3, 99]), new=st.booleans())
    def resend(self, conversation, window, new):
        turns = self.transcripts[conversation][-window:]
        if len(turns) > 1:
            more = [user(self.fresh())] * new
            self.transcripts[conversation] += more
            added = self.space.add_messages(turns + more, conversation=conversation, extract=False)
            assert [m.outcome == "stored" for m in added.messages] == [False] * len(turns) + [
                True
            ] * new
            for message in more:
                record = added.messages[-1].sources[0]
                self.note(record, message["content"], source=True, conversation=conversation)

    @rule(hours=HOURS)
    def remember(self, hours):
        text, expires = self.fresh(), self.later(hours)
        self.note(self.space.remember(text, expires_at=expires), text, expires=expires)

    @rule(
        key=st.sampled_from("kl"),
        value=st.integers(0, 2),
        origin=st.sampled_from(["stated", "stated", "observed", "inferred"]),
        ago=st.sampled_from([0, 0, 0.3, 0.6, 0.9]),
        hours=HOURS,
    )
    def state(self, key, value, origin, ago, hours):
        text, expires = words(f"{key}{value}"), self.later(hours)
        at = self.clock.now - (self.clock.now - self.began) * ago
        record = self.space.remember(text, key=key, origin=origin, said_at=at, expires_at=expires)
        self.note(record, text, at, key=key, expires=expires, deleted=text in self.suppressed)

    @precondition(lambda self: self.model.facts)
    @rule(picks=st.lists(ANY, min_size=1, max_size=3), summarise=st.booleans())
    def derive(self, picks, summarise):
        inputs = [self.model.facts[-1 - pick % len(self.model.facts)] for pick in picks]
        if summarise and self.claims in [f for i in inputs for f in self.lineage(i)]:
            return
        text, ids = self.fresh(), [fact.id for fact in inputs]

        def call():
            if summarise:
                return self.space.set_summary("profile", [(text, ids)], by="s").claims[0]
            return self.space.derive(text, inputs=ids, by="d")

        if not all(self.model.served(fact, self.clock.now) for fact in inputs):
            with pytest.raises(StaleInput):
                call()
            return
        expires = min((fact.expires for fact in inputs if fact.expires), default=None)
        fact = self.note(call(), text, inputs=inputs, expires=expires)
        if summarise:
            if self.claims:
                self.claims.dropped = True
            self.claims = fact

    def lineage(self, fact):
        return [fact, *(found for need in fact.needs for found in self.lineage(need))]

    def replace(self, fact, verb):
        text, alike = self.fresh(), self.model.equals(fact)
        lasts = fact.expires and (verb == "correct" or fact.expires > self.clock.now)
        record = getattr(self.space, verb)(fact.id, text)
        new = self.note(record, text, expires=fact.expires if lasts else None)
        for one in alike:
            one.successors.append(new)

    @when(current)
    def update(self, fact):
        self.replace(fact, "update")

    @when(current)
    def correct(self, fact):
        self.replace(fact, "correct")

    @when(lambda model, fact: fact.key and model.active(fact) and not fact.expires)
    def confirm(self, fact):
        record = self.space.confirm(fact.id)
        self.note(record, fact.text, key=fact.key, deleted=fact.text in self.suppressed)

    @when(current)
    def end(self, fact):
        self.space.end(fact.id)
        fact.ended = True

    @when(current)
    def hold(self, fact):
        self.space.hold(fact.id)
        fact.held = True

    @when(lambda model, fact: own(fact) and not fact.undone and (fact.held or fact.ended))
    def restore(self, fact):
        self.space.restore(fact.id)
        fact.held = fact.ended = False

    @when(lambda model, f: own(f) and f.replaced and not f.successors[-1].successors)
    def undo(self, fact):
        if not (fact.undone or fact.ended):
            self.space.restore(fact.id)
            fact.successors[-1].undone = True

    @when(current)
    def pin(self, fact):
        assert self.space.pin(fact.id).pinned
        assert not self.space.unpin(fact.id).pinned

    @when(lambda model, fact: not (fact.deleted or fact.echo_of))
    def forget(self, fact):
        assert set(self.space.forget(fact.id).deleted) == self.model.forget(fact)

    @when(lambda model, fact: not fact.deleted)
    def forget_value(self, fact):
        receipt = self.space.forget(values=[fact.text.split()[0].upper()])
        named = [other for other in self.model.facts if other.text == fact.text]
        assert set(receipt.deleted) == self.model.delete(named)

    @when(lambda model, fact: fact.conversation == "b" and not fact.deleted)
    def forget_conversation(self, fact):
        named = [other for other in self.model.facts if other.conversation == "b"]
        assert set(self.space.forget(conversation="b").deleted) == self.model.delete(named)

    @rule(on=st.booleans())
    def suppress(self, on):
        text = words("k0")
        (self.space.suppress if on else self.space.unsuppress)(values=[text])
        self.suppressed = {text} if on else set()

    @precondition(lambda self: not self.suppressed)
    @rule(again=st.booleans())
    def export_and_load_an_old_export(self, again):
        if again or not self.export.exists():
            self.space.export(self.export)
            text = self.export.read_text()
            assert all(fact.text in text for fact in self.model.live())
            assert not any(word in text for word in self.forgotten())
        assert self.space.load(self.export).records == 0

    @precondition(lambda self: len(self.model.facts) > 14)
    @rule()
    def erase(self):
        assert self.space.erase().count == len(self.model.live())
        self.clock.move(seconds=1)
        self.start()

    @rule(minutes=st.sampled_from([1, 61, 2000]))
    def wait(self, minutes):
        self.clock.move(minutes=minutes)

    def forgotten(self):
        texts = {f.text for f in self.model.facts} - {f.text for f in self.model.live()}
        return [word for text in texts for word in text.split()]

    @invariant()
    def every_read_path_agrees(self):
        Machine.steps += 1
        model, now = self.model, self.clock.now
        listing = {r.id: (r.text, r.state == "active") for r in listed(self.space)}
        assert listing == {fact.id: (fact.text, model.active(fact)) for fact in model.live()}
        if not model.facts:
            return
        query = " ".join(fact.text for fact in model.facts)
        items = self.space.recall(query, max_tokens=10_000).items
        served = {fact.text for fact in model.facts if model.served(fact, now)}
        assert {item.text for item in items} == served
        if self.claims:
            expected = self.claims.text if model.served(self.claims, now) else ""
            assert self.space.summary("profile").text == expected
        one = model.facts[Machine.steps % len(model.facts)]
        assert self.space.get(one.id).text == (None if one.deleted else one.text)
        rows = self.cypher(
            "MATCH (r:Record {space: $space}) WHERE r.id IS NOT NULL "
            "RETURN r {.*, embedding: null, said_at: null, recorded_at: null} AS r",
            space=self.space.id,
        )
        held = repr([[v for v in row["r"].values() if isinstance(v, str)] for row in rows])
        assert not any(word in held for word in self.forgotten())


def test_the_store_agrees_with_the_model(timed_store, clock, cypher, tmp_path):
    for round_ in count(int(os.environ.get("TEST_SEED", 0))):
        run_state_machine_as_test(
            seed(round_)(lambda: Machine(timed_store, clock, cypher, tmp_path)),
            settings=settings(
                max_examples=5,
                stateful_step_count=LENGTH,
                deadline=None,
                database=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            ),
        )
        if Machine.steps >= STEPS:
            break
