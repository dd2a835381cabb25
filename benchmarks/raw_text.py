"""Accuracy from raw text: a labelled corpus is written out as plain text, parsed, solved, and aligned by characters.

python benchmarks/raw_text.py gum-is/dev [--parser NAME] [--model NAME|DIR]
"""

import argparse
from collections import Counter
from dataclasses import replace

from hybrid_is import Document, Engine, read
from hybrid_is.formats import text


def as_plain_text(document: Document) -> Document:
    """With a source of paragraphs between blank lines, in which sentences, tokens and speakers are not marked."""
    source, offsets = "", []
    for sentence, before in zip(document.sentences, [None, *document.sentences], strict=False):
        source = source.rstrip() + ("" if before is None else " " if before.paragraph == sentence.paragraph else "\n\n")
        tokens = document.tokens(sentence.start, sentence.end)
        for (position, token), (following, _) in zip(tokens, [*tokens[1:], (sentence.end, "")], strict=True):
            offsets += [(len(source), len(source) + len(token.rstrip()))] * (following - position)
            source += token
    return replace(document, source=source, offsets=tuple(offsets))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--parser")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    engine, counts = Engine(model=arguments.model), Counter[str]()
    for gold in map(as_plain_text, read(arguments.corpus)):
        labelling = engine.solve(text.parse(gold.source, gold.id, parser=arguments.parser))
        wanted = {gold.characters(*span): annotation.status for span, annotation in gold.annotations.items()}
        found = {labelling.document.characters(*one.mention.span): one.label for one in labelling.decisions}
        counts.update(documents=1, wanted=len(gold.annotations), found=len(labelling.decisions))
        counts.update(mention=len(wanted.keys() & found.keys()), labelled=len(wanted.items() & found.items()))
    print(f"{counts['documents']} documents, {counts['wanted']:,} mentions, {counts['found']:,} found")
    for name, right in (("mention", counts["mention"]), ("labelled mention", counts["labelled"])):
        precision, recall = 100 * right / counts["found"], 100 * right / counts["wanted"]
        f1 = 200 * right / (counts["found"] + counts["wanted"])
        print(f"{name:17} precision {precision:.1f}  recall {recall:.1f}  F1 {f1:.1f}")


if __name__ == "__main__":
    main()
