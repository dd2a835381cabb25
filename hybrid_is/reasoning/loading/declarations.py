"""The facts in rule files that Python reads too: a scheme's labels, and the rules' weights."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from hybrid_is.core.scheme import Scheme
from hybrid_is.errors import RuleError, suggestion
from hybrid_is.reasoning.clingo_errors import Source
from hybrid_is.reasoning.loading.clauses import Clause
from hybrid_is.reasoning.loading.grouping import Rule
from hybrid_is.reasoning.loading.vocabulary import DECLARED
from hybrid_is.reasoning.process import run
from hybrid_is.reasoning.syntax import NAME, Statement

MAX_WEIGHT = 100_000
MAX_PRIORITY = 100
REPORTINGS = ("headline", "unaveraged")
LINK_KINDS = ("coreference", "bridge")


class Declaration(NamedTuple):
    name: str
    arguments: tuple[Any, ...]
    statement: Statement


def is_declaration(clause: Clause) -> bool:
    """A user's own meaning/2 or reported/1 is no slip, as a weight/1 would be."""
    usual = {("meaning", 3), ("reported", 2)}
    return any(
        name in DECLARED and (name not in dict(usual) or (name, arity) in usual) for name, arity in clause.derives
    )


def declarations(found: list[Clause]) -> list[Declaration]:
    """In the order of their files. clingo works out their pools, constants and arithmetic."""
    sources = [Source(c.code, c.statement) for c in found if c.constant]
    declaring = list(filter(is_declaration, found))
    for number, clause in enumerate(declaring):
        for name, arity in clause.derives:
            if name in DECLARED and (clause.body or not clause.is_definition or arity != len(DECLARED[name].arguments)):
                raise clause.statement.error(f"write this as a fact: {name}({', '.join(DECLARED[name].arguments)}).")
        sources.append(Source(f"declared({number}, {clause.head and clause.head.text}).", clause.statement))
    ordered = sorted(run(sources)[0].atoms, key=lambda atom: (atom[1], _places(declaring[atom[1]], atom[2])))
    return [Declaration(fact[0], fact[1:], declaring[number].statement) for _, number, fact in ordered]


def _places(clause: Clause, fact: tuple[Any, ...]) -> list[int]:
    """Where a fact's arguments are written, which orders the facts of one pool."""
    return [clause.statement.text.find(str(argument)) for argument in fact[1:]]


def scheme_from(declared: list[Declaration], folder: Path) -> Scheme:
    names: dict[str, str] = {}
    coarse: dict[str, str] = {}
    for _, (symbol, name, group), statement in (found for found in declared if found.name == "status"):
        are_symbols = all(isinstance(part, str) and re.fullmatch(NAME, part, re.ASCII) for part in (symbol, group))
        if not (are_symbols and isinstance(name, str) and name.strip()):
            raise statement.error('declare a label as status(symbol, "printed name", coarse_class).')
        if (symbol in names or name in coarse) and names.get(symbol) != name:
            raise statement.error(f"{symbol} or {name} is already declared; give each label its own symbol and name")
        names[symbol], coarse[name] = name, group
    if not names:
        raise RuleError('this scheme has no labels; declare each as status(symbol, "name", class).', str(folder))

    def label(symbol: Any, statement: Statement) -> str:
        if symbol not in names:
            raise statement.error(f"there is no label {symbol}; {suggestion(str(symbol), names)}")
        return names[symbol]

    links: dict[str, str] = {}
    overrides: dict[str, tuple[str, ...]] = {}
    favour: dict[str, float | None] = {}
    reported: dict[str, str] = {}
    meanings: dict[str, tuple[str, str]] = {}
    for kind, arguments, statement in declared:
        if kind == "takes":
            if arguments[1] not in LINK_KINDS:
                raise statement.error(f"no link is of the kind {arguments[1]}; choose from {', '.join(LINK_KINDS)}")
            links[label(arguments[0], statement)] = arguments[1]
        elif kind == "favour":
            percent = arguments[1]
            if percent != "fit" and not (isinstance(percent, int) and percent > 0):
                raise statement.error(f"{percent} is not a percentage; write a whole number above 0, or fit")
            favour[label(arguments[0], statement)] = None if percent == "fit" else percent / 100
        elif kind == "meaning":
            meanings[label(arguments[0], statement)] = str(arguments[1]), str(arguments[2])
        elif kind == "reported":
            if arguments[1] not in REPORTINGS:
                raise statement.error(f"no label is reported as {arguments[1]}; choose from {', '.join(REPORTINGS)}")
            reported[label(arguments[0], statement)] = arguments[1]
        elif kind == "overrides":
            defined, other = (label(symbol, statement) for symbol in arguments)
            overrides[defined] = tuple(dict.fromkeys((*overrides.get(defined, ()), other)))
    for kind, arguments, statement in declared:
        if kind == "overrides" and set(overrides[names[arguments[0]]]) <= set(overrides):
            raise statement.error(f"{arguments[0]} must override a label that the classifier decides; add one")
    symbols = {name: symbol for symbol, name in names.items()}
    return Scheme(folder.resolve().name, symbols, coarse, links, overrides, favour, meanings, reported)


def apply_weights(
    rules: dict[str, Rule], declared: list[Declaration], default: int | None
) -> tuple[dict[str, Rule], dict[str, Rule]]:
    """The rules in force and those that are off. The last weight of each counts."""
    rules = dict(rules)
    weights: dict[str, Declaration] = {}
    for declaration in declared:
        kind, (name, *rest), statement = declaration
        if kind not in ("weight", "fixed"):
            continue
        if name not in rules:
            raise statement.error(f"there is no rule {name} for this {kind}; {suggestion(str(name), rules)}")
        if kind == "fixed":
            rules[name] = replace(rules[name], fixed=True)
            continue
        if rest[0] not in ("hard", "off"):
            check_weight(rest[0], statement)
        if rules[name].is_weak and rest[0] != "off":
            raise statement.error(f"{name} is a weak constraint, which carries its own weight; delete this one")
        earlier = weights.get(name)
        if earlier and earlier.statement.path == statement.path and earlier.arguments != declaration.arguments:
            raise statement.error(f"line {earlier.statement.line} already gives {name} a weight; keep one of them")
        weights[name] = declaration

    in_force, off = {}, {}
    for name, rule in rules.items():
        if name not in weights and not rule.weighted and default is None:
            cause = f"the rule {name} has no weight; add weight({name}, 50). or weight({name}, hard)."
            raise RuleError(cause, rule.path, rule.line)
        weight = weights[name].arguments[1] if name in weights else None if rule.weighted else default
        rule = replace(rule, weighted=rule.weighted or name in weights)
        if weight == "off":
            off[name] = replace(rule, weight=rule.weight or 0)
        else:
            in_force[name] = replace(rule, weight=weight) if isinstance(weight, int) else rule
    return in_force, off


def check_weight(weight: Any, statement: Statement) -> None:
    if not isinstance(weight, int):
        raise statement.error(f"{weight} is not a weight; write a whole number, or in weight/2 also hard or off")
    if abs(weight) > MAX_WEIGHT:
        raise statement.error(
            f"the weight {weight} is past the limit on weights, ±{MAX_WEIGHT:,}; for a rule that must hold, "
            "make it hard or write a constraint with :-"
        )


def check_priority(priority: Any, statement: Statement) -> None:
    if not isinstance(priority, int) or abs(priority) > MAX_PRIORITY:
        raise statement.error(f"{priority} is not a priority; write a whole number within ±{MAX_PRIORITY}")
