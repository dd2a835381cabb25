"""clingo's syntax trees as plain data: what each statement derives and reads, with its place."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

from clingo import SymbolType, ast
from clingo.ast import AST, ASTType

Plain = dict[str, Any]
LIMIT = 2**31
_ARITHMETIC: dict[ast.BinaryOperator, Callable[[int, int], int]] = {
    ast.BinaryOperator.Plus: operator.add,
    ast.BinaryOperator.Minus: operator.sub,
    ast.BinaryOperator.Multiplication: operator.mul,
    ast.BinaryOperator.Power: lambda base, power: base ** min(max(power, 0), 64),
}


def statements(text: str, messages: list[str]) -> list[Plain]:
    """Those that parse. The faults of the others go into the messages."""
    found: list[AST] = []
    try:
        ast.parse_string(text, found.append, logger=lambda _, message: messages.append(message))
    except RuntimeError:
        messages.append("error: syntax error")
    lines = [line.encode() for line in text.split("\n")]
    constants = {one.name: one.value for one in found if one.ast_type == ASTType.Definition}
    return [
        _statement(one, lines, constants) for one in found if one.ast_type not in (ASTType.Program, ASTType.Comment)
    ]


def _statement(statement: AST, lines: list[bytes], constants: dict[str, AST]) -> Plain:
    kind, place = statement.ast_type, statement.location
    body = statement.body if "body" in statement.child_keys else []
    plain: Plain = {
        "kind": kind.name,
        "text": _written(statement, lines),
        "lines": (place.begin.line, place.end.line),
        "body": [_literal(literal, lines) for literal in body],
        "overflow": next(
            (_written(term, lines) for term in _below(statement) if abs(_number(term, constants)) >= LIMIT), None
        ),
    }
    if kind == ASTType.Minimize:  # each element of a #minimize comes as a statement of its own
        plain["text"] = plain["text"] if plain["text"].startswith(":~") else str(statement)
        plain["cost"] = [str(term) for term in (statement.weight, statement.priority, *statement.terms)]
    elif kind == ASTType.Rule and str(statement.head) != "#false":
        plain["head"] = _literal(statement.head, lines, is_head=True)
    elif kind == ASTType.External:
        plain["head"] = {
            "text": str(statement.atom),
            "atoms": [(atom, True) for atom in _atoms(statement.atom.symbol, lines)],
        }
    elif kind in (ASTType.Definition, ASTType.Defined):
        plain["declares"] = statement.name, statement.arity if kind == ASTType.Defined else 0
    return plain


def _literal(literal: AST, lines: list[bytes], *, is_head: bool = False) -> Plain:
    """A condition or a head. `atom` is set if it is one atom, and `comparison` if it compares two terms."""
    inner = literal.atom if literal.ast_type == ASTType.Literal else literal
    elements = list(inner.elements) if "elements" in inner.child_keys else [inner]
    is_local = "condition" in elements[0].child_keys if elements else True
    guards = [getattr(inner, side) for side in ("left_guard", "right_guard") if side in inner.child_keys]
    plain: Plain = {
        "text": _written(literal, lines),
        "negated": literal.ast_type == ASTType.Literal and literal.sign != ast.Sign.NoSign,
        "variables": _variables(literal),
        "outer": [name for part in (filter(None, guards) if is_local else [literal]) for name in _variables(part)],
        "atoms": [pair for element in elements for pair in _atoms_in(element, lines, is_head)],
        "is_plain": inner.ast_type == ASTType.SymbolicAtom,
        "is_conditional": literal.ast_type == ASTType.ConditionalLiteral,
        "computes": any(term.ast_type in (ASTType.BinaryOperation, ASTType.Interval) for term in _below(literal)),
    }
    if inner.ast_type == ASTType.SymbolicAtom and len(plain["atoms"]) == 1:
        plain["atom"] = plain["atoms"][0][0]
    elif inner.ast_type == ASTType.Comparison and len(inner.guards) == 1:
        (guard,) = inner.guards
        plain["comparison"] = ast.ComparisonOperator(guard.comparison).name, _options(inner.term), _options(guard.term)
    return plain


def _atoms_in(element: AST, lines: list[bytes], is_head: bool) -> Iterator[tuple[Plain, bool]]:
    """Each atom, with whether the statement derives it: in a head all but the conditions are."""
    conditional = element.condition if element.ast_type == ASTType.HeadAggregateElement else element
    derived = conditional.literal if conditional.ast_type == ASTType.ConditionalLiteral else conditional
    own = [node.symbol for node in _below(derived) if node.ast_type == ASTType.SymbolicAtom] if is_head else []
    for node in _below(element):
        if node.ast_type == ASTType.SymbolicAtom:
            is_derived = any(node.symbol.location == symbol.location for symbol in own)
            yield from ((atom, is_derived) for atom in _atoms(node.symbol, lines))


def _atoms(term: AST, lines: list[bytes], sign: str = "") -> Iterator[Plain]:
    if term.ast_type == ASTType.Pool:
        for option in term.arguments:
            yield from _atoms(option, lines, sign)
    elif term.ast_type == ASTType.UnaryOperation:
        yield from _atoms(term.argument, lines, "-")
    elif term.ast_type == ASTType.Function:
        arguments, options = list(map(str, term.arguments)), list(map(_options, term.arguments))
        yield {
            "name": sign + term.name,
            "arguments": arguments,
            "options": options,
            "text": sign + _written(term, lines),
        }


def _options(term: AST) -> list[str]:
    """The terms of a pool, or else the term itself, without outer brackets."""
    if term.ast_type == ASTType.Pool:
        return [option for argument in term.arguments for option in _options(argument)]
    return [str(term)[1:-1] if term.ast_type == ASTType.BinaryOperation else str(term)]


def _variables(node: AST) -> list[str]:
    names = (below.name for below in _below(node) if below.ast_type == ASTType.Variable)
    return [name for name in dict.fromkeys(names) if name != "_"]


def _below(node: AST) -> Iterator[AST]:
    yield node
    for key in node.child_keys:
        children = getattr(node, key)
        for child in [children] if isinstance(children, AST) else children or ():
            yield from _below(child)


def _number(term: AST, constants: dict[str, AST]) -> int:
    """The true value of arithmetic on constants, which clingo would wrap in silence; 0 for anything else."""
    if term.ast_type == ASTType.SymbolicTerm and term.symbol.type == SymbolType.Number:
        return int(term.symbol.number)
    if term.ast_type == ASTType.SymbolicTerm and (name := str(term)) in constants:
        return _number(constants[name], {other: value for other, value in constants.items() if other != name})
    if term.ast_type == ASTType.UnaryOperation:
        return -_number(term.argument, constants)
    if term.ast_type == ASTType.BinaryOperation and (apply := _ARITHMETIC.get(ast.BinaryOperator(term.operator_type))):
        left, right = _number(term.left, constants), _number(term.right, constants)
        return int(apply(left, right)) if max(abs(left), abs(right)) < LIMIT else LIMIT
    return 0


def _written(node: AST, lines: list[bytes]) -> str:
    """A node's own text. clingo counts columns in bytes."""
    begin, end = node.location
    own = lines[begin.line - 1 : end.line]
    own[-1] = own[-1][: end.column - 1]
    return b"\n".join(own)[begin.column - 1 :].decode(errors="replace").strip()
