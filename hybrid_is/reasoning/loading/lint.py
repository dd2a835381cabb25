"""Find the mistakes that clingo accepts in silence, and that would leave a rule doing nothing."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from hybrid_is.core.discourse import Language, Sort
from hybrid_is.core.scheme import Scheme
from hybrid_is.core.wording import listed
from hybrid_is.errors import suggestion
from hybrid_is.reasoning.loading.clauses import Clause, Sorts
from hybrid_is.reasoning.loading.declarations import LINK_KINDS, check_priority, check_weight
from hybrid_is.reasoning.loading.grouping import CORE_FILE
from hybrid_is.reasoning.loading.vocabulary import CORE, GIVEN, sorts
from hybrid_is.reasoning.syntax import NAME, STRING, Atom, Signature, is_variable

_LITERAL_VALUE = re.compile(rf"{NAME}|{STRING}|-?\d+")
_SOLVERS_OWN = {"label", "target", "excused", "penalty", *GIVEN}


def last_constants(clauses: list[Clause]) -> list[Clause]:
    """The clauses without each #const that a later one replaces."""
    last = {clause.constant: place for place, clause in enumerate(clauses)}
    return [clause for place, clause in enumerate(clauses) if not clause.constant or last[clause.constant] == place]


def check(checked: Sequence[Clause], program: Sequence[Clause], scheme: Scheme, language: Language) -> None:
    """Raise the first mistake in some clauses of a program."""
    built_in = sorts(language)
    known = set(built_in).union(*(clause.derives for clause in program))
    constants = {clause.constant for clause in program}
    known.update(clause.declares for clause in program if clause.declares and clause.kind == "Defined")
    extended = {name for clause in program for name, _ in clause.derives}
    rules = {clause.statement.heading.name for clause in program if clause.statement.heading}

    for clause in checked:
        if clause.statement.path == str(CORE_FILE):
            continue
        for atom, is_derived in clause.atoms:
            if cause := _wrong_predicate(atom, is_derived, known, language):
                raise clause.statement.error(cause, atom.text)
            for place, sort in enumerate(built_in.get(atom.signature, ())):
                if is_derived or (atom.name in extended and atom.name in language.predicates):
                    break
                for given, part in _values(atom, place, clause):
                    allowed = (
                        rules if atom.name == "violation" and not place else _allowed(atom, place, scheme, language)
                    )
                    if given not in constants and (cause := _wrong_value(given, atom, sort, allowed, scheme, language)):
                        raise clause.statement.error(cause, part)
        _check_variables(clause, built_in, language)
        if clause.cost:
            for term, check_term in zip(clause.cost, (check_weight, check_priority), strict=False):
                if term not in constants and _LITERAL_VALUE.fullmatch(term):
                    check_term(int(term) if term.lstrip("-").isdigit() else term, clause.statement)


def _check_variables(clause: Clause, built_in: Sorts, language: Language) -> None:
    """A variable cannot be a mention in one condition and a word or a string in another."""
    first: dict[str, tuple[Sort, Atom]] = {}
    for atom in (literal.atom for literal in clause.body if literal.atom):
        for name, sort in zip(atom.arguments, built_in.get(atom.signature, ()), strict=False):
            if sort and sort is not Sort.NUMBER and is_variable(name):
                earlier, other = first.setdefault(name, (sort, atom))
                if earlier is not sort:
                    raise clause.statement.error(
                        f"the variable {name} is a {earlier.value} in {other.text} but a {sort.value} in {atom.text}; "
                        f"use two variables, and see {_form(atom.name, language)} in docs/predicates.md",
                        atom.text,
                    )


def _form(name: str, language: Language) -> str:
    return f"{name}({', '.join(CORE[name].arguments if name in CORE else language.predicates[name].arguments)})"


def _wrong_predicate(atom: Atom, is_derived: bool, known: set[Signature], language: Language) -> str | None:
    name, arity = atom.signature
    if is_derived:
        if name in _SOLVERS_OWN and arity == len(CORE[name].arguments):
            return (
                f"a rule cannot derive {name}/{arity}, which the solver gives; state what is wrong instead, "
                "as in violation(my_rule, M) :- pronoun(M, _), not label(M, old)."
            )
        if name == "violation" and arity != 2:
            return f"violation takes 2 arguments, not {arity}; write violation(rule_name, Mention)"
        if close := get_close_matches(name, ["violation", "weight"], n=1, cutoff=0.8) if arity == 2 else None:
            is_slip = name != close[0] and len(name) <= len(close[0]) + 1 and re.fullmatch(NAME, atom.arguments[0])
            return f"nothing reads {name}/2; did you mean {close[0]}/2?" if is_slip else None
        return None
    if atom.signature in known:
        return None
    arities = dict(sorted(known))
    if name in arities:
        form = _form(name, language) if name in CORE or name in language.predicates else f"{name}/{arities[name]}"
        return f"there is no {name}/{arity}: {name} takes another number of arguments; did you mean {form}?"
    if close := get_close_matches(name, arities, n=1):
        return f"there is no predicate {name}/{arity}; did you mean {close[0]}/{arities[close[0]]}?"
    return f"there is no predicate {name}/{arity} for {language.name}; define it, or see docs/predicates.md"


def _values(atom: Atom, place: int, clause: Clause) -> Iterator[tuple[str, str]]:
    """The constants that an argument is, or is compared with, each with the text that holds it."""
    argument = atom.arguments[place]
    terms = [(option, atom.text) for option in atom.options[place]]
    for literal in clause.body if is_variable(argument) else ():
        if literal.comparison and literal.comparison[0] in ("Equal", "NotEqual") and (argument,) in literal.comparison:
            terms += [(option, literal.text) for side in literal.comparison[1:] for option in side]
    return (
        (term, part)
        for term, part in terms
        if _LITERAL_VALUE.fullmatch(term) or re.fullmatch(rf"{NAME}([/-]{NAME})+", term)
    )


def _allowed(atom: Atom, place: int, scheme: Scheme, language: Language) -> Collection[str] | None:
    """The symbols that an argument can hold, where they are known."""
    if atom.name in CORE:
        labels = scheme.symbols.values()
        lists = {"Label": labels, "Other": labels, "Class": set(scheme.coarse.values()), "Kind": LINK_KINDS}
        return lists.get(CORE[atom.name].arguments[place])
    predicate = language.predicates[atom.name]
    return predicate.values if list(predicate.arguments.values())[place] is Sort.SYMBOL else None


def _wrong_value(
    given: str, atom: Atom, sort: Sort | None, allowed: Collection[str] | None, scheme: Scheme, language: Language
) -> str | None:
    is_string, is_number, bare = given.startswith('"'), given.lstrip("-").isdigit(), given.strip('"')
    form = _form(atom.name, language)
    if allowed is not None and given not in allowed:
        symbol = scheme.symbols.get(bare, bare) if atom.name in CORE else bare
        if symbol in allowed:
            return f"{form} takes a symbol, not {given}; write {symbol}" + (", without quotes" if is_string else "")
        if atom.name in CORE:
            if bare in scheme.coarse.values() and atom.name == "label":
                return f"{bare} is a coarse class, not a label; write coarse({atom.arguments[0]}, {bare})"
            return f"{form} never holds {given}; {suggestion(bare, allowed)}"
        close = "".join(f" did you mean {word}?" for word in get_close_matches(bare, allowed, n=1))
        return f"{form} never holds {given};{close} it holds {listed(list(allowed), 'or')}"
    if sort is Sort.SYMBOL and is_string and re.fullmatch(NAME, bare, re.ASCII):
        return f"{form} takes a symbol, not {given}; write {bare}, without quotes"
    if sort is Sort.TEXT and not is_string:
        return f'{form} takes a string, not {given}; write "{given}", with quotes'
    if sort in (Sort.MENTION, Sort.WORD, Sort.NUMBER) and not is_number:
        return f"{form} takes a number where {given} stands; a variable starts with a capital letter"
    return None
