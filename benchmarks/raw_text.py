"""Accuracy from raw text: a labelled corpus is written out as plain text, parsed, solved, and aligned by characters.

python benchmarks/raw_text.py gum-is/dev [--parser NAME] [--model NAME|DIR]
"""

import argparse
import unicodedata
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate, groupby

from hybrid_is.core.document import Document, Span
from hybrid_is.formats import text
from hybrid_is.formats.sources import read
from hybrid_is.pipeline.engine import Engine


def plain_text(document: Document) -> str:
    """Paragraphs between blank lines. Sentence boundaries, tokens and speakers are not marked."""
    paragraphs = groupby(document.sentences, lambda sentence: sentence.paragraph)
    return "\n\n".join(" ".join(document.text(one.start, one.end) for one in group) for _, group in paragraphs)


def by_characters(document: Document, labels: Mapping[Span, str | None]) -> dict[Span, str | None]:
    """Spans as offsets among the characters that are not blank. Parts of a contraction count as all of it."""
    tokens = document.tokens(0, len(document.words))
    sizes = [len("".join(unicodedata.normalize("NFC", token).split())) for _, token in tokens]
    bounds = [position for position, _ in tokens] + [len(document.words)]
    extents = [
        (end - sizes[index], end)
        for index, end in enumerate(accumulate(sizes))
        for _ in range(bounds[index], bounds[index + 1])
    ]
    return {(extents[start][0], extents[end - 1][1]): label for (start, end), label in labels.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--parser")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    engine, counts = Engine(model=arguments.model), Counter[str]()
    for gold in read(arguments.corpus):
        labelling = engine.solve(text.parse(plain_text(gold), gold.id, parser=arguments.parser))
        wanted = by_characters(gold, {span: annotation.status for span, annotation in gold.annotations.items()})
        found = by_characters(labelling.document, {one.mention.span: one.label for one in labelling.decisions})
        counts.update(documents=1, wanted=len(gold.annotations), found=len(labelling.decisions))
        counts.update(mention=len(wanted.keys() & found.keys()), labelled=len(wanted.items() & found.items()))
    print(f"{counts['documents']} documents, {counts['wanted']:,} mentions, {counts['found']:,} found")
    for name, right in (("mention", counts["mention"]), ("labelled mention", counts["labelled"])):
        precision, recall = 100 * right / counts["found"], 100 * right / counts["wanted"]
        f1 = 200 * right / (counts["found"] + counts["wanted"])
        print(f"{name:17} precision {precision:.1f}  recall {recall:.1f}  F1 {f1:.1f}")


if __name__ == "__main__":
    main()
