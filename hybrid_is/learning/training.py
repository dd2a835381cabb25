"""From annotated documents to a model. Each stage learns from scores of documents that the one before did not see."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import f1_score

from hybrid_is.document import Document
from hybrid_is.errors import InputError, UsageError, suggestion
from hybrid_is.learning import weights as rule_weights
from hybrid_is.learning.detector import fit_detector
from hybrid_is.learning.encoder import read_with, text_of
from hybrid_is.learning.forest import Forest, fit_forest
from hybrid_is.learning.inputs import inputs_of, learn_vocabulary
from hybrid_is.learning.model import Model, balanced, blended, ranked_scores, text_digest
from hybrid_is.learning.options import Options
from hybrid_is.learning.ranker import Floats
from hybrid_is.learning.ranker_training import Example, fit_rankers
from hybrid_is.learning.tables import confidence_table, neighbours, relational_table
from hybrid_is.linguistics import languages
from hybrid_is.linguistics.discourse import Discourse, Language
from hybrid_is.problem import Choice, Problem
from hybrid_is.progress import Progress, silent
from hybrid_is.reasoning.rules import Rules
from hybrid_is.reasoning.solver import solve
from hybrid_is.resources import RULES

TREES = {"max_iter": 60, "max_features": 0.3, "l2_regularization": 10, "min_samples_leaf": 40, "max_bins": 64}
BOOSTS = (1.0, 1.3, 1.6, 2.0)  # factors tried for the probability of each rare label
RARE, ENOUGH = 0.1, 200  # a rare label has less than this share, and enough examples to choose its factor on


_remembered = lru_cache(64)(read_with)  # cross-validation on a small corpus reads each text once


@dataclass(frozen=True)
class Annotated:
    """A training document: what may be seen of it, and its answers."""

    document: Document
    discourse: Discourse
    gold: list[Choice]

    def targets(self, labels: Sequence[str]) -> NDArray[np.intp]:
        """Each phrase's gold label by its number, or -1."""
        targets = np.full(len(self.discourse.mentions), -1)
        targets[[choice.mention for choice in self.gold]] = [labels.index(choice.label) for choice in self.gold]
        return targets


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
    examples = []
    for done, text in enumerate(corpus):
        report("reading features", done, len(corpus))
        inputs = inputs_of(
            text.discourse, vocabulary, _remembered(encoder, *text_of(text.discourse)) if encoder else None
        )
        examples.append(Example(inputs, options.right(text.document, inputs.candidates)))
    rankers, ranked = fit_rankers(examples, vocabulary, options, seed, _counter(report, "training rankers"))
    held_out = [corpus[number] for number in ranked]
    scores = [ranked_scores(examples[number].inputs, rows, vocabulary, options) for number, rows in ranked.items()]
    del examples

    advance = _counter(report, "boosting trees")
    targets = [text.targets(labels) for text in held_out]

    def boost(tables: Sequence[Floats], part: slice = slice(None)) -> Forest:
        table, wanted = np.vstack(tables[part]), np.concatenate(targets[part])
        forest = fit_forest(table[wanted >= 0], wanted[wanted >= 0], len(labels), depth=4, random_state=seed, **TREES)
        advance(1 / 4)
        return forest

    tables = [scored.inputs for scored in scores]
    status, halves = boost(tables), (boost(tables, slice(1, None, 2)), boost(tables, slice(0, None, 2)))
    relations = [
        neighbours(text.discourse, scored, options.links) for text, scored in zip(held_out, scores, strict=True)
    ]
    relational = boost(list(map(relational_table, scores, relations, targets)))
    unseen = [blended(halves[number % 2], table) for number, table in enumerate(tables)]
    balance = _balance(
        np.vstack(unseen), np.concatenate(targets), [label in rules.scheme.overrides for label in labels]
    )

    problems = [
        (Problem(text.discourse, replace(scored, probabilities=balanced(probabilities, balance))), text.gold)
        for text, scored, probabilities in zip(held_out, scores, unseen, strict=True)
    ]
    fitted = rule_weights.fit_weights(
        rules,
        problems,
        names=None if fit_weights else (),
        worth=dict(zip(labels, balance, strict=True)),
        seed=seed,
        advance=_counter(report, "weighing rules"),
    )
    calibration = _calibrate(problems, rules.with_weights(fitted), seed, _counter(report, "calibrating"))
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


def _counter(progress: Progress, step: str) -> Callable[[float], None]:
    """A function to call with each further share of the step that is done."""
    done = 0.0

    def advance(share: float) -> None:
        nonlocal done
        done += share
        progress(step, round(100 * done), 100)

    advance(0)
    return advance


def _balance(probabilities: Floats, targets: NDArray[np.intp], is_defined: Sequence[bool]) -> tuple[float, ...]:
    """A factor for each label. A rare one is seldom the likeliest, so it is favoured where macro F1 gains more than
    accuracy loses. Labels that a definition decides are left alone."""
    probabilities, targets = probabilities[targets >= 0], targets[targets >= 0]
    factors = np.ones(len(is_defined))

    def merit(label: int, factor: float) -> float:
        factors[label] = factor
        guesses = (probabilities * factors).argmax(1)
        return float((guesses == targets).mean() + f1_score(targets, guesses, average="macro"))

    for label, defined in enumerate(is_defined):
        if not defined and (targets == label).mean() < RARE and (targets == label).sum() >= ENOUGH:
            factors[label] = max(BOOSTS, key=partial(merit, label))
    return tuple(factors.tolist())


def _calibrate(
    examples: Sequence[rule_weights.Example], rules: Rules, seed: int, advance: Callable[[float], None]
) -> Forest:
    """Learn from the solver's own answers how often they are right."""
    tables, right = [], []
    for problem, gold in examples:
        labels = {choice.mention: choice.label for choice in gold}
        choices = [choice for choice in solve(problem, rules).choices if choice.mention in labels]
        tables.append(confidence_table(problem.discourse, problem.scores, choices))
        right += [choice.label == labels[choice.mention] for choice in choices]
        advance(1 / len(examples))
    table = np.vstack(tables)
    table, right = np.vstack([table, table[:1], table[:1]]), [*right, True, False]  # both outcomes always occur
    return fit_forest(table, np.array(right), 2, depth=3, random_state=seed, **TREES)
