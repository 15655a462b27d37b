"""Whether a statement of change puts an end to an earlier statement. In doubt, it does not."""

from collections.abc import Set

from rescind.language.changes.clauses import GRAMMAR
from rescind.language.changes.parse import OPPOSITE, Statement, Terms, listed
from rescind.language.changes.values import KINDS, MEASURES, spelt
from rescind.language.cues.lexing import content

_TAKES = {stance: frozenset(taken.split()) for stance, taken in GRAMMAR.data["takes"].items()}
_ATTRIBUTES, _PURCHASES, _USED_UP = map(listed, ("attributes", "purchases", "used_up"))
_TASKS = {"plan", "done", "did", "cancel", "off"}
_ONE_AT_A_TIME = {"live", "work", "host", "drive", "bank", "date"}
# "Moved to 10" does not say whether that is a time or a price, nor "to Madrid" that it is "in" it.
_OPEN = {"number": MEASURES - {"day", "address"}, "name": frozenset({"name in", "name at"})}


def needed(change: Statement) -> Terms:
    """Terms of which a statement must have half to be worth reading."""
    return _slot(change) if change.new else change.names or change.head


def ran_out(said: Terms, old: Statement) -> bool:
    """Whether the thing to be bought is used up, which does the opposite of ending the task."""
    is_errand = old.stance == "plan" and old.verb in _PURCHASES
    return is_errand and said.isdisjoint(_PURCHASES) and not said.isdisjoint(_USED_UP)


def is_beside(change: Statement, old: Statement) -> bool:
    """Whether what is plainly said to end is another's, or only named alike: a "bike helmet"."""
    is_other = change.who != old.who or (change.head - old.terms and old.stance not in _TASKS)
    return change.gone and bool(change.head & old.terms and is_other) and old.stance not in OPPOSITE


def fits(change: Statement, old: Statement) -> bool:
    """Whether the earlier statement is of the sort that this ending is about."""
    is_switch = old.stance == "switch" and change.stance in {*_TAKES["switch"], "cancel", "off"}
    taken = is_switch or old.stance in _TAKES.get(change.stance, ())
    return taken and not old.past and old.negated == change.negated


def ends(change: Statement, old: Statement) -> bool:
    """Whether the change names the very thing, and says that it is over or the other way round."""
    if change.gone:
        return fits(change, old) and _same_thing(change, old)
    if change.stance == "prefer" and change.head and change.head <= old.rival:
        return not old.past and change.narrows <= old.terms
    flipped = change.stance == old.stance and change.negated != old.negated
    opposed = change.stance == OPPOSITE.get(old.stance) or old.stance == OPPOSITE.get(change.stance)
    return (flipped or opposed) and not old.past and _same_thing(change, old)


def shortens(change: Statement, old: Statement) -> bool:
    """Whether what was parted with could be this: "the kayak" a red one, "the Skoda" an Octavia."""
    owned = change.gone and change.stance == "have" and old.stance in ("have", "drive")
    named = bool(change.head & old.head) and change.head | change.narrows <= old.terms
    return owned and named and fits(change, old) and not (old.listing or _is_other(change, old))


def _is_other(change: Statement, old: Statement) -> bool:
    """Whether one can part with the first and keep the second: a "Tesla charger", "two bikes"."""
    if change.stance != "have" or not change.head & old.head:
        return False
    if old.stance == "plain":
        return "number" in old.values and "number" not in change.values
    return old.stance == "have" and not (old.noun <= change.terms | old.names or old.is_measured)


def _same_thing(change: Statement, old: Statement) -> bool:
    if not change.head & old.terms or _is_other(change, old):
        return False
    unsaid = old.head - change.terms
    if (old.listing and (unsaid or not change.head & old.head)) or _differ(change, old, {"number"}):
        return False
    if change.stance in _TASKS:
        missing = change.head - old.terms
        if change.stance == "did" and (missing or change.verb not in old.terms):
            return False
        if change.narrows and old.narrows and not (change.narrows & old.terms):
            return False
        if missing:  # but "Tan's assistant" is not Tan
            is_whole = bool(old.head) and not unsaid and not (old.names and missing & change.noun)
            return is_whole and 2 * len(missing) < len(change.head)
        named = bool(change.head & old.head) or (len(change.head) > 1 and change.verb == old.verb)
        return named and len(unsaid) <= len(change.head) and not unsaid & old.names
    if change.narrows and not change.narrows & old.terms:
        return False
    if change.stance == "name":
        return change.head <= old.terms
    by_name = change.names and change.names <= old.terms and not unsaid & old.names
    if by_name and (change.stance in OPPOSITE or change.head <= old.terms):
        return old.stance != "plain" or change.stance in ("use", "switch", "have") or not unsaid
    return change.head <= old.terms and (not unsaid or _is_verb(unsaid, change, old))


def _is_verb(unsaid: Terms, change: Statement, old: Statement) -> bool:
    """Whether only the verb is left out, as "I gave up coffee" leaves out that of "I drink it"."""
    is_bare = change.stance in ("switch", "use") or change.verb in (None, *change.head)
    is_acted_on = old.stance == "plain" and change.stance not in OPPOSITE
    return unsaid == {old.verb} and is_bare and is_acted_on


def replaces(change: Statement, old: Statement, recent: bool) -> Terms | None:
    """If the change gives another value for the same thing: what else the old statement says.

    The less that is, the surer it is that both are about one thing.
    """
    if old.negated or change.negated or (old.past and not (change.corrects and recent)):
        return None
    if not change.was <= old.terms:
        return None
    if change.corrects and not (recent or change.topic or change.was):
        return None  # "actually" is too common to reach far
    slot, old_slot = _slot(change), _slot(old)
    if not slot <= old.terms:
        return None
    extra = old_slot - change.terms - change.was
    alike = change.stance == old.stance or (change.stance == "switch" and fits(change, old))
    alike = alike or (old.stance == "switch" and change.stance in _TAKES["switch"])
    alike = alike or (change.onward and old.stance in ("prefer", "use", "plain"))
    if change.was and (slot or recent or change.names & old.terms or (alike and not extra)):
        return extra
    if _differ(change, old, MEASURES):
        if slot:
            near = len(extra) <= 3 if old.topic or recent else extra <= {old.verb}
            same = near and _named(change) <= old.terms
            return extra if same and (alike or change.topic or recent) else None
        pointed = recent and (change.points or change.corrects)
        is_version = bool(_named(change)) and _named(change) == _named(old)  # "to Python 3.12"
        is_same = alike and not extra and (is_version or change.stance != "switch")
        return extra if pointed or is_same else None
    if not alike or old.listing:
        return None
    single = change.stance in _ONE_AT_A_TIME or bool(change.topic and change.topic == old.topic)
    chosen = change.onward or change.stance in ("prefer", "use", "switch")
    if _differ(change, old, KINDS) and (single or chosen or _is_state(change, old)):
        return extra if len(extra) <= 2 else None
    same_order = change.onward and change.verb == old.verb  # "Call me Robert from now on"
    names = {kind for kind in change.values if kind.startswith("name")}
    if _differ(change, old, names) and (single or (chosen and slot) or same_order):
        return extra if not extra else None
    return None


def redefines(change: Statement, old: Statement) -> bool:
    """Whether both give a value, of any sort, to something of which there is only one."""
    topic = change.topic - {"new"}
    is_single = topic & _ATTRIBUTES or (topic and change.stance == old.stance == "name")
    same = is_single and topic == old.topic - {"new"}
    return bool(same and not old.past and change.terms - old.terms and old.terms - change.terms)


def _is_state(change: Statement, old: Statement) -> bool:
    """Whether one can be only one of the two, as with "vegan" and "vegetarian"."""
    commutes = bool(_slot(change)) and _differ(change, old, {"transport"})
    return commutes or _differ(change, old, GRAMMAR.words("exclusive"))


def _named(statement: Statement) -> Terms:
    values = statement.values
    return content(token for kind in values.keys() - MEASURES for token in values[kind])


def _slot(statement: Statement) -> Terms:
    """What the statement's values are values of."""
    given = content(token for tokens in statement.values.values() for token in tokens)
    return (statement.head | statement.narrows) - (given - statement.topic)


def _differ(change: Statement, old: Statement, kinds: Set[str]) -> bool:
    for kind in change.values.keys() & kinds:
        new = spelt(change.values[kind])
        is_open = change.stance == "switch" and kind not in old.values
        for other in old.values.keys() & ((is_open and _OPEN.get(kind)) or {kind}):
            if new - (was := spelt(old.values[other])) and was - new:
                return True
    return False


def agrees(claim: Statement, old: Statement) -> bool:
    """Whether the earlier statement asserts what a quotation of it does, and not the opposite."""
    opposed = claim.stance == OPPOSITE.get(old.stance)
    same_person = claim.who == old.who or (claim.who <= old.terms - old.who and not old.who)
    return same_person and claim.negated == old.negated and not opposed and claim.head <= old.terms
