"""Rules on the console: each with its weight, sentence, file and line."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from hybrid_is.core.tables import Results, Table
from hybrid_is.core.wording import counted
from hybrid_is.reasoning.loading.rules import Rule, Rules
from hybrid_is.report.console.screen import Screen
from hybrid_is.resources import RULES


def listing(rules: Rules, screen: Screen) -> Iterator[str]:
    """The scheme's labels, then its rules file by file."""
    counts = counted(len(rules.named), "rule") + " in force" + (f", {len(rules.off)} off" if rules.off else "")
    yield screen.line((f"Scheme {rules.scheme.name}", "bold"), f": {counts}")
    yield screen.heading("Labels")
    for label in rules.scheme.labels:
        yield screen.line("  ".join(rules.scheme.meanings.get(label, ())), lead=f"{label:22}", indent=2)
    every = [*rules.named.values(), *rules.off.values()]
    files = list(dict.fromkeys(rule.path for rule in every))
    every.sort(key=lambda rule: (files.index(rule.path), rule.line))
    for path, group in groupby(every, key=lambda rule: rule.path):
        yield screen.heading(_shown(path))
        for rule in group:
            yield screen.line(
                (rule.name, "cyan"), f" ({strength(rule, rules)})", (f"  line {rule.line}", "dim"), indent=2
            )
            yield screen.line(rule.sentence, indent=4)


def as_results(rules: Rules) -> Results:
    """The same list as a table, for the other formats."""
    every = [*rules.named.values(), *rules.off.values()]
    rows = tuple((rule.name, rules.spelt_weight(rule), _shown(rule.path), rule.line, rule.sentence) for rule in every)
    columns = ("rule", "weight", "file", "line", "sentence")
    return Results("", (Table(f"The rules of {rules.scheme.name}", columns, rows, kind="examples"),))


def cited(rule: Rule, screen: Screen, detail: str, *, indent: int = 0) -> str:
    """A rule's name with a remark, and below it its sentence and place."""
    name = screen.line((rule.name, "cyan"), f" ({detail})", indent=indent)
    place = f"{_shown(rule.path)},\u00a0line\u00a0{rule.line}"
    return name + screen.line(rule.sentence, "  ", (place, "dim"), indent=indent + 2)


def strength(rule: Rule, rules: Rules) -> str:
    """Such as `hard`, `off` or `weight 40`."""
    spelt = rules.spelt_weight(rule)
    return spelt if spelt.isalpha() else f"weight {spelt}"


def _shown(path: str) -> str:
    """A shipped file goes by its place in the package."""
    return Path(path).relative_to(RULES.parent).as_posix() if Path(path).is_relative_to(RULES) else path
