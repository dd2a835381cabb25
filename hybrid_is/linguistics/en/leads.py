"""The phrases that a construction points to. The solver is always offered them, however low the scorers rank them."""

from collections.abc import Iterator

from hybrid_is.core.discourse import Discourse, Inventory, Sort
from hybrid_is.core.document import ROOT
from hybrid_is.linguistics import wordnet
from hybrid_is.linguistics.features.relations import base, headed_by, recent
from hybrid_is.linguistics.lexicon import word_lists

LEADS = Inventory()


@LEADS.relation(Pronoun=Sort.MENTION, Later=Sort.MENTION)
def anticipates(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """A pronoun in a fronted clause or phrase agrees with the main clause's subject: "Before she left, Ann called"."""
    words, dependents, headed = discourse.document.words, discourse.document.dependents, discourse.shared(headed_by)
    numbers, genders = discourse["number"], discourse["referent_gender"]
    for pronoun, (mention, group) in enumerate(zip(discourse.mentions, discourse["pronoun_group"], strict=True)):
        fronted = mention.head
        while group in ("he", "she", "it", "they") and (verb := words[fronted].head) != ROOT:
            subject = next((at for at in dependents[verb] if base(words[at].deprel) == "nsubj" and at in headed), -1)
            if base(words[fronted].deprel) in ("advcl", "obl") and mention.head != fronted < subject:
                later = headed[subject][0]
                wanted = (genders[pronoun],) if genders[pronoun] == "neuter" else (genders[pronoun], None)
                if words[subject].upos != "PRON" and numbers[later] == numbers[pronoun] and genders[later] in wanted:
                    yield pronoun, later
                break
            fronted = verb


@LEADS.relation(Mention=Sort.MENTION, Set=Sort.MENTION)
def picks_from(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The first is a subject that only counts, such as "two" or "some", and the second the latest plural noun."""
    words = word_lists("en")["subset"]
    columns = (discourse[name] for name in ("head", "head_tag", "np_length", "role", "time_reference"))
    for mention, (head, tag, length, role, time) in enumerate(zip(*columns, strict=True)):
        if (
            length == 1
            and role in ("subject", "passive_subject")
            and not time
            and (tag == "NUM" or (head in words and tag != "PRON"))
        ):
            for other in recent(discourse, mention, 1):
                if discourse["number"][other] == "plural" and discourse["np_type"][other] == "common":
                    yield mention, other
                    break


@LEADS.relation(Mention=Sort.MENTION, Whole=Sort.MENTION)
def belongs_to(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The first is a definite with a new head, and WordNet has it as a part of the second, or defines it by the second,
    which is at most one sentence back."""
    entries = discourse["noun_entry"]
    related = discourse.shared(wordnet.among)
    columns = (discourse[name] for name in ("np_type", "determiner", "head_count"))
    for mention, row in enumerate(zip(*columns, strict=True)):
        if row == ("common", "definite", 0):
            for other in recent(discourse, mention, 1):
                pair = entries[mention], entries[other]
                if (pair in related["part"] or pair in related["defined"]) and not any(
                    way in related[kind] for kind in ("kind", "synonym") for way in (pair, pair[::-1])
                ):
                    yield mention, other
                    break


@LEADS.relation(Mention=Sort.MENTION, Name=Sort.MENTION)
def redescribes(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The first is a short definite such as "the company", and the second the latest name that it fits: a company's,
    or one that was described with that noun. A subject's name comes before others of its sentence."""
    lists, kinds = word_lists("en"), discourse["referent_kind"]
    columns = (discourse[name] for name in ("head", "np_type", "determiner", "number", "has_nominal", "has_clause"))
    for mention, (head, *form) in enumerate(zip(*columns, strict=True)):
        if form != ["common", "definite", "singular", False, False]:
            continue
        fitting = [
            other
            for other in recent(discourse, mention, 3)
            if discourse["np_type"][other] == "proper"
            and (discourse["description"][other] == head or (head in lists["firm"] and kinds[other] == "organisation"))
        ]
        if fitting:
            yield mention, max(fitting, key=lambda at: (discourse["sentence"][at], discourse["role"][at] == "subject"))


@LEADS.relation(Pronoun=Sort.MENTION, Coordination=Sort.MENTION)
def gathers(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The first is "they", and the second a coordinated subject that is the latest plural before it."""
    conjuncts = {child for _, child, kind in discourse["has_child"] if kind == "conjunct"}
    for pronoun in (at for at, group in enumerate(discourse["pronoun_group"]) if group == "they"):
        plurals = (at for at in recent(discourse, pronoun, 1) if discourse["number"][at] == "plural")
        other = next((at for at in plurals if at not in conjuncts), None)
        if other is not None and discourse["coordination"][other] and discourse["role"][other].endswith("subject"):
            yield pronoun, other


@LEADS.relation(Mention=Sort.MENTION, Other=Sort.MENTION, Kind=("coreference", "bridge"))
def lead(discourse: Discourse) -> Iterator[tuple[int, int, str]]:
    """A link of this kind is always among the mention's candidates: it is one of voiced_by, anticipates, redescribes,
    gathers, picks_from or belongs_to."""
    for kind, names in (
        ("coreference", ("voiced_by", "anticipates", "redescribes", "gathers")),
        ("bridge", ("picks_from", "belongs_to")),
    ):
        yield from ((mention, other, kind) for name in names for mention, other in discourse[name])
