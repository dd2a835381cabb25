"""The tables of an evaluation. Each takes the systems' scorecards by name."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations

from hybrid_is.core.document import Mention
from hybrid_is.core.scheme import Scheme
from hybrid_is.core.tables import Cell, Figure, Row, Table
from hybrid_is.core.wording import listed
from hybrid_is.evaluation import metrics
from hybrid_is.evaluation.excerpts import excerpt
from hybrid_is.evaluation.folds import genre
from hybrid_is.evaluation.metrics import Tally
from hybrid_is.evaluation.scoring import Scorecard
from hybrid_is.evaluation.significance import mcnemar

Cards = Mapping[str, Scorecard]
Measure = Callable[[Scorecard], Cell]
NAMES = {"ASP": "The solver (ASP)", "ICA": "Iterative classification (ICA)", "Local": "The classifier alone (Local)"}
HARD_ONLY = "Hard rules alone"
COREFERENCE = "Coreference link F1"
SIGNIFICANT = 0.05
CELL_EXAMPLES = 8


def overview(cards: Cards, broken: Mapping[str, int], mentions: str) -> Table:
    first = next(iter(cards.values()))
    scheme = first.scheme
    measures: dict[str, Measure] = {
        "Fine accuracy": lambda card: card.fine,
        "Coarse accuracy": lambda card: card.coarse,
        "Macro F1": lambda card: card.macro_f1,
    }
    if _defined(first):
        measures[without_defined(first)] = _undefined_accuracy
    for label in scheme.reported_as("headline"):
        measures[f"{scheme.coarse[label].capitalize()} F1"] = partial(_f1, _members(scheme, scheme.coarse[label]))
        measures[f"{label.capitalize()} F1"] = partial(_f1, [label])
    if mentions == "detect" or not first.exhaustive:
        measures["Mention F1"] = lambda card: card.mentions(labelled=False).f1
        measures["Labelled mention F1"] = lambda card: card.mentions(labelled=True).f1
    measures |= _link_measures(first)
    measures["Calibration error"] = lambda card: Figure(metrics.calibration_error(card.judged), ".3f")
    measures["Brier score"] = lambda card: Figure(metrics.brier_score(card.judged), ".3f")
    rows = [(name, *map(measure, cards.values())) for name, measure in measures.items()]
    rows.append(("Hard-rule violations", *(broken[name] for name in cards)))
    if "ASP" in cards:
        proved = sum(labelling.proof == "optimal" for labelling in cards["ASP"].labellings)
        rows.append(("Documents proved optimal", *(proved if name == "ASP" else None for name in cards)))
    rare = [label for label in scheme.reported_as("unaveraged") if label in first.gold]
    notes = [f"Macro F1 leaves out {label}, which is too rare." for label in rare]
    if not first.exhaustive:
        notes.append("Decisions on phrases without a gold label are not scored.")
    return Table("Overview", ("Measure", *cards), tuple(rows), " ".join(notes))


def verdict(cards: Cards, mentions: str) -> Iterator[str]:
    """In words, how well the last method does, and whether it differs from each other by more than chance."""
    *others, (name, card) = cards.items()
    score = f"labels {card.fine:.1f}% of the mentions as the gold does"
    if mentions == "detect":
        score = f"finds and labels mentions at an F1 of {card.mentions(labelled=True).f1:.1f}"
    sentences = [f"How good is it? {NAMES[name]} {score}."]
    for other, rival in reversed(others):
        test = mcnemar(card.hits(), rival.hits())
        gain = metrics.percent(test.only_first - test.only_second, len(card.hits()))
        outcome = "ties with" if test.p >= SIGNIFICANT else "beats" if gain > 0 else "loses to"
        sentences.append(
            f"It {outcome} {NAMES[other][0].lower()}{NAMES[other][1:]}: {gain:+.2f} points, p = {test.p:.2g}."
        )
    if common := [label for label in card.scheme.labels if card.gold.count(label) >= 10]:
        weakest = min(common, key=lambda label: card.tally(label).f1)
        sentences.append(f"Its weakest class is {weakest}, at an F1 of {card.tally(weakest).f1:.1f}.")
    yield " ".join(sentences)


def significance(cards: Cards) -> Iterator[Table]:
    rows = []
    for (earlier, first), (later, second) in combinations(cards.items(), 2):
        for undefined_only in (False, True)[: 1 + bool(_defined(first))]:
            hits = [card.hits(undefined_only=undefined_only) for card in (second, first)]
            test = mcnemar(*hits)
            gain = Figure(metrics.percent(test.only_first - test.only_second, len(hits[0])), "+.2f")
            name = f"{later} against {earlier}" + (f", without {_defined(first)}" if undefined_only else "")
            rows.append((name, len(hits[0]), test.only_first, test.only_second, gain, Figure(test.p, ".2g")))
    if rows:
        note = "Wins and losses are the mentions that only one of the two gets right. The test is exact and two-sided."
        yield Table("McNemar's test", ("Systems", "Mentions", "Wins", "Losses", "Gain", "p"), tuple(rows), note)


def classes(cards: Cards) -> Iterator[Table]:
    first = next(iter(cards.values()))
    scheme = first.scheme
    members = {label: [label] for label in _met(cards)}
    for coarse in dict.fromkeys(scheme.coarse.values()):
        if len(labels := _members(scheme, coarse)) > 1:
            members[f"all {coarse}"] = labels
    tallies = {name: [card.tally(*labels) for card in cards.values()] for name, labels in members.items()}
    rows: tuple[Row, ...] = tuple(
        (name, each[0].wanted, *(score for tally in each for score in _scores(tally))) for name, each in tallies.items()
    )
    columns = ("Class", "Gold", *(f"{name} {measure}" for name in cards for measure in ("P", "R", "F1")))
    yield Table("Precision, recall and F1 by class", columns, rows, bars=tuple(f"{name} F1" for name in cards))


def _scores(tally: Tally) -> Row:
    """A class without gold mentions has no recall, and one that was never given no precision."""
    return tally.precision if tally[1] else None, *((tally.recall, tally.f1) if tally.wanted else (None, None))


def genres(cards: Cards) -> Iterator[Table]:
    first = next(iter(cards.values()))
    kinds = [genre(item.document) for item in first.items if item.gold]
    hits = [card.hits() for card in cards.values()]
    rows: list[Row] = []
    for name in sorted(set(kinds)):
        right = (sum(hit for hit, kind in zip(each, kinds, strict=True) if kind == name) for each in hits)
        total = kinds.count(name)
        rows.append((name or "none stated", total, *(metrics.percent(count, total) for count in right)))
    if len(rows) > 1:
        yield Table("Fine accuracy by genre", ("Genre", "Mentions", *cards), tuple(rows))


def groups(cards: Cards) -> Table:
    """The solver under fewer rules, and last under all of them."""
    whole = cards["asp"]
    measures: dict[str, Measure] = {"Macro F1": lambda card: card.macro_f1} | _link_measures(whole)
    rows = tuple(
        (
            "All rules" if card is whole else name,
            Figure(card.fine, ".2f"),
            None if card is whole else Figure(whole.fine - card.fine, "+.2f"),
            *(measure(card) for measure in measures.values()),
        )
        for name, card in cards.items()
    )
    note = (
        "A group is the soft rules of one file; the hard rules always stay. "
        "Adds is the fine accuracy that the missing rules add. The other weights are not fitted again."
    )
    return Table("What each group of rules adds", ("Rules", "Fine", "Adds", *measures), rows, note)


def confusion(name: str, card: Scorecard) -> Table:
    counts = metrics.confusion(card.gold, card.predicted)
    met: list[str | None] = [*_met({name: card})]
    gold, found = ([*met, None] if None in side else met for side in (card.gold, card.predicted))
    rows: tuple[Row, ...] = tuple((label or "no mention", *(counts[label, other] for other in found)) for label in gold)
    columns = ("Gold", *(label.rpartition("/")[2] if label else "missed" for label in found))
    cells = defaultdict(list)
    for item, wanted, given in zip(card.items, card.gold, card.predicted, strict=True):
        cells[gold.index(wanted), found.index(given) + 1].append(item)
    drawn = {cell: random.Random(0).sample(items, min(len(items), CELL_EXAMPLES)) for cell, items in cells.items()}
    examples = {
        cell: [(item.document.id, excerpt(item.document, Mention(*item.span, item.span[0]))) for item in items]
        for cell, items in drawn.items()
    }
    note = "A row is a gold label, and a column a predicted one."
    return Table(f"Confusion of {name}", columns, rows, note, kind="confusion", examples=examples)


def timing(seconds: Mapping[str, float], methods: Mapping[str, str], card: Scorecard) -> Table:
    mentions, scoring = sum(len(labelling.decisions) for labelling in card.labellings), seconds["scoring"]
    rows = tuple(
        (name, Figure(scoring, ".2f"), Figure(seconds[method], ".2f"), round(mentions / (scoring + seconds[method])))
        for name, method in methods.items()
    )
    note = "Seconds, summed over the documents, without start-up, reading or training. The methods share the scoring."
    return Table("Time", ("Method", "Scoring", "Deciding", "Mentions a second"), rows, note)


def link_tallies(card: Scorecard) -> dict[str, Callable[[Scorecard], Tally]]:
    """The kinds of link that the scheme has and the corpus annotates."""
    tallies: dict[str, Callable[[Scorecard], Tally]] = {}
    if "coreference" in card.scheme.links.values() and card.coreference_links.wanted:
        tallies[COREFERENCE] = lambda card: card.coreference_links
    label = card.scheme.bridging
    if label and any(item.gold.anchors for item in card.items if item.gold):
        tallies["Bridging link F1"] = lambda card: card.bridging_links(label)
    return tallies


def _link_measures(card: Scorecard) -> dict[str, Measure]:
    """Whole chains can be found only where every mention gets a status."""

    def f1(tally: Callable[[Scorecard], Tally]) -> Measure:
        return lambda card: tally(card).f1

    measures = {name: f1(tally) for name, tally in link_tallies(card).items()}
    if COREFERENCE in measures and card.exhaustive:
        measures["CoNLL score"] = lambda card: card.conll_score
    return measures


def without_defined(card: Scorecard) -> str:
    """The name of the accuracy on the labels that no definition decides."""
    return f"Accuracy without {_defined(card)}"


def _defined(card: Scorecard) -> str:
    scheme = card.scheme
    return listed(
        [scheme.symbols[label] for label in scheme.labels if label in scheme.overrides and label in card.gold]
    )


def _f1(labels: Sequence[str], card: Scorecard) -> float:
    return card.tally(*labels).f1


def _undefined_accuracy(card: Scorecard) -> float:
    hits = card.hits(undefined_only=True)
    return metrics.percent(sum(hits), len(hits))


def _members(scheme: Scheme, coarse: str) -> list[str]:
    return [label for label in scheme.labels if scheme.coarse[label] == coarse]


def _met(cards: Cards) -> list[str]:
    """The labels that the annotation or a system uses, in the scheme's order."""
    met = {label for card in cards.values() for label in (*card.gold, *card.predicted)}
    return [label for label in next(iter(cards.values())).scheme.labels if label in met]
