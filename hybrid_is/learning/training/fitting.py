"""From annotated documents to a model."""

from collections.abc import Collection, Iterable
from hashlib import sha256

from hybrid_is.core.discourse import Discourse, Language
from hybrid_is.core.document import Document
from hybrid_is.core.problem import Problem
from hybrid_is.core.progress import Progress, counter, silent
from hybrid_is.errors import InputError, UsageError, suggestion
from hybrid_is.learning.detector import fit_detector
from hybrid_is.learning.inputs import learn_vocabulary
from hybrid_is.learning.model import Model, text_digest
from hybrid_is.learning.outcomes import Options
from hybrid_is.learning.training import weights as rule_weights
from hybrid_is.learning.training.stages import Annotated, boost, calibrate, is_small, rank
from hybrid_is.linguistics import languages
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.resources import RULES


def train(
    documents: Iterable[Document],
    *,
    language: str,
    rules: Rules,
    seed: int = 0,
    without: Collection[str] = (),
    encoder: str | None = None,
    detector: bool = True,
    fit_weights: bool = True,
    progress: Progress | None = None,
) -> Model:
    """Learn the scorers, the soft rules' weights and the confidence. `without` names features to leave out."""
    spoken = languages.language(language)
    report = progress or silent
    corpus = _annotated(documents, spoken, rules)
    _check_features(without, spoken)
    present = {choice.label for text in corpus for choice in text.gold}
    labels = tuple(label for label in rules.scheme.labels if label in present)
    options = Options(labels, {label: kind for label, kind in rules.scheme.links.items() if label in present})
    vocabulary = learn_vocabulary([text.discourse for text in corpus], without)
    rankers, scores = rank(corpus, vocabulary, options, encoder, seed, report)
    share = 0.4 if is_small(corpus) else 0.25  # the rankers gain more from a large corpus than the trees do
    balance = tuple(rules.scheme.favour.get(label, 1.0) for label in labels)
    status, relational, scores = boost(corpus, scores, options, share, balance, seed, counter(report, "boosting trees"))
    problems = [(Problem(text.discourse, scored), text.gold) for text, scored in zip(corpus, scores, strict=True)]
    fitted = rule_weights.fit_weights(
        rules,
        problems,
        names=None if fit_weights else (),
        worth=dict(zip(labels, balance, strict=True)),
        seed=seed,
        advance=counter(report, "weighing rules"),
    )
    calibration = calibrate(problems, rules.with_weights(fitted), seed, counter(report, "calibrating"))
    found = None
    if detector and all(all(text.discourse["labelled"]) for text in corpus):  # else the language's own choice stands
        report("learning to find mentions", 0, 1)
        found = fit_detector([text.document for text in corpus], spoken, without, seed)
    return Model(
        name="trained",
        language=language,
        scheme=rules.folder.name if rules.folder.parent == RULES else rules.folder,
        options=options,
        vocabulary=vocabulary,
        rankers=rankers,
        status=status,
        share=share,
        balance=balance,
        relational=relational,
        calibration=calibration,
        detector=found,
        encoder=encoder,
        trained_on=frozenset(text_digest(text.document) for text in corpus),
        rule_files=(*rules.files, fitted),
        fingerprint=sha256(b"".join(array.tobytes() for array in (status.leaves, rankers[0]["values"]))).hexdigest(),
    )


def _annotated(documents: Iterable[Document], language: Language, rules: Rules) -> list[Annotated]:
    corpus, foreign = [], set[str]()
    for document in documents:
        discourse = Discourse(document, language)
        foreign.update(rules.scheme.foreign(document))
        if gold := [choice for choice in rules.scheme.gold(document) if discourse["labelled"][choice.mention]]:
            corpus.append(Annotated(document, discourse, gold))
    if foreign:
        raise InputError(
            f"the corpus has the statuses {', '.join(sorted(foreign))}, which the scheme {rules.scheme.name} lacks "
            f"(it has {', '.join(rules.scheme.labels)}); choose another with --scheme, or declare them with status/3"
        )
    if len(corpus) < 2 or len({choice.label for text in corpus for choice in text.gold}) < 2:
        raise InputError(
            f"training needs at least two documents with statuses, and two different statuses; {len(corpus)} had any"
        )
    return corpus


def _check_features(names: Collection[str], language: Language) -> None:
    for name in names:
        if name not in language.predicates:
            raise UsageError(f"there is no feature {name} to leave out; {suggestion(name, language.predicates)}")
