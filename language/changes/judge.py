"""Whether a statement of change puts an end to an earlier statement. In doubt, it does not."""

from rescind.language.changes.clauses import GRAMMAR
from rescind.language.changes.statements import OPPOSITE, Statement, Terms
from rescind.language.changes.values import KINDS, MEASURES, spelt
from rescind.language.cues.lexing import content, lex

_TAKES = {stance: frozenset(taken.split()) for stance, taken in GRAMMAR.data["takes"].items()}
_ATTRIBUTES = content(lex(GRAMMAR.data["lists"]["attributes"]))
_TASKS = {"plan", "done", "cancel"}
_ONE_AT_A_TIME = {"live", "work", "host", "drive", "bank", "date"}
_NUMERIC = MEASURES - {"day", "address"}


def fits(change: Statement, old: Statement) -> bool:
    """Whether the earlier statement is of the sort that this ending is about."""
    is_switch = old.stance == "switch" and change.stance in {*_TAKES["switch"], "cancel"}
    taken = is_switch or old.stance in _TAKES.get(change.stance, ())
    return taken and not old.past and old.negated == change.negated


def ends(change: Statement, old: Statement) -> bool:
    """Whether the change names the very thing, and says that it is over or the other way round."""
    if change.gone:
        return fits(change, old) and _same_thing(change, old)
    flipped = change.stance == old.stance and change.negated != old.negated
    opposed = change.stance == OPPOSITE.get(old.stance) or old.stance == OPPOSITE.get(change.stance)
    return (flipped or opposed) and not old.past and _same_thing(change, old)


def _same_thing(change: Statement, old: Statement) -> bool:
    if not change.head or not change.head & old.terms:
        return False
    unsaid = old.head - change.terms
    if (old.listing and unsaid) or _differ(change, old, {"number"}):
        return False
    if change.stance in _TASKS:
        missing = change.head - old.terms
        if change.narrows and old.narrows and not (change.narrows & old.terms):
            return False
        if missing:
            return bool(old.head) and not unsaid and 2 * len(missing) < len(change.head)
        return len(unsaid) <= len(change.head) and not unsaid & old.names
    if change.narrows and not change.narrows & old.terms:
        return False
    by_name = change.names and change.names <= old.terms and not unsaid & old.names
    if by_name and (change.stance in OPPOSITE or change.head <= old.terms):
        return old.stance != "plain" or change.stance in ("use", "switch", "have") or not unsaid
    return change.head <= old.terms and (not unsaid or _is_verb(unsaid, change, old))


def _is_verb(unsaid: Terms, change: Statement, old: Statement) -> bool:
    """ "I gave up coffee" leaves out the verb of "I drink coffee"."""
    return unsaid == {old.verb} and change.stance in ("plain", "switch", "have", "use")


def replaces(change: Statement, old: Statement, recent: bool) -> Terms | None:
    """If the change gives another value for the same thing: what else the old statement says.

    The less that is, the surer it is that both are about one thing.
    """
    if old.negated or change.negated or (old.past and not (change.corrects and recent)):
        return None
    if not change.was <= old.terms:
        return None
    slot, old_slot = _slot(change), _slot(old)
    if not slot <= old.terms:
        return None
    extra = old_slot - change.terms - change.was
    alike = change.stance == old.stance or (change.stance == "switch" and fits(change, old))
    alike = alike or (old.stance == "switch" and change.stance in _TAKES["switch"])
    if change.was and (slot or recent or (alike and not extra)):
        return extra
    if _differ(change, old, MEASURES):
        if slot:
            return extra if (alike or change.topic or recent) and len(extra) <= 3 else None
        pointed = recent and (change.points or change.corrects)
        return extra if pointed or (alike and not extra and change.stance != "switch") else None
    if not alike or old.listing:
        return None
    single = change.stance in _ONE_AT_A_TIME or bool(change.topic and change.topic == old.topic)
    chosen = change.stance in ("prefer", "use", "switch")
    if _differ(change, old, KINDS) and (single or chosen or _is_state(change, old)):
        return extra if len(extra) <= 2 else None
    names = {kind for kind in change.values if kind.startswith("name")}
    if _differ(change, old, names) and (single or (chosen and slot)):
        return extra if not extra else None
    return None


def redefines(change: Statement, old: Statement) -> bool:
    """Whether both give a value, of any sort, to something of which there is only one."""
    topic = change.topic - content(lex("new"))
    same = topic & _ATTRIBUTES and topic == old.topic - content(lex("new"))
    return bool(same and not old.past and change.terms - old.terms and old.terms - change.terms)


def _is_state(change: Statement, old: Statement) -> bool:
    """ "I'm vegan now" after "I'm vegetarian"."""
    return _differ(change, old, {"diet", "status", "workplace"})


def _slot(statement: Statement) -> Terms:
    """What the statement's values are values of."""
    given = content(token for tokens in statement.values.values() for token in tokens)
    return (statement.head | statement.narrows) - (given - statement.topic)


def _differ(change: Statement, old: Statement, kinds: "set[str] | frozenset[str]") -> bool:
    for kind in change.values.keys() & kinds:
        new = spelt(change.values[kind])
        # "Moved to 10" does not say whether that is a time or a price.
        bare = kind == "number" and change.stance == "switch" and kind not in old.values
        for other in old.values.keys() & (_NUMERIC if bare else {kind}):
            if new - (was := spelt(old.values[other])) and was - new:
                return True
    return False


def agrees(claim: Statement, old: Statement) -> bool:
    """Whether the earlier statement asserts what a quotation of it does, and not the opposite."""
    opposed = claim.stance == OPPOSITE.get(old.stance)
    same_person = claim.who == old.who or (claim.who <= old.terms - old.who and not old.who)
    return same_person and claim.negated == old.negated and not opposed and claim.head <= old.terms
