"""What is observed of a mention together with each of its candidate antecedents."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.discourse import Discourse
from hybrid_is.linguistics.en import wordnet
from hybrid_is.linguistics.features.antecedents import Column, Integers, codes, meanings, next_equal, similarity
from hybrid_is.linguistics.features.form import content_words
from hybrid_is.linguistics.features.relations import enclosing
from hybrid_is.linguistics.lexicon import lexicon


def pair_features(discourse: Discourse, column: Column, chosen: Integers) -> Iterator[NDArray[Any]]:
    """Mention x candidate arrays, each with values from 0 to 1."""
    there = chosen.clip(0)
    yield from _distances(discourse, there)
    yield from _wording(discourse, column, there)
    yield from _meaning(column, there)
    yield from _agreement(column, there)
    yield from _syntax(discourse, column, there)


def _same(values: Iterable[Hashable], there: Integers) -> NDArray[np.bool_]:
    coded = codes(values)
    return (coded[:, None] == coded[there]) & (coded[:, None] > 0)


def _nearer(holds: NDArray[np.bool_]) -> NDArray[np.float64]:
    """1 for the nearest candidate of which something holds, a half for the next, and so on."""
    return holds / holds.cumsum(1).clip(1)


def _distances(discourse: Discourse, there: Integers) -> Iterator[NDArray[Any]]:
    starts, ends, _ = np.array(discourse.mentions).T
    sentences, paragraphs = np.array(discourse["sentence"]), np.array(discourse["paragraph"])
    back = np.arange(len(there))[:, None] - there
    apart = sentences[:, None] - sentences[there]
    yield from (np.log1p(back) / 6, 1 / back.clip(1), np.log1p(apart.clip(0)) / 4, apart == 0, apart == 1, apart == 2)
    yield from (np.log1p((starts[:, None] - ends[there]).clip(0)) / 7, paragraphs[:, None] == paragraphs[there])
    yield from (ends[there] >= ends[:, None], starts[there] == starts[:, None], abs(starts[:, None] - ends[there]) < 2)


def _wording(discourse: Discourse, column: Column, there: Integers) -> Iterator[NDArray[Any]]:
    content = discourse.shared(content_words)
    same_head = _same(column("head"), there)
    for same in (same_head, _same(column("text"), there), _same(map(frozenset, content), there)):
        yield from (same, _nearer(same))
    yield from (_same(column(name), there) for name in ("name", "modifier", "determiner", "first_word", "last_word"))
    yield _same((head and head[:5] for head in column("head")), there)
    named, counted = _tagged(discourse, "PROPN"), _tagged(discourse, "NUM")
    lemmas, heads = signatures(content), signatures([head or ""] for head in column("head"))
    for bits in (lemmas, signatures(named), signatures(counted)):
        size = np.bitwise_count(bits).sum(1)
        common = _common(bits, bits, there)
        yield from (
            common / size[:, None].clip(1),
            common / size[there].clip(1),
            (size[:, None] > 0) & (size[there] > 0),
        )
    yield from (_common(heads, lemmas, there) > 0, _common(lemmas, heads, there) > 0)
    yield _same(map(_initials, named), there)
    head_vectors = lexicon(discourse.language.code).vectors(head or "" for head in column("head"))
    for vectors in (head_vectors, discourse.shared(meanings)):
        similar = similarity(vectors, there)
        yield from ((similar + 1) / 2, similar >= similar.max(1, keepdims=True) - 0.01)
    times = np.array([count or 0 for count in column("head_count")])
    yield np.log1p(times[there]) / 4
    yield next_equal(column("head"))[there] < np.arange(len(there))[:, None]


def _tagged(discourse: Discourse, tag: str) -> list[list[str]]:
    """Each mention's words of one part of speech, with joined names taken apart."""
    parts = [word.form.strip("()[]").split() if word.upos == tag else [] for word in discourse.document.words]
    return [[part for word in parts[start:end] for part in word] for start, end, _ in discourse.mentions]


def _initials(name: Sequence[str]) -> str | None:
    """What an acronym and the name that it stands for have in common."""
    return (name[0].upper() if len(name) == 1 else "".join(part[0] for part in name if part[0].isupper())) or None


def signatures(word_lists: Iterable[Iterable[str]]) -> NDArray[np.uint64]:
    """Sets of words as 256 bits each, so that overlap is a bitwise and."""
    bits = (sum({1 << (crc32(word.encode()) & 255) for word in words}) for words in word_lists)
    return np.frombuffer(b"".join(value.to_bytes(32, "little") for value in bits), "<u8").reshape(-1, 4)


def _common(mine: NDArray[np.uint64], theirs: NDArray[np.uint64], there: Integers) -> NDArray[Any]:
    return sum(np.bitwise_count(mine[:, [part]] & theirs[there, part]) for part in range(4))  # type: ignore[return-value]


def _meaning(column: Column, there: Integers) -> Iterator[NDArray[Any]]:
    """How WordNet relates the two, each way round."""
    entries = column("noun_entry")
    coded, distinct = codes(entries), list(dict.fromkeys(filter(None, entries)))
    width = len(distinct) + 1
    forward, backward = coded[:, None] * width + coded[there], coded[there] * width + coded[:, None]
    for kind, pairs in enumerate(wordnet.related(distinct)):
        keys = (np.array(pairs, np.intp).reshape(-1, 2) + 1) @ (width, 1)
        yield from (np.isin(way, keys) for way in (forward, backward)[: 1 if kind < 2 else 2])


def _agreement(column: Column, there: Integers) -> Iterator[NDArray[Any]]:
    agrees = np.ones(there.shape, bool)
    for name in ("number", "gender", "person", "semantic_class", "possessor"):
        values = [None if value == "unknown" else value for value in column(name)]
        same, known = _same(values, there), codes(values) > 0
        clash = known[:, None] & known[there] & ~same
        yield from (same, clash)
        if name in ("number", "gender", "person"):
            agrees &= ~clash
    subjects = np.array([role in ("subject", "passive_subject") for role in column("role")])
    same_group = _same(column("pronoun_group"), there)
    yield from (_nearer(agrees), _nearer(agrees & subjects[there]), same_group, _nearer(same_group))
    speakers, addressees = codes([*column("speaker"), *column("addressee")]).reshape(2, -1)
    same_speaker = speakers[:, None] == speakers[there]
    yield from (same_speaker, _nearer(same_group & same_speaker), _same(column("quoted"), there))
    named = np.array([bool(name) for name in column("addressee")])
    yield named[:, None] & (addressees[:, None] == speakers[there])
    yield named[there] & (addressees[there] == speakers[:, None])
    yield named[:, None] & (addressees[:, None] == addressees[there])


def _syntax(discourse: Discourse, column: Column, there: Integers) -> Iterator[NDArray[Any]]:
    words = discourse.document.words
    heads = np.array([mention.head for mention in discourse.mentions])
    governors = np.array([word.head for word in words] + [-1])
    above = governors[heads]

    def related(pairs: Iterable[tuple[int, int]]) -> NDArray[np.bool_]:
        other = np.full(len(there), -1)
        for first, second in pairs:
            other[max(first, second)] = min(first, second)
        return other[:, None] == there

    yield from (related(discourse[name]) for name in ("apposed_to", "predicated_of", "coargument"))
    yield related((inner, outer) for inner, outer in enumerate(discourse.shared(enclosing)) if outer is not None)
    yield from (heads[:, None] == heads[there], above[:, None] == heads[there], heads[:, None] == above[there])
    yield from ((above[:, None] == above[there]) & (above[:, None] >= 0), governors[above][:, None] == heads[there])
    commands = np.zeros(there.shape, bool)
    for _ in range(5):
        commands |= (above[:, None] == governors[heads][there]) & (above[:, None] >= 0)
        above = governors[above]
    yield from (commands, _nearer(commands))
    yield from (_same(column(name), there) for name in ("relation", "governor", "preposition", "word_before"))
