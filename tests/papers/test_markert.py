from dataclasses import replace

import pytest
from building import document

from hybrid_is.core.document import Annotation, Constituent
from hybrid_is.errors import InputError, UsageError
from hybrid_is.papers import markert, markert_agreement


def annotated(text, name, *statuses):
    """The text with these statuses. Mentions with the same words corefer."""
    pairs = zip(text.mentions, statuses, strict=True)
    annotations = {mention.span: Annotation(text.text(*mention.span), status) for mention, status in pairs}
    return replace(text, id=name, annotations=annotations)


def story(name, size=40):
    """`I like NOUN of X` again and again. Only X's label tells the noun's, and only X's word tells X's apart."""
    sentences, statuses = [], []
    for number in range(size):
        known = number % 2 == 0
        child = f"{name}{number}/{'PROPN' if known else 'NOUN'}/3/nmod"
        sentences.append(f"[I/PRON/2/nsubj] like/VERB/0/root [{name}{number}s/NOUN/2/obj of/ADP/5/case [{child}]]")
        statuses += ["old", *(("mediated/synt", "mediated/knowledge") if known else ("new", "new"))]
    return annotated(document(*sentences), name, *statuses)


def with_flat_trees(text, label):
    def tree(number, start, end):
        return Constituent(label(number), start, end, tuple(Constituent("W", at, at + 1) for at in range(start, end)))

    sentences = (each._replace(tree=tree(number, each.start, each.end)) for number, each in enumerate(text.sentences))
    return replace(text, sentences=tuple(sentences))


def row(table, *start):
    return next(row[len(start) :] for row in table.rows if row[: len(start)] == start)


@pytest.mark.parametrize("number", [7, 8])
def test_only_the_collective_systems_learn_what_a_child_decides(number):
    train, test = ([with_flat_trees(story(name), lambda _: "S")] for name in "ab")
    for table in markert.tables(test, train=train, only=[number]):
        assert row(table, "all", "accuracy") == pytest.approx((500 / 6, 500 / 6, 100, 100))
        assert row(table, "all", "p") == pytest.approx((None, 1, 0, 1), abs=0.001)


def test_the_tree_kernel_reads_the_context():
    train, test = ([with_flat_trees(story(name), lambda number: "SQ"[number % 2])] for name in "ab")
    assert row(markert.tables(test, train=train, only=[8])[1], "all", "accuracy")[0] == 100


def test_precedence_helps_where_it_alone_tells():
    def text(name):
        verbs = ["[I/PRON/2/nsubj] like/VERB/0/root", "[ok/X/2/nsubj] like/VERB/0/root"] * 30
        sentences = [f"{start} [{name}{number}/NOUN/2/obj]" for number, start in enumerate(verbs)]
        return annotated(document(*sentences), name, *["old", "mediated/bridging", "new", "new"] * 30)

    assert row(markert.tables([text("a")], train=[text("b")], only=[7])[1], "all", "accuracy") == (75, 75, 75, 100)


def test_the_scored_labels_never_reach_a_prediction():
    wrong = story("b")
    wrong = annotated(wrong, "b", *["old", "mediated/synt", "mediated/knowledge"] * 40)
    assert row(markert.tables([wrong], train=[story("a")], only=[7])[1], "mediated/synt", "recall")[2:] == (50, 50)


def test_cross_validation_scores_each_document_without_learning_from_it():
    odd = annotated(story("c", 20), "c", *["old", "mediated/func", "mediated/func"] * 20)
    _, fine = markert.tables([story("a"), story("b"), odd], folds=3, only=[7])
    assert row(fine, "mediated/func", "recall") == (0, 0, 0, 0)
    assert row(fine, "old", "recall") == (100, 100, 100, 100)
    assert fine.note.startswith("3-fold")


def test_distribution_and_precedence():
    counts, order = markert.tables([story("a", 4)], only=[3, 6])
    assert [row(counts, name)[0] for name in ("texts", "mentions", "old, linked", "old, unlinked")] == [1, 12, 3, 1]
    assert row(counts, "mediated") == pytest.approx((4, 100 / 3))
    assert order.rows == (("old", 0, 2, 2), ("mediated", 0, 0, 0), ("new", 0, 0, 0))


@pytest.mark.parametrize(
    ("documents", "options", "message"),
    [
        ([story("a", 1)], {"only": [4]}, "are 3, 6, 7 and 8, not 4"),
        ([story("a", 1).blind()], {}, "the corpus has no status labels"),
        ([annotated(story("a", 1), "a", "giv:act", "new", "new")], {}, "'giv:act' is not one of the paper's labels"),
        ([story("a", 1)], {"train": [story("a", 1)]}, "a is in the training corpus too"),
        ([story("a", 1)], {"train": [story("b", 1)]}, "a lacks Penn trees"),
        ([story("a", 1)], {"train": [annotated(story("b", 1), "b", *["new"] * 3)], "only": [7]}, "fewer than 2"),
    ],
)
def test_unfit_corpora_are_refused(documents, options, message):
    with pytest.raises((InputError, UsageError), match=message):
        markert.tables(documents, **options)


def test_trees_come_from_a_folder(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.ptb").write_text("(S (PRP I) (VP (VB like) (NP (NN x) (PP (IN of) (NN y)))))\n" * 4)
    assert len(markert.tables([story("a", 4)], train=[story("b", 4)], trees=tmp_path)) == 6
    with pytest.raises(InputError, match=r"no file c\.ptb"):
        markert.tables([story("c", 4)], train=[story("b", 4)], trees=tmp_path)


def nouns(*statuses):
    """One noun for each status. A dash leaves it unmarked."""
    text = document(*("x/NOUN/0/root" if status == "-" else "[x/NOUN/0/root]" for status in statuses))
    return [annotated(text, "text", *(status for status in statuses if status != "-"))]


def test_agreement_as_worked_out_by_hand():
    first = nouns("old", "old", "new", "new", "mediated/synt", "mediated/synt", "-", "-")
    second = nouns("old", "old", "new", None, "mediated/synt", "mediated/func", "-", "new")
    overall, classes = markert_agreement.tables({"A": first, "B": second, "C": first})
    assert overall.columns == ("measure", "A – B", "A – C", "B – C")
    # By chance 16 of 64 pairs agree on the coarse classes, and 14 on the fine ones.
    assert [row[1] for row in overall.rows] == pytest.approx([75, 100 * 32 / 48, 62.5, 100 * 26 / 50])
    assert row(classes, "old") == (100, 100, 100)
    assert row(classes, "non-mention") == pytest.approx((100 / 3, 100, 100 / 3))
    assert row(classes, "mediated/func") == (0, None, 0)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (nouns("old", "new"), "the words of text differ"),
        (nouns("-"), "B has no status labels"),
        (nouns("old") * 2, "B has the document text twice"),
        ([story("a", 1)], "A lacks the document a"),
    ],
)
def test_agreement_needs_the_same_texts(other, message):
    with pytest.raises(InputError, match=message):
        markert_agreement.tables({"A": nouns("old"), "B": other})
