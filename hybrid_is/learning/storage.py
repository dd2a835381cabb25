"""A model as a folder of data: model.json, arrays.npz, and the rule files that go with it."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from hashlib import sha256
from io import BytesIO
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from hybrid_is.errors import ModelError, UsageError, suggestion
from hybrid_is.learning.detector import Detector
from hybrid_is.learning.forest import Forest
from hybrid_is.learning.inputs import Vocabulary
from hybrid_is.learning.model import Model
from hybrid_is.learning.outcomes import Options
from hybrid_is.reasoning.loading.clauses import rule_term
from hybrid_is.reasoning.loading.rules import rule_files_in
from hybrid_is.reasoning.loading.statements import self_contained
from hybrid_is.resources import DATA

FORMAT, VERSION = "hybrid-is model", 1
MODELS = DATA / "models"
FORESTS = ("status", "relational", "calibration")
WEIGHTS_HEADING = "% What breaking each rule costs, as fitted. 100 weighs as much as a factor of e in the odds.\n"


def shipped_models() -> list[str]:
    return sorted(path.parent.name for path in MODELS.glob("*/model.json"))


def load_model(name: str | PathLike[str], *, encoder: str | None = None) -> Model:
    """A shipped model by its name, or one from a folder. `encoder` says where else to find the model's encoder."""
    folder = MODELS / name if isinstance(name, str) and name in shipped_models() else Path(name)
    if not folder.is_dir():
        raise ModelError(f"{name} is no folder and no shipped model; {suggestion(str(name), shipped_models())}")
    card, packed = _checked(folder)
    if encoder and not card["encoder"]:
        raise UsageError(f"the model {name} uses no encoder; leave out --encoder, or choose a model that does")
    with np.load(BytesIO(packed)) as stored:
        arrays = dict(stored)

    def group(prefix: str) -> dict[str, Any]:
        return {key.split("/")[1]: array for key, array in arrays.items() if key.startswith(f"{prefix}/")}

    detector = card["detector"] and Detector(
        Vocabulary(**card["detector"]["vocabulary"]),
        card["detector"]["kinds"],
        arrays["shares"],
        Forest(**group("detector")),
    )
    rankers = (group(f"ranker{number}") for number in range(card["rankers"]))
    return Model(
        name=str(name),
        language=card["language"],
        scheme=card["scheme"] or folder / "scheme",
        options=Options(tuple(card["labels"]), card["links"]),
        vocabulary=Vocabulary(**card["vocabulary"]),
        rankers=tuple({key: array.astype(np.float32) for key, array in ranker.items()} for ranker in rankers),
        **{part: Forest(**group(part)) for part in FORESTS},
        share=card["share"],
        balance=tuple(card["balance"]),
        detector=detector,
        encoder=encoder or card["encoder"],
        trained_on=frozenset(card["trained_on"]),
        rule_files=(*(folder / "rules" / file for file in card["rules"]), *folder.glob("weights.lp")),
        fingerprint=card["checksum"],
    )


def _checked(folder: Path) -> tuple[dict[str, Any], bytes]:
    """The description and the arrays, once they are known to be ours, of this format, and whole."""
    for file in ("model.json", "arrays.npz"):
        if not (folder / file).is_file():
            raise ModelError(f"this folder has no {file}, so it is no whole hybrid-is model", str(folder))
    path, packed = folder / "model.json", (folder / "arrays.npz").read_bytes()
    try:
        card = json.loads(path.read_bytes())
    except ValueError as error:
        raise ModelError(f"this model is damaged: {error}", str(path)) from error
    if not isinstance(card, dict) or card.get("format") != FORMAT:
        raise ModelError("this is not a hybrid-is model; `hybrid-is train` makes one", str(path))
    if isinstance(version := card.get("version"), int) and version > VERSION:
        raise ModelError(
            f"this model has format {version}, and this release reads {VERSION}; upgrade hybrid-is", str(path)
        )
    if card.get("checksum") != _checksum(card, packed):
        raise ModelError(
            "this model is damaged: its files do not match their checksum; copy or train it again", str(folder)
        )
    return card, packed


def _checksum(card: Mapping[str, Any], packed: bytes) -> str:
    described = json.dumps({key: value for key, value in card.items() if key != "checksum"})
    return sha256(described.encode() + packed).hexdigest()


def check_destination(folder: str | PathLike[str]) -> None:
    """Refuse a place where saving would destroy something."""
    if Path(folder).exists() and (not Path(folder).is_dir() or any(Path(folder).iterdir())):
        raise UsageError(f"{folder} exists and is not an empty folder; name a new one, so that nothing is lost")


def save_model(model: Model, folder: str | PathLike[str]) -> None:
    """Write a model to a new or empty folder, all at once."""
    check_destination(folder)
    target = Path(folder).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
        draft = Path(scratch) / "model"
        draft.mkdir()
        packed = _packed(model)
        card = _card(model) | {"rules": _copy_rules(model, draft)}
        card["checksum"] = _checksum(card, packed)
        (draft / "arrays.npz").write_bytes(packed)
        fields = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in card.items())
        (draft / "model.json").write_text("{\n" + ",\n".join(fields) + "\n}\n", encoding="utf-8")
        if target.exists():
            target.rmdir()
        draft.rename(target)


def _card(model: Model) -> dict[str, Any]:
    detector = model.detector
    return {
        "format": FORMAT,
        "version": VERSION,
        "language": model.language,
        "scheme": model.scheme if isinstance(model.scheme, str) else None,
        "encoder": model.encoder,
        "labels": model.labels,
        "links": model.options.links,
        "share": model.share,
        "balance": model.balance,
        "rankers": len(model.rankers),
        "trained_on": sorted(model.trained_on),
        "vocabulary": asdict(model.vocabulary),
        "detector": detector and {"kinds": detector.kinds, "vocabulary": asdict(detector.vocabulary)},
    }


def _packed(model: Model) -> bytes:
    forests = {part: getattr(model, part) for part in FORESTS}
    arrays: dict[str, Any] = {}
    if model.detector:
        forests["detector"], arrays["shares"] = model.detector.forest, model.detector.shares
    for part, forest in forests.items():
        arrays |= {f"{part}/{key}": array for key, array in forest._asdict().items()}
    for number, ranker in enumerate(model.rankers):
        arrays |= {f"ranker{number}/{key}": array.astype(np.float16) for key, array in ranker.items()}
    packed = BytesIO()
    np.savez(packed, **arrays)
    return packed.getvalue()


def _copy_rules(model: Model, draft: Path) -> list[str]:
    """Keep the user's scheme and rule files with the model, and write the fitted weights. Returns the files' names."""
    seen: set[Path] = set()

    def keep(path: Path, copy: Path) -> None:
        copy.parent.mkdir(exist_ok=True)
        copy.write_text(self_contained(path, seen), encoding="utf-8")

    if isinstance(model.scheme, Path):
        for path in rule_files_in(model.scheme):
            keep(path, draft / "scheme" / path.name)
    names: list[str] = []
    weights: dict[str, int] = {}
    for entry in model.rule_files:
        if isinstance(entry, Mapping):
            weights |= entry
            continue
        names.append(f"{len(names)}-{entry.name}" if entry.name in names else entry.name)
        keep(entry, draft / "rules" / names[-1])
    if weights:
        lines = "".join(f"weight({rule_term(name)}, {weight}).\n" for name, weight in weights.items())
        (draft / "weights.lp").write_text(WEIGHTS_HEADING + lines, encoding="utf-8")
    return names
