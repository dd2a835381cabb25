import pytest
from format_samples import CONLLU, SPANS, conllu, documents

from hybrid_is.core import limits
from hybrid_is.core.document import Annotation
from hybrid_is.errors import InputError, LimitError


def spans(document):
    return [mention.span for mention in document.mentions]


def test_words_mentions_and_annotation(tmp_path):
    (document,) = documents(tmp_path, CONLLU)
    assert (document.id, document.meta) == ("boat", {"genre": "fiction"})
    assert document.text(0, 10) == "Inês sold her boat. The mast didn't break"
    assert spans(document) == SPANS
    assert [mention.head for mention in document.mentions] == [0, 3, 2, 6]
    assert [sentence[:4] for sentence in document.sentences] == [(0, 5, 0, "Rui"), (5, 10, 1, "")]
    assert document.annotations[5, 7] == Annotation("e3", "mediated/bridging", anchors=("e2",))
    assert not document.contractions


def test_contraction(tmp_path):
    text = conllu("# newdoc_id = CF1\n1-2 pelas _ _ _\n1 por ADP 3 case\n2 as DET 3 det\n3 ruas NOUN 0 root")
    (document,) = documents(tmp_path, text)
    assert (document.id, document.text(0, 3), document.text(1, 3)) == ("CF1", "pelas ruas", "as ruas")


def test_any_field_order_and_split_antecedents(tmp_path):
    text = conllu("""
        # global.Entity = infstat-GRP-identity
        1 Ana PROPN 0 root Entity=(new-1-Ana_Sá-Reis)
        2 Rui PROPN 1 conj Entity=(brand%2Dnew-2)
        3 they PRON 1 appos Entity=(giv:act-3|SplitAnte=1<3,2<3
        4 both DET 3 det Entity=3)
    """)
    assert documents(tmp_path, text)[0].annotations == {
        (0, 1): Annotation("1", "new"),
        (1, 2): Annotation("2", "brand-new"),
        (2, 4): Annotation("3", "giv:act", parts=("1", "2")),
    }


def test_a_declaration_holds_for_later_documents(tmp_path):
    later = CONLLU.replace("# newdoc id = boat\n# global.Entity = eid-etype-head-infstat", "# note\n# newdoc")
    first, second = documents(tmp_path, CONLLU + later)
    assert (first.id, second.id) == ("boat", "sample-2")
    assert second.annotations == first.annotations
    assert "# note" in second.conllu
    with pytest.raises(InputError, match=r"line 35: .*out of range"):
        documents(tmp_path, CONLLU + later.replace("5\tnsubj", "9\tnsubj"))


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("\n\n", "\n\n \n\n", SPANS),
        ("4\tboat", "3.1\told\told\tADJ\t_\t_\t_\t_\t4:amod\tEntity=(e9--1)\n4\tboat", SPANS),
        ("(e1-person-1-new)", "(e1-person-1-new)(e8-person-1-new)", SPANS),
        ("e2<e3", "e3<e3", SPANS),
        ("(e1-person-1-old)", "(e2-person-1-old)", SPANS),
        ("\t", "    ", SPANS),
        ("\t", " \t", SPANS),
    ],
)
def test_harmless_oddities(tmp_path, old, new, wanted):
    (document,) = documents(tmp_path, CONLLU.replace(old, new))
    assert spans(document) == wanted
    assert "e3" not in document.annotations[5, 7].anchors


def test_mention_across_sentences(tmp_path):
    text = CONLLU.replace("Entity=e2)|", "").replace("Entity=e3)", "Entity=e3)e2)")
    assert spans(documents(tmp_path, text)[0]) == [(0, 1), (2, 7), (2, 3), (5, 7)]


def test_discontinuous_mention_has_its_outer_bounds(tmp_path):
    text = CONLLU.replace("(e3-", "(e3[1/2]-").replace("=e3)", "=e3[1/2])").removesuffix("_\n\n") + "Entity=(e3[2/2])"
    assert spans(documents(tmp_path, text)[0])[-1] == (5, 10)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Entity=e3)|", "", "line 14: the mention e3 is opened here, but never closed"),
        ("Entity=e3)", "Entity=e3)e7)", "line 15: the mention e7 is closed here, but was never opened"),
        ("Entity=e3)", "Entity=e3", "line 15: cannot read the mention brackets"),
        ("(e1-person-1-new)", "(e1[2/2]-person)", "line 6: .* lacks the part before it"),
        ("(e1-person-1-new)", "(e1[1/2]-person)", "line 6: .* lacks part 2 of 2"),
        ("e2<e3", "e2", "line 14: cannot read Bridge"),
        ("5\tnsubj", "9\tnsubj", "line 15: the head 9 is out of range"),
        ("5\tnsubj", "1\tnsubj", "line 1[45]: the heads form a cycle"),
        ("5\tnsubj", "x\tnsubj", "line 15: the head of 'mast' must be"),
        ("5\tnsubj\t", "5\t", "line 15: .* 10 columns .* has 9"),
        ("\n\n# newpar", "\n# newpar", "line 13: .* blank line missing"),
        ("3-4", "3-8", "line 16: the multiword token"),
        ("eid-", "", "line 2: global.Entity must name"),
    ],
)
def test_faults_are_located(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"sample.conll, {message}"):
        documents(tmp_path, CONLLU.replace(old, new))


@pytest.mark.parametrize(
    ("size", "head", "message"), [(limits.SENTENCE_WORDS, "1", "2,001 words"), (limits.TREE_DEPTH, None, "deeper")]
)
def test_sentence_limits(tmp_path, size, head, message):
    lines = ["1 go VERB 0 root", *(f"{index + 1} go VERB {head or index} conj" for index in range(1, size + 1))]
    assert len(documents(tmp_path, conllu("\n".join(lines[:-1])))[0].words) == size
    with pytest.raises(LimitError, match=f"line 1: .*{message}"):
        documents(tmp_path, conllu("\n".join(lines)))
