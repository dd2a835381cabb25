"""A long document as a series of programs. Each sees its own mentions, and the earlier ones that they relate to."""

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from hybrid_is.core.discourse import Discourse, Sort
from hybrid_is.core.problem import Choice
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.process import TIME_LIMIT
from hybrid_is.reasoning.solving.facts import Costs, mention_facts, row_facts
from hybrid_is.reasoning.solving.judging import judging
from hybrid_is.reasoning.solving.programs import Answer, Program, whole_program
from hybrid_is.reasoning.syntax import STRING

WHOLE = 4000  # up to so many mentions the whole program is tried first, and with a far-reaching rule always
EXPLAINED_WHOLE = 1000  # explanations solve many times, so past this they use windows
SIZE = 300
LOOKAHEAD = 40
SIBLINGS = 4  # how many of the latest mentions with the same target a window sees

# A mention outside the window is seen in part, so a rule may seem broken there whatever the window decides.
_EDGES = """
excused(Rule, Mention) :- violation(Rule, Mention), weight(Rule, hard), not _inside(Mention).
:~ excused(Rule, Mention). [1@1000, Rule, Mention]
"""
_TERM = rf'(?:{STRING}|[^"()]|\((?:{STRING}|[^"()]|\([^()]*\))*\))*'
_CHAIN_ATOMS = re.compile(rf"{STRING}|\b(?:has|inherits)\((\d+),{_TERM}\)")
SHOW_CHAINS = "#show has/3. #show inherits/3.\n"


class Windows:
    """The decisions so far, and an index of the document's facts, so that a window costs the same anywhere."""

    def __init__(self, discourse: Discourse, rules: Rules, costs: Costs, time_limit: float = TIME_LIMIT) -> None:
        self.discourse, self.rules, self.costs, self.time_limit = discourse, rules, costs, time_limit
        self.choices: dict[int, Choice] = {}
        self.chains: dict[int, list[str]] = {}  # each settled mention's has/3 and inherits/3, as facts
        self.pointing: dict[int, list[int]] = defaultdict(list)
        self.sentences = [discourse.document.words[mention.start].sentence for mention in discourse.mentions]
        self.far = {name for name, _ in rules.far_reaching}
        self.sees_all_labels = not self.far.isdisjoint({"label", "target", "mention", "phrase"})
        self.index = {name: _Rows(discourse, name) for name in sorted(rules.predicates)}

    def spans(self, size: int) -> Iterator[range]:
        start = 0
        while start < len(self.sentences):
            window = range(start, self._sentence_end(start + size))
            yield window
            start = window.stop

    def _sentence_end(self, mention: int) -> int:
        """Windows end with a sentence, so that none parts a mention from those inside it."""
        while mention < len(self.sentences) and self.sentences[mention] == self.sentences[mention - 1]:
            mention += 1
        return min(mention, len(self.sentences))

    def program(self, window: range, given: Mapping[int, Choice] | None = None, *, reopen: bool = False) -> Program:
        """A window's program, in which the earlier mentions are settled unless reopened, and so are any given."""
        inside = range(window.start, self._sentence_end(window.stop + LOOKAHEAD))
        related = set(self._targets(inside)).union(*(rows.related(inside) for rows in self.index.values()))
        related.update(range(0 if self.sees_all_labels else max(window.start - LOOKAHEAD, 0), window.start))
        for target in list(related):
            end = bisect_left(pointing := self.pointing.get(target, []), window.start)
            related.update(pointing[max(end - SIBLINGS, 0) : end])
        earlier = sorted(mention for mention in related if mention < window.start)
        seen = related.union(inside)
        settled = {} if reopen else {mention: self.choices[mention] for mention in earlier if mention in self.choices}
        carried = [fact for mention in settled for fact in self.chains.get(mention, ())]
        settled |= {mention: given[mention] for mention in inside if given and mention in given}
        beyond = seen.union(self._targets(earlier)).difference(earlier, inside)

        facts = [
            mention_facts(
                self.costs, self.rules.scheme, [*earlier, *inside], settled, all_scores=self.rules.reads_scores
            )
        ]
        facts += [f"phrase({mention})." for mention in sorted(beyond)]
        facts += carried
        sentences = {self.sentences[mention] for mention in seen}
        facts += [
            row_facts(self.discourse, name, rows.rows if name in self.far else rows.of(inside, seen, sentences))
            for name, rows in self.index.items()
        ]
        facts += [f"_inside({inside.start}..{inside.stop - 1}).", _EDGES, SHOW_CHAINS]
        return Program(self.rules, "".join(facts), len(self.sentences), time_limit=self.time_limit)

    def _targets(self, mentions: Iterable[int]) -> Iterator[int]:
        for mention in mentions:
            for offered in self.costs.links.get(mention, {}).values():
                for antecedents in offered:
                    yield from antecedents

    def settle(self, window: range, answer: Answer) -> None:
        """Keep an answer's decisions up to the window's end. The lookahead is decided again."""
        chains: dict[int, list[str]] = defaultdict(list)
        for match in _CHAIN_ATOMS.finditer(answer.text):
            if match[1]:
                chains[int(match[1])].append(f"{match[0]}.")
        for mention, choice in answer.choices.items():
            if mention < window.stop and self.choices.get(mention) != choice:
                self.choices[mention] = choice
                self.chains[mention] = chains[mention]
                for antecedent in choice.antecedents:
                    insort(self.pointing[antecedent], mention)


Scope = Callable[[Rules, Mapping[int, Choice]], Program]  # a program under these rules, with these mentions settled


def scopes(
    discourse: Discourse, rules: Rules, costs: Costs, choices: list[Choice], whole: int = EXPLAINED_WHOLE
) -> Iterator[tuple[range, Scope]]:
    """The parts in which a solved document can be solved again: the whole, or each window of a long one."""
    every = range(len(discourse.mentions))
    if len(every) <= whole or rules.far_reaching:
        yield every, lambda chosen, settled: whole_program(discourse, chosen, costs, settled)
        return
    text = Windows(discourse, rules, costs)
    chains = judging(discourse, rules.without(rules.named), choices, wanted=[("has", 3)]).plus(SHOW_CHAINS).run()[0]
    text.settle(every, Answer({choice.mention: choice for choice in choices}, [], False, chains.text or "()"))

    def scope(window: range, chosen: Rules, settled: Mapping[int, Choice]) -> Program:
        return replace(text.program(window, settled), rules=chosen)

    for window in text.spans(SIZE):
        yield window, partial(scope, window)


class _Rows:
    """One predicate's rows, by the mentions and sentences that they speak of."""

    def __init__(self, discourse: Discourse, name: str) -> None:
        sorts = list(discourse.language.predicates[name].arguments.values())
        self.rows = discourse.rows(name)
        self.places = [place for place, sort in enumerate(sorts) if sort is Sort.MENTION]
        self.word = sorts.index(Sort.WORD) if Sort.WORD in sorts else None
        self.by_key: dict[int, list[int]] = defaultdict(list)
        for number, row in enumerate(self.rows):
            for place in self.places:
                self.by_key[row[place]].append(number)
            if not self.places and self.word is not None:
                self.by_key[discourse.document.words[row[self.word]].sentence].append(number)

    def _touching(self, keys: Iterable[int]) -> set[int]:
        return {number for key in keys for number in self.by_key.get(key, ())}

    def related(self, inside: range) -> set[int]:
        numbers = self._touching(inside) if len(self.places) > 1 else ()
        return {self.rows[number][place] for number in numbers for place in self.places}

    def of(self, inside: range, seen: set[int], sentences: set[int]) -> list[tuple[Any, ...]]:
        if not self.places:
            return self.rows if self.word is None else [self.rows[n] for n in sorted(self._touching(sentences))]
        rows = [self.rows[number] for number in sorted(self._touching(seen))]
        return rows if len(self.places) == 1 else [row for row in rows if all(row[p] in seen for p in self.places)]
