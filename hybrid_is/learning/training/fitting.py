"""From annotated documents to a model."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import TypeVar

from threadpoolctl import threadpool_limits

from hybrid_is.core.discourse import Language
from hybrid_is.core.document import Document
from hybrid_is.core.problem import Problem, Scores
from hybrid_is.core.progress import Progress, counter, silent
from hybrid_is.errors import InputError, UsageError, suggestion
from hybrid_is.learning.detecting.detector import Detector
from hybrid_is.learning.encoding import loading
from hybrid_is.learning.encoding.reading import Settings
from hybrid_is.learning.ica import iteratively, local
from hybrid_is.learning.inputs import learn_vocabulary
from hybrid_is.learning.layers import Weights
from hybrid_is.learning.model import Model, balanced, ranked_scores, text_digest
from hybrid_is.learning.outcomes import Outcomes
from hybrid_is.learning.ranker import outcome_probabilities
from hybrid_is.learning.training import corpus as texts
from hybrid_is.learning.training import stages
from hybrid_is.learning.training.corpus import Annotated, Text
from hybrid_is.learning.training.detector import fit_detector
from hybrid_is.learning.training.rankers import bundled, example_of, fit_rankers
from hybrid_is.learning.training.weights import fit_weights
from hybrid_is.learning.vocabulary import Vocabulary
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.solving.solver import solve
from hybrid_is.resources import RULES

Item = TypeVar("Item")
PARSED_SHARE = 3  # the later stages read one document in so many with a parser's trees


@dataclass(frozen=True, kw_only=True)
class Training:
    """How to train. `train` runs the stages in order."""

    language: Language
    rules: Rules
    seed: int = 0
    without: Collection[str] = ()  # features to leave out
    encoder: Settings | None = None
    reparse: Callable[[Document], Document] | None = None  # gives a document with a parser's trees, to learn from too
    finds_mentions: bool = True
    fits_weights: bool = True
    progress: Progress = silent

    def train(self, documents: Iterable[Document]) -> Model:
        """Learn the detector, the scorers, the soft rules' weights and the confidence."""
        for name in self.without:
            if name not in self.language.predicates:
                cause = f"there is no feature {name} to leave out; {suggestion(name, self.language.predicates)}"
                raise UsageError(cause)
        encoder = loading.load(self.encoder).settings if self.encoder else None
        corpus, snippets = self.prepared(documents)
        with threadpool_limits(1, "blas"):  # as fast on matrices this small, and the same on any number of cores
            detector = self.detector(corpus)
            if detector:
                found = [detector.detect(text.own.document, self.language, text.reading) for text in snippets]
                snippets = [texts.completed(*pair, self.rules.scheme) for pair in zip(snippets, found, strict=True)]
            return replace(self.scorers(corpus, snippets), detector=detector, encoder=encoder)

    def prepared(self, documents: Iterable[Document]) -> tuple[list[Text], list[Text]]:
        """The texts that are marked throughout, and those marked in part, each parsed and read as asked."""
        every = texts.texts_of(documents, self.language, self.rules.scheme)
        corpus = [text for text in every if not text.own.document.is_partly_marked]
        snippets = [text for text in every if text.own.document.is_partly_marked]
        if len(corpus) < 2 or len({choice.label for text in corpus for choice in text.own.gold}) < 2:
            raise InputError(
                f"training needs at least two documents with statuses, and two different statuses; {len(corpus)} had "
                "any. To teach a shipped model from a few corrections, add --from en or --from pt"
            )
        if self.reparse:
            corpus = [texts.with_parsed(text, self.reparse) for text in self._counted(corpus, "parsing")]
        if self.encoder:
            read = [texts.with_reading(text, self.encoder) for text in self._counted(corpus + snippets, "encoding")]
            corpus, snippets = read[: len(corpus)], read[len(corpus) :]
        return corpus, snippets

    def detector(self, corpus: Sequence[Text]) -> Detector | None:
        """None where only some phrases get a status: the language's own choice of phrases then stands."""
        if not self.finds_mentions or not all(all(text.own.discourse["labelled"]) for text in corpus):
            return None
        marked = [(text.trees, text.reading) for text in corpus]
        return fit_detector(marked, self.language, self.seed, counter(self.progress, "learning to find mentions"))

    def scorers(self, corpus: Sequence[Text], snippets: Sequence[Text]) -> Model:
        """All of the model but its detector."""
        scheme, seed, is_small = self.rules.scheme, self.seed, texts.is_small(corpus)
        present = {choice.label for text in (*corpus, *snippets) for choice in text.own.gold}
        labels = tuple(label for label in scheme.labels if label in present)
        outcomes = Outcomes(labels, {label: kind for label, kind in scheme.links.items() if label in present})
        vocabulary = learn_vocabulary([text.own.discourse for text in corpus], self.without)
        rankers, held_out, scores = self.rank(corpus, snippets, vocabulary, outcomes)

        share = 0.4 if is_small else 0.25  # the rankers gain more from a large corpus than the trees do
        status, scores = stages.boost_status(
            held_out, scores, share, is_small, seed, counter(self.progress, "boosting trees")
        )
        balance = stages.balance_for(held_out, scores, scheme.favour)
        scores = [replace(scored, probabilities=balanced(scored.probabilities, balance)) for scored in scores]
        relational = stages.boost_relational(held_out, scores, outcomes, seed, counter(self.progress, "training ICA"))

        examples = [(Problem(text.discourse, scored), text.gold) for text, scored in zip(held_out, scores, strict=True)]
        worth, advance = dict(zip(labels, balance, strict=True)), counter(self.progress, "weighing rules")
        fitted = fit_weights(
            self.rules, examples, names=None if self.fits_weights else (), worth=worth, seed=seed, advance=advance
        )
        problems, rules = [problem for problem, _ in examples], self.rules.with_weights(fitted)
        answers = {
            "asp": (solve(problem, rules).choices for problem in self._counted(problems, "calibrating")),
            "ica": (iteratively(relational.halves[n % 2], balance, outcomes, one) for n, one in enumerate(problems)),
            "local": map(local, problems),
        }
        return Model(
            name="trained",
            language=self.language.code,
            scheme=rules.folder.name if rules.folder.parent == RULES else rules.folder,
            outcomes=outcomes,
            vocabulary=vocabulary,
            rankers=rankers,
            status=status,
            share=share,
            balance=balance,
            relational=relational.forest,
            calibrations={method: stages.calibrate(examples, found, seed) for method, found in answers.items()},
            detector=None,
            encoder=None,
            trained_on=frozenset(text_digest(text.own.document) for text in (*corpus, *snippets)),
            rule_files=(*rules.files, fitted),
            fingerprint=sha256(status.leaves.tobytes() + rankers[0]["values"].tobytes()).hexdigest(),
        )

    def rank(
        self, corpus: Sequence[Text], snippets: Sequence[Text], vocabulary: Vocabulary, outcomes: Outcomes
    ) -> tuple[tuple[Weights, ...], list[Annotated], list[Scores]]:
        """The rankers, one version of each text, and that version's scores from the ranker that has not seen it."""
        examples = [
            [example_of(version, vocabulary, outcomes, text.reading) for version in text.versions]
            for text in self._counted(corpus, "reading features")
        ]
        extra = bundled([example_of(text.own, vocabulary, outcomes, text.reading) for text in snippets])
        advance = counter(self.progress, "training rankers")
        rankers = fit_rankers(examples, extra, vocabulary, outcomes, texts.is_small(corpus), self.seed, advance)
        held_out, scores = [], []
        for number, (text, versions) in enumerate(zip(corpus, examples, strict=True)):
            place = 0 if number % PARSED_SHARE else -1
            version, inputs = text.versions[place], versions[place].inputs
            ranked = outcome_probabilities(rankers[number % len(rankers)], inputs)
            held_out.append(version)
            scores.append(ranked_scores(version.discourse, inputs, ranked, vocabulary, outcomes))
        return rankers, held_out, scores

    def _counted(self, items: Sequence[Item], step: str) -> Iterator[Item]:
        for done, item in enumerate(items):
            self.progress(step, done, len(items))
            yield item
