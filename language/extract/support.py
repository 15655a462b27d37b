"""Whether the sentences that a claim cites really state it. Reasons never quote any text."""

from collections.abc import Sequence

from rescind.language.cues.lexing import BASES, lex
from rescind.language.echoes import Reading, read
from rescind.language.english import is_english
from rescind.language.extract.clauses import Clause, clauses, statements
from rescind.language.extract.forms import CLAIMS, compiled, form, straight
from rescind.language.extract.protocol import Claim, Said
from rescind.language.extract.subjects import SAME_RELATION, subject_of
from rescind.language.filler import is_filler
from rescind.language.terms import STOP, pieces, terms
from rescind.schema.fingerprints import normalise

SHORT_ANSWER = 3  # words; "In Ghent" may stand for "I live in Ghent"
_UNHAD = read("want need hate sell lose").terms


def rejection(claim: Claim, sentences: Sequence[Said]) -> str | None:
    """Why the claim must not be stored, or None. A paraphrase in new words is turned down too."""
    if not claim.sentences or not all(0 <= at < len(sentences) for at in claim.sentences):
        return "It cites no sentence of these messages."
    cited = [sentences[at] for at in claim.sentences]
    if any(said.role != "user" for said in cited):
        return "It cites a sentence that no person said."
    if is_filler(claim.text):
        return "It states nothing."
    speakers = {term for said in cited for term in terms(said.speaker or "")}
    if not _is_named(claim.subject, cited, speakers):
        return "Its sentences do not name its subject."
    if not all(is_english(said.text) for said in cited):
        return _not_copied(claim, cited)
    stated = [part for said in cited for part in statements(clauses(said.text))]
    if not stated:
        return "Its sentences only ask or suppose."
    verbatim = [said.text for said in cited] + [part.text for part in stated]
    if normalise(claim.text) in map(normalise, verbatim):
        return None
    return _not_stated(claim, [part for part in stated if _applies(part, claim)], speakers)


def _is_named(subject: str | None, cited: list[Said], speakers: set[str]) -> bool:
    said = {term for sentence in cited for term in terms(sentence.text)}
    said |= {terms(name)[0] for word, name in SAME_RELATION.items() if word in said}
    return set(terms(subject or "")) <= said | speakers


def _not_copied(claim: Claim, cited: list[Said]) -> str | None:
    """Without knowing a language's negations, only its very words can be trusted."""
    wanted = " ".join(["", *pieces(claim.text), ""])
    is_copied = any(wanted in " ".join(["", *pieces(said.text), ""]) for said in cited)
    return None if is_copied else "Its words are not those of its sentences."


def _applies(part: Clause, claim: Claim) -> bool:
    """Not what only used to be so, or is so of someone else, unless the claim says as much."""
    if part.is_former and not form("former").search(claim.text):
        return False
    about = subject_of(part.body)
    if about.name is None:
        return True
    mentions = _read(about.words).terms <= _read(claim.text).terms and about.name not in STOP
    mentions = mentions or about.name in terms(claim.text)
    return mentions or claim.subject is not None


def _not_stated(claim: Claim, parts: list[Clause], speakers: set[str]) -> str | None:
    wanted, readings = _read(claim.text), [_read(part.text) for part in parts]
    is_answer = (
        len(parts) == 1
        and len(parts[0].body.split()) <= SHORT_ANSWER
        and not (readings[0].terms - readings[0].core or subject_of(parts[0].body).words)
    )
    needed = (wanted.core if is_answer else wanted.terms) - speakers
    said = " ".join(part.text for part in parts)
    needed -= {
        term
        for implied, given in CLAIMS["implied"]
        if compiled(given).search(straight(said))
        for term in read(implied).terms
        if not any(term in reading.terms for reading in readings)
    }
    missing = needed.difference(*(reading.terms for reading in readings))
    if any(char.isdigit() for term in missing for char in term):
        return "It has a number that its sentences do not."
    unsaid = _UNHAD - wanted.terms
    is_bare = wanted.terms == wanted.core  # "has a kiln" is not "wants a kiln"
    if missing or not needed or (is_bare and all(one.terms & unsaid for one in readings)):
        return "Its words are not those of its sentences."
    if not all(any(_agrees(term, wanted, reading) for reading in readings) for term in needed):
        return "It adds or drops a negation."
    return None


def _read(text: str) -> Reading:
    """With one wording for each thing that a restatement may put in two ways."""
    plain = " ".join(BASES.get(token.word, token.word) for token in lex(text))
    for common, wordings in CLAIMS["same"].items():
        plain = compiled(rf"\b(?:{wordings})\b").sub(common, plain)
    return read(plain)


def _agrees(term: str, claim: Reading, sentence: Reading) -> bool:
    return term in sentence.terms and (term in sentence.negated) == (term in claim.negated)
