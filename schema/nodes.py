"""Every node, property and edge of the graph. docs/graph.md is made from these classes.

They declare, and rescind never imports them: its queries go through its own driver. neomodel has
no composite indexes, so `__unique__` and `__indexes__` list what the migrations create. It also
reserves the name `id`, which is `id_` here.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    FloatProperty,
    FulltextIndex,
    IntegerProperty,
    JSONProperty,
    One,
    RelationshipTo,
    StringProperty,
    StructuredNode,
    StructuredRel,
    VectorIndex,
    ZeroOrOne,
)

from rescind.schema.records import Category, Origin, Reason, State

Keys = tuple[str, ...]  # each is the properties of one index, separated by spaces


def _declaring(kind: Callable[..., Any]) -> Callable[..., Any]:
    return lambda meaning, **more: kind(help_text=meaning, **more)


_text, _whole, _number = map(_declaring, (StringProperty, IntegerProperty, FloatProperty))
_flag, _time, _json = map(_declaring, (BooleanProperty, DateTimeNeo4jFormatProperty, JSONProperty))
_texts = _declaring(partial(ArrayProperty, StringProperty()))
_vector = _declaring(partial(ArrayProperty, FloatProperty()))
_id = partial(_text, db_property="id")
_WORDS = FulltextIndex(analyzer="whitespace")
_CHANGE = "as a reason, an origin and a place"


def _one_of(values: type[Category | Origin | Reason | State]) -> str:
    return ", ".join(f"`{value}`" for value in values)


class Membership(StructuredRel):
    position = _whole("Its place among the members, from 0", required=True)


class Supersession(StructuredRel):
    explicit = _texts(f"The change that a caller or a speaker asked for, {_CHANGE}")
    keyed = _texts("The change that its key's timeline gives")
    guessed = _flag("The explicit change was read from chat")


class Restatement(StructuredRel):
    echo = _flag("It starts at an assistant's sentence, which goes wherever the claim goes")


class Contradiction(StructuredRel):
    __indexes__ = ("space_uid",)
    space_uid = _text("The `uid` of the space", required=True)


class Governed(StructuredNode):
    __abstract_node__ = True
    policy = _json("What upkeep is to do")
    quota = _json("The policy's quota, which each write reads")
    half_life_days = _number("The policy's half-life, which each recall reads")
    decay_weight = _number("The policy's weight of age in recall")


class Rescind(Governed):
    """The store itself, named `store`. One named `switch` is a lock for changing the embedder."""

    __unique__ = ("name",)
    name = _text("Which of the two it is", required=True)
    uid = _text("Tells this store from others")
    version = _whole("How many migrations have run")
    secret_check = _text("Tells the store's secret from others")
    embedder = _text("The embedding model's name")
    dimensions = _whole("The length of its vectors")
    sequence = _whole("The number of the last audit entry")
    scrubbed = _whole("The last audit entry whose deleted bytes are off the disk")
    maintained = _text("When the last finished upkeep began")
    unannounced = _text("Set until every space has been told of a new policy")
    next_embedder = _text("The model that the store is changing to")
    next_dimensions = _whole("The length of that model's vectors")
    next_run = _text("The id of that change")
    switching = _flag("The new vectors are being put in place")
    former_embedders = _texts("The models that it used before")


class Space(Governed):
    """One person's, team's or agent's memory. Its nodes name it in their property `space`."""

    __unique__ = ("print", "uid")
    __indexes__ = ("id", "erasing", "due")
    id_ = _id("Its name, while it holds something")
    uid = _text("A random id, which outlasts erasure", required=True)
    print = _text("The fingerprint of its name", required=True)
    erased = _text("The place of its last erasure")
    erasing = _text("The audit entry of an erasure that is not finished")
    unnamed = _text("Stands in for a name that a restored database has not seen yet")
    claimed = _text("The place of its latest claim or change. What is said later is new evidence")
    requested = _flag("A request to forget has been made in it")
    suppressed_categories = _texts("The categories that it keeps out")
    suppressed_values = _texts("Fingerprints of the values that it keeps out")
    due = _text("When upkeep must next visit it")
    planned = _text("Stands for the policy that its records were planned under")
    planned_to = _text("How far planning under a new policy has come")
    archive = _text("Where its archive is")
    purged = _whole("The last audit entry that its archive is free of")
    untidy = _flag("Its archive holds something that must go")
    memories = _whole("How many memories count against its quota, at most")
    embedded = _whole("How many texts were embedded")
    embedded_characters = _whole("Their total length")
    llm_calls = _whole("How many calls went to a language model")
    llm_characters = _whole("Their total length")


class InSpace(StructuredNode):
    __abstract_node__ = True
    space = _text("The `id` of its space", required=True)


class Record(InSpace):
    """A `Source` or a `Memory`. One that is not active also has the label of its state."""

    __optional_labels__ = ["NeedsReview", "Superseded", "Tombstone"]
    __unique__ = ("space id",)
    __indexes__: Keys = ("id", "space pinned", "scope space", "space reason id", "space due")
    id_ = _id("24 hex digits, which sort by when it was stored", required=True)
    text = _text("Never edited. A tombstone has none")
    state = _text(_one_of(State), required=True)
    reason = _text(f"Why it is not active: {_one_of(Reason)}")
    origin = _text(_one_of(Origin), required=True)
    authority = _whole("Its origin's rank, from 0 to 3", required=True)
    scope = _text("Where it applies; empty for everywhere")
    pinned = _flag("Served with every recall")
    masked = _texts("The kinds of secret that were masked in it")
    said_at = _time("When it was said, in the speaker's zone", required=True)
    dated = _flag("The caller gave `said_at`")
    recorded_at = _time("When it was stored", required=True)
    valid_from = _time("From when it was true", required=True)
    valid_to = _time("Until when it was true")
    until = _time("Served only as of earlier times. Year 9999 while active", required=True)
    fresh_until = _time("Its expiry, or the year 9999")
    deleted_at = _time("When it lost its content")
    place = _text("Its position on the timeline: a time, then an id", required=True)
    mark = _texts(f"What a caller did to it without a successor, {_CHANGE}")
    hold = _texts("What holds it back, in the same form")
    change = _texts("The change that counts, of those two and its successors'")
    stale = _flag("Something that it derives from is not active")
    revised = _text("The place of its last mark, hold, restore or pin")
    text_print = _text("The fingerprint of its text", required=True)
    embedding = _vector("Its vector. Filler and twins have none", vector_index=VectorIndex())
    terms = _text("Its words, as the text index holds them", fulltext_index=_WORDS)
    token = _text("Words that limit a text search to its space", fulltext_index=_WORDS)
    was = _text("If pruned or archived: the state that its dependants go by")
    shelved = _flag("The archive holds a copy")
    unembedded = _flag("It has given up its vector, as it is not served")
    due = _text("When upkeep must next look at it")
    seen = _text("The state that upkeep last saw it in")
    since = _text("From when its retention counts")
    next_embedding = _vector("Its vector by the model that the store is changing to")
    vector_for = _text("The change of model that made that vector")

    activity = RelationshipTo("Activity", "WAS_GENERATED_BY", One)
    agent = RelationshipTo("Agent", "WAS_ATTRIBUTED_TO", One)
    deletion = RelationshipTo("Audit", "WAS_INVALIDATED_BY", ZeroOrOne)
    topics = RelationshipTo("Topic", "MENTIONS")
    earlier = RelationshipTo("Record", "SUPERSEDES", model=Supersession)
    repeated = RelationshipTo("Record", "RESTATES", model=Restatement)


class Source(Record):
    """One sentence from outside, verbatim."""

    __indexes__ = ("space state origin id",)
    message_id = _text("Its message", required=True)
    conversation_id = _text("Its conversation", required=True)
    turn = _whole("Its message's position in the conversation", required=True)
    position = _whole("Its position in the message", required=True)
    yields = _text("The category of its twin")


class Memory(Record):
    """One claim: extracted, remembered or derived."""

    __indexes__ = (
        *("space text_print", "space key_print", "space state origin category id"),
        *("space rank", "space episode"),
    )
    category = _text(_one_of(Category))
    is_instruction = _flag("It tells the agent how to behave")
    subject = _text("Whom it is about, if not the space's owner")
    key = _text("A single-valued attribute")
    value = _text("That attribute's value")
    confidence = _number("From 0 to 1")
    importance = _number("From 0 to 10")
    metadata = _json("The caller's")
    expires_at = _time("Not served from then on")
    verify_after = _time("Flagged from then on")
    extracted = _flag("An extractor took it from sentences")
    twin = _flag("It has the very words of its input, which recall finds in its place")
    subject_print = _text("The fingerprint of its subject")
    key_print = _text("The fingerprint of its subject, scope and key")
    value_print = _text("The fingerprint of its value")
    rank = _text("Its order among the candidates for the profile")
    episode = _text("The fingerprint of the event that it reports")

    inputs = RelationshipTo("Record", "WAS_DERIVED_FROM")
    rivals = RelationshipTo("Memory", "CONTRADICTS", model=Contradiction)


class Message(InSpace):
    """One turn. It has no sentences if all were kept out."""

    __unique__ = ("space id",)
    __indexes__ = (
        *(f"space conversation_id {name}" for name in ("position", "print", "external_print")),
        "space unextracted",
    )
    id_ = _id("Its id", required=True)
    conversation_id = _text("Its conversation", required=True)
    position = _whole("Its place in the conversation, from 0", required=True)
    role = _text("`user`, `assistant`, `tool` or `document`", required=True)
    said_at = _time("When it was said", required=True)
    dated = _flag("The caller gave `said_at`", required=True)
    print = _text("The fingerprint of its present wording", required=True)
    prints = _texts("Those of all its wordings, first to last", required=True)
    external_id = _text("The caller's id, until a sentence is forgotten")
    external_print = _text("The fingerprint of that id")
    metadata = _json("The caller's")
    unextracted = _text("`pending`, or why its extraction failed")

    sentences = RelationshipTo("Source", "HAD_MEMBER", model=Membership)
    reply = RelationshipTo("Activity", "WAS_GENERATED_BY", ZeroOrOne)


class Named(InSpace):
    __abstract_node__ = True
    name = _text("The caller's name for it. It goes with its last record")
    print = _text("The fingerprint of that name", required=True)


class Conversation(Named):
    """Messages in order."""

    __unique__ = ("space print",)
    __indexes__ = ("space due",)
    id_ = _id("Its id", required=True)
    length = _whole("How many messages it has", required=True)
    due = _text("When upkeep must next look at it")
    summarised = _whole("How many of its messages upkeep has summarised")

    messages = RelationshipTo("Message", "HAD_MEMBER", model=Membership)


class Summary(Named):
    """Claims in order. It has no text of its own."""

    __unique__ = ("space print",)
    __indexes__ = ("space id",)
    id_ = _id("Its id", required=True)

    claims = RelationshipTo("Memory", "HAD_MEMBER", model=Membership)


class Agent(Named):
    """A speaker, or a tool, summariser or extractor with its version."""

    __unique__ = ("space print",)
    __indexes__ = ("space handle",)
    handle = _text("The term by which a query names this speaker")


class Topic(InSpace):
    """A person, place, organisation or product. It goes with the last record that mentions it."""

    __unique__ = ("space folded",)
    name = _text("As it was first written", required=True)
    folded = _text("The same in lower case", required=True)


class Activity(StructuredNode):
    """One operation. A reply's has its message's id, and used the records that were recalled."""

    __unique__: Keys = ("space id",)
    id_ = _id("Its id", required=True)
    space = _text("The `id` of its space. An audit entry has none")
    kind = _text("Such as `ingest`, `extract`, `derive`, `correct` or `forget`", required=True)
    at = _time("When it took place", required=True)

    used = RelationshipTo("Record", "USED")
    agents = RelationshipTo("Agent", "WAS_ASSOCIATED_WITH")


class Request(Activity):
    """A request to forget, made in chat. It loses this label once it is decided."""

    __indexes__ = ("space id",)
    values = _texts("Fingerprints of the values that it holds back")


class Audit(Activity):
    """An entry of the audit trail. It holds no content, and outlasts its space."""

    __unique__ = ("id", "sequence")
    __indexes__ = ("space_uid kind", "space_uid kind sequence")
    sequence = _whole("Its number in the store", required=True)
    space_uid = _text("The `uid` of its space; empty for a backup", required=True)
    space_print = _text("The fingerprint of that space's name", required=True)
    count = _whole("How many records it deleted", required=True)
    held = _texts("The records that it held back")
    spared = _texts("Extracted memories that outlast their sentence")
    still_stated = _texts("Records that say the same independently")
    unnamed = _texts("Ids and fingerprints of the nodes whose names it cleared")
    request = _text("The request that it opens or releases")
    categories = _texts("The categories that it suppresses or lets in")
    values = _texts("Fingerprints of the values that it concerns")
    path = _text("Where a backup was written")
    scrubbed = _whole("The last entry whose deleted bytes that backup is free of")
    purged_at = _time("When the archive was cleared of what it deleted")


NODES = (
    *(Space, Record, Source, Memory, Message, Conversation, Summary, Topic, Agent),
    *(Activity, Request, Audit, Rescind),
)
# Indexes on labels that have no class.
LABEL_INDEXES = {"Tombstone": ("space text_print",)}
