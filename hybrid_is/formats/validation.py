"""What every reader requires of a sentence."""

from collections.abc import Sequence

from hybrid_is.core import limits
from hybrid_is.core.document import ROOT, Word
from hybrid_is.errors import InputError


def check_tree(words: Sequence[Word], start: int, lines: Sequence[int]) -> None:
    """Refuse the sentence from `start` on unless it is a tree within the limits. `lines` has each word's line."""
    size = len(words) - start
    limits.check_sentence(size, lines[0])
    limits.check_tokens(len(words), lines[0])
    depths = {ROOT: 0}
    for position in range(start, len(words)):
        path = []
        while position not in depths:
            path.append(position)
            head = words[position].head
            if head != ROOT and not start <= head < len(words):
                cause = f"the head {head - start + 1} is out of range: the sentence has {size} words"
                raise InputError(cause, line=lines[position - start])
            if len(path) > size:
                cause = f"the heads form a cycle: {words[position].form!r} depends on itself"
                raise InputError(cause, line=lines[position - start])
            position = head
        for depth, step in enumerate(reversed(path), depths[position] + 1):
            depths[step] = depth
    limits.check_depth(max(depths.values()), lines[0])
