import sys

import numpy as np
import pytest
from building import document
from stories import stories, story

from hybrid_is.api import train
from hybrid_is.core.discourse import Discourse
from hybrid_is.errors import ModelError
from hybrid_is.learning.encoder import LAST_LAYER, REACH, WINDOW, Encoder, text_of
from hybrid_is.linguistics.en.language import ENGLISH
from hybrid_is.pipeline.engine import Engine


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """An untrained encoder in a folder, so that no network is needed."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("encoder")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *sorted({word.form.lower() for word in story(0).words})]
    (folder / "vocab.txt").write_text("\n".join(words))
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 8, "num_hidden_layers": LAST_LAYER}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    return str(folder)


def test_a_text_longer_than_a_window_is_read_whole(tiny):
    text = document(*["[She/PRON/2/nsubj] called/VERB/0/root [her/PRON/2/obj]"] * WINDOW)
    reading = Encoder(tiny).read(*text_of(Discourse(text, ENGLISH)))
    assert np.abs(reading.heads).sum(1).all()
    assert reading.attention[REACH:].all()
    assert not reading.attention[0].any()


def test_a_model_with_an_encoder_is_trained_and_solved_like_any_other(tiny):
    text = story(0)
    decisions = Engine(model=train(stories(), encoder=tiny)).solve(text.blind()).decisions
    assert [each.label for each in decisions] == [text.annotations[mention.span].status for mention in text.mentions]


def test_another_encoder_than_the_models_is_refused(tiny):
    with pytest.raises(ModelError, match="not the one that the model"):
        Engine(model="en-encoder", encoder=tiny).solve(story(0))


def test_an_encoder_that_cannot_be_loaded_gets_advice(tiny, tmp_path):
    with pytest.raises(ModelError, match="--encoder"):
        Encoder(str(tmp_path))


def test_a_missing_extra_gets_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(ModelError, match=r"pip install '\.\[encoder\]'"):
        Encoder("any")
