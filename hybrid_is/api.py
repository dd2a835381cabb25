"""What `solve`, `train` and `rules check` do, as functions."""

from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterable, Sequence
from contextlib import closing
from operator import attrgetter

from hybrid_is.batch.jobs import Job, solve_all
from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Document
from hybrid_is.core.files import Place
from hybrid_is.core.labelling import Labelling
from hybrid_is.core.progress import Progress
from hybrid_is.core.tables import Cell, Results, Table
from hybrid_is.core.wording import counted
from hybrid_is.errors import HybridError, InputError, UsageError
from hybrid_is.evaluation import gold
from hybrid_is.evaluation.excerpts import excerpt
from hybrid_is.formats.sources import sources
from hybrid_is.learning.model import Model
from hybrid_is.linguistics.languages import language
from hybrid_is.pipeline.corrections import Pin
from hybrid_is.pipeline.engine import Engine, language_for
from hybrid_is.reasoning.explaining.instances import instances
from hybrid_is.reasoning.loading.rules import load_rules
from hybrid_is.report.console.rules import spelt_weight


def solve(
    *inputs: Place,
    engine: Engine | None = None,
    parser: str | None = None,
    pins: Iterable[Pin] = (),
    jobs: int | None = 1,
    scheduler: str | None = None,
    on_error: Callable[[HybridError], object] | None = None,
) -> Generator[Labelling, None, None]:
    """The labellings of files and folders, one at a time, in input order.

    `jobs=None` uses every core. With `on_error`, a bad document is handed to it and skipped.
    """
    engine = engine or Engine()
    job, found = Job(engine, attrgetter("labelling"), tuple(pins)), sources(inputs, parser=parser, lang=engine.lang)
    with closing(solve_all(job, found, jobs=jobs, scheduler=scheduler, on_error=on_error)) as results:
        yield from (solved.product for _, solved in results)


def train(
    documents: Iterable[Document],
    *,
    lang: str = "auto",
    scheme: Place | None = None,
    rules: Sequence[Place] = (),
    seed: int = 0,
    encoder: str | None = None,
    without: Collection[str] = (),
    progress: Progress | None = None,
) -> Model:
    """A model for the documents' language, with fitted weights for the scheme's soft rules and those in `rules`."""
    from hybrid_is.learning.training import fitting

    if not 0 <= seed < 2**32:
        raise UsageError(f"the seed is {seed}; give a whole number from 0 to {2**32 - 1}")
    corpus = list(documents)
    spoken = language(_common_language(corpus, lang))
    loaded = load_rules(scheme or spoken.scheme, language=spoken, files=rules, default_weight=0)
    return fitting.train(
        corpus, language=spoken.code, rules=loaded, seed=seed, without=without, encoder=encoder, progress=progress
    )


def check_rules(documents: Iterable[Document], *, engine: Engine | None = None) -> Results:
    """For every rule, in force or not, how often it applies to the gold annotation and how often that breaks it."""
    engine, corpus = engine or Engine(), list(documents)
    spoken = language(_common_language(corpus, engine.lang))
    rules = engine.rules_in_force(spoken.code)
    if not (annotated := gold.labelled(corpus, rules.scheme)):
        raise InputError("the corpus has no gold labels to check the rules against", corpus[0].path)
    every = {**rules.named, **rules.off}
    counts = {name: Counter[str]() for name in every}
    examples: dict[str, tuple[Cell, ...]] = {}
    for document in annotated:
        for name, found in instances(Discourse(document, spoken), rules, rules.scheme.gold(document), every).items():
            counts[name].update(condition=len(found.applies), label=len(found.offends), broken=len(found.violated))
            if found.violated and name not in examples:
                first = min(found.violated)
                examples[name] = name, document.id, first, excerpt(document, document.mentions[first])
    columns = "condition", "label", "broken"
    rows = tuple((name, spelt_weight(rule, rules), *map(counts[name].get, columns)) for name, rule in every.items())
    note = (
        "condition: the mentions that meet the rule's condition. label: those with a label or link of the kind "
        "that it restricts. broken: those that break it."
    )
    shown = tuple(examples[name] for name in every if name in examples)
    tables = (
        Table("Exceptions in the gold annotation", ("rule", "weight", *columns), rows, note),
        Table("The first exception to each rule", ("rule", "document", "mention", "context"), shown, kind="examples"),
    )
    cautions = gold.unlabelled_caution(len(corpus) - len(annotated), len(corpus))
    cautions += gold.derived_caution(annotated, rules.scheme.labels)
    title = f"The rules of {rules.scheme.name} in {counted(len(annotated), 'document')}"
    return Results(title, tables, (), tuple(cautions))


def _common_language(corpus: Sequence[Document], lang: str) -> str:
    if not corpus:
        raise InputError("the corpus holds no documents")
    code = language_for(corpus[0], lang)
    for document in corpus:
        if language_for(document, lang) != code:
            cause = f"{document.id} is not in the language of {corpus[0].id}; give one language at a time"
            raise InputError(cause, document.path)
    return code
