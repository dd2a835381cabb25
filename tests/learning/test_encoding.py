import json
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from stories import stories, story

from hybrid_is import Engine, load_model, save_model, train
from hybrid_is.errors import ModelError
from hybrid_is.learning.encoding import loading
from hybrid_is.learning.encoding.reading import Settings

WIDTH = 16


def saved_encoder(folder, layers=12, seed=0):
    """An untrained BERT in a folder, so that no network is needed."""
    pytest.importorskip("onnxruntime")
    from safetensors.numpy import save_file

    folder.mkdir(exist_ok=True)
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *sorted({word.form.lower() for word in story(0).words})]
    (folder / "vocab.txt").write_text("\n".join(words))
    sizes = {"hidden_size": WIDTH, "num_attention_heads": 2, "num_hidden_layers": layers, "vocab_size": len(words)}
    (folder / "config.json").write_text(json.dumps({"model_type": "bert", "layer_norm_eps": 1e-5, **sizes}))
    random = np.random.default_rng(seed)
    tables = {"word": len(words), "position": 512, "token_type": 2}
    weights = {
        f"embeddings.{name}_embeddings.weight": random.normal(size=(rows, WIDTH)) for name, rows in tables.items()
    }
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        attention = "attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"
        for part in (*attention, "intermediate.dense", "output.dense"):
            weights[f"{layer}.{part}.weight"] = random.normal(0, 0.2, (WIDTH, WIDTH))
            weights[f"{layer}.{part}.bias"] = random.normal(0, 0.1, WIDTH)
    for norm in norms:
        weights |= {f"{norm}.LayerNorm.weight": np.ones(WIDTH), f"{norm}.LayerNorm.bias": np.zeros(WIDTH)}
    save_file({name: array.astype(np.float32) for name, array in weights.items()}, folder / "model.safetensors")
    return str(folder)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    loading.load.cache_clear()


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return saved_encoder(tmp_path_factory.mktemp("encoder"))


def read(settings, words):
    return loading.load.__wrapped__(settings).read(words, np.arange(len(words)))


def test_a_text_longer_than_a_window_is_read_whole(tiny):
    reading = read(Settings(tiny), [" she", " called", " her"] * Settings(tiny).window)
    assert np.abs(reading.states).sum(1).all()
    assert reading.attention[:, :20].any(2)[20:].all()
    assert not reading.attention[0, 1:].any()


def test_the_states_are_those_of_berts_equations(tiny, monkeypatch):
    from safetensors.numpy import load_file
    from scipy.special import erf, softmax

    weights, settings = load_file(f"{tiny}/model.safetensors"), Settings(tiny, first_layer=1, last_layer=1)

    def linear(states, part):
        return states @ weights[f"encoder.layer.0.{part}.weight"].T + weights[f"encoder.layer.0.{part}.bias"]

    def normal(states):
        return (states - states.mean(1, keepdims=True)) / states.std(1, keepdims=True)

    rows = {"word": [2, 1, 1, 3], "position": [0, 1, 2, 3], "token_type": [0] * 4}
    states = normal(sum(weights[f"embeddings.{name}_embeddings.weight"][rows[name]] for name in rows))
    parts = ("query", "key", "value")
    query, key, value = (linear(states, f"attention.self.{part}").reshape(4, 2, -1).swapaxes(0, 1) for part in parts)
    attended = (softmax(query @ key.swapaxes(1, 2) / np.sqrt(WIDTH / 2), 2) @ value).swapaxes(0, 1).reshape(4, -1)
    states = normal(states + linear(attended, "attention.output.dense"))
    inner = linear(states, "intermediate.dense")
    wanted = normal(states + linear(inner * (1 + erf(inner / np.sqrt(2))) / 2, "output.dense"))[1:3]
    assert read(settings, ["zz", " qq"]).states == pytest.approx(wanted, abs=0.1)
    monkeypatch.setenv("HYBRID_IS_FLOAT32", "1")
    assert read(settings, ["zz", " qq"]).states == pytest.approx(wanted, abs=0.005)


def test_two_runs_at_once_convert_the_encoder_once(tiny, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(read, [Settings(tiny)] * 2, [["she"]] * 2)
    assert (first.states == second.states).all()
    assert len(list(tmp_path.rglob("encoder.onnx"))) == 1


def test_a_model_with_an_encoder_is_like_any_other_and_refuses_a_stranger(tiny, tmp_path):
    text = story(0)
    save_model(train(stories(), encoder=tiny), tmp_path / "model")
    decisions = Engine(model=tmp_path / "model").solve(text.blind().with_mentions(())).decisions
    assert [each.label for each in decisions] == [text.annotations[mention.span].status for mention in text.mentions]
    assert Engine(model=load_model(tmp_path / "model", encoder=saved_encoder(tmp_path / "copy"))).solve(text).decisions
    with pytest.raises(ModelError, match="not the one that the model"):
        Engine(model=tmp_path / "model", encoder=saved_encoder(tmp_path / "other", seed=1)).solve(text)


@pytest.mark.parametrize("name", ["en-encoder", "pt-encoder"])
def test_a_shipped_model_pins_its_encoder(name):
    settings = load_model(name).encoder
    assert len(settings.revision) == 40 and settings.fingerprint


def test_an_encoder_with_too_few_layers_is_refused(tmp_path):
    with pytest.raises(ModelError, match="it has 3 layers"):
        loading.load(Settings(saved_encoder(tmp_path / "shallow", layers=3)))


def test_an_encoder_that_cannot_be_loaded_gets_advice(tiny, tmp_path):
    with pytest.raises(ModelError, match="--encoder"):
        loading.load(Settings(str(tmp_path)))


def test_a_missing_extra_gets_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.delitem(sys.modules, "hybrid_is.learning.encoding.encoder", raising=False)
    with pytest.raises(ModelError, match=r"pip install '\.\[encoder\]'"):
        loading.load(Settings("any"))
