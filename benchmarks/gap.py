"""F1 on GAP's snippets, read as raw text. A name counts as chosen if the pronoun's chain has a mention headed in it.

python benchmarks/gap.py gap/test.conllu [--model NAME|DIR]
"""

import argparse
from collections import Counter
from collections.abc import Iterable

from scipy.cluster.hierarchy import DisjointSet

from hybrid_is import Document, Engine, read


def f1(engine: Engine, snippets: Iterable[Document]) -> float:
    counts = Counter[tuple[bool, bool]]()
    for gold in snippets:
        labelling = engine.solve(gold.blind().with_mentions(()))
        chains = DisjointSet(labelling.document.mentions)
        for decision in labelling.decisions:
            if decision.link == "coreference" and len(decision.antecedents) == 1:
                chains.merge(decision.mention, decision.antecedents[0])
        names = {
            span: note.entity for span, note in gold.annotations.items() if not note.status and note.entity[-1] in "AB"
        }
        pronoun = next(span for span in gold.annotations if span not in names)
        found = [mention for mention in labelling.document.mentions if mention.span == pronoun]
        heads = [mention.head for own in found for mention in chains.subset(own)]
        for (start, end), entity in names.items():
            counts[entity == gold.annotations[pronoun].entity, any(start <= head < end for head in heads)] += 1
    return 200 * counts[True, True] / (2 * counts[True, True] + counts[True, False] + counts[False, True])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    print(f"F1 {f1(Engine(lang='en', model=arguments.model), read(arguments.corpus)):.1f}")
