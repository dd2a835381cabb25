"""A model as a folder of data: model.json, arrays.npz, and the rule files that go with it."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from hashlib import sha256
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from hybrid_is.core.files import new_folder
from hybrid_is.errors import ModelError, UsageError, suggestion
from hybrid_is.learning import format_1
from hybrid_is.learning.detecting.boosted import BoostedDetector
from hybrid_is.learning.detecting.detector import Detector
from hybrid_is.learning.encoding.reading import Settings
from hybrid_is.learning.forest import Forest
from hybrid_is.learning.layers import Weights
from hybrid_is.learning.model import Model
from hybrid_is.learning.outcomes import Outcomes
from hybrid_is.learning.vocabulary import Vocabulary
from hybrid_is.reasoning.loading.clauses import rule_term
from hybrid_is.reasoning.loading.rules import rule_files_in
from hybrid_is.reasoning.loading.statements import self_contained
from hybrid_is.resources import DATA

FORMAT, VERSION = "hybrid-is model", 2
MODELS = DATA / "models"
FORESTS = ("status", "relational")
WEIGHTS_HEADING = "% What breaking each rule costs, as fitted. 100 weighs as much as a factor of e in the odds.\n"


def shipped_models() -> list[str]:
    return sorted(path.parent.name for path in MODELS.glob("*/model.json"))


def load_model(name: str | PathLike[str], *, encoder: str | None = None) -> Model:
    """Open a model.

    Args:
        name: a shipped model's name, such as "en-encoder", or a folder that `save_model` wrote.
        encoder: where else to find the model's encoder: a folder, or a name on the hub. It must be the same network.
    """
    folder = MODELS / name if isinstance(name, str) and name in shipped_models() else Path(name)
    if not folder.is_dir():
        raise ModelError(f"{name} is no folder and no shipped model; {suggestion(str(name), shipped_models())}")
    card, packed = _checked(folder)
    card = format_1.migrated(card) if card["version"] == 1 else card
    if encoder and not card["encoder"]:
        raise UsageError(f"the model {name} uses no encoder; leave out --encoder, or choose a model that does")
    with np.load(BytesIO(packed)) as stored:
        arrays = dict(stored)

    def group(prefix: str) -> dict[str, Any]:
        return {key.split("/")[1]: array for key, array in arrays.items() if key.startswith(f"{prefix}/")}

    def networks(prefix: str, count: int) -> tuple[Weights, ...]:
        groups = (group(f"{prefix}{number}") for number in range(count))
        return tuple({key: array.astype(np.float32) for key, array in weights.items()} for weights in groups)

    detector: Detector | BoostedDetector | None = None
    if (described := card["detector"]) and "kinds" in described:
        forest = Forest(**group("detector"))
        detector = BoostedDetector(Vocabulary(**described["vocabulary"]), described["kinds"], arrays["shares"], forest)
    elif described:
        detector = Detector(Vocabulary(**described["vocabulary"]), networks("detector", described["networks"]))
    settings = Settings(**card["encoder"]) if card["encoder"] else None
    if settings and encoder and encoder != settings.name:
        settings = settings._replace(name=encoder, revision=None)
    return Model(
        name=str(name),
        language=card["language"],
        scheme=card["scheme"] or folder / "scheme",
        outcomes=Outcomes(tuple(card["labels"]), card["links"]),
        vocabulary=Vocabulary(**card["vocabulary"]),
        rankers=networks("ranker", card["rankers"]),
        **{part: Forest(**group(part)) for part in FORESTS},
        calibrations={method: Forest(**group(part)) for method, part in card["calibrations"].items()},
        share=card["share"],
        balance=tuple(card["balance"]),
        detector=detector,
        encoder=settings,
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


def save_model(model: Model, folder: str | PathLike[str]) -> None:
    """Store a model, all at once.

    Args:
        model: what `train` or `load_model` gave.
        folder: a new or empty folder.
    """
    with new_folder(folder) as draft:
        packed = _packed(model)
        card = _card(model) | {"rules": _copy_rules(model, draft)}
        card["checksum"] = _checksum(card, packed)
        (draft / "arrays.npz").write_bytes(packed)
        fields = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in card.items())
        (draft / "model.json").write_text("{\n" + ",\n".join(fields) + "\n}\n", encoding="utf-8")


def _card(model: Model) -> dict[str, Any]:
    detector = model.detector
    return {
        "format": FORMAT,
        "version": VERSION,
        "language": model.language,
        "scheme": model.scheme if isinstance(model.scheme, str) else None,
        "encoder": model.encoder._asdict() if model.encoder else None,
        "calibrations": {method: f"calibration_{method}" for method in model.calibrations},
        "labels": model.labels,
        "links": model.outcomes.links,
        "share": model.share,
        "balance": model.balance,
        "rankers": len(model.rankers),
        "trained_on": sorted(model.trained_on),
        "vocabulary": asdict(model.vocabulary),
        "detector": detector and {"vocabulary": asdict(detector.vocabulary)} | _detector_card(detector),
    }


def _detector_card(detector: Detector | BoostedDetector) -> dict[str, Any]:
    return {"networks": len(detector.networks)} if isinstance(detector, Detector) else {"kinds": detector.kinds}


def _packed(model: Model) -> bytes:
    forests = {part: getattr(model, part) for part in FORESTS}
    forests |= {f"calibration_{method}": forest for method, forest in model.calibrations.items()}
    networks = {f"ranker{number}": ranker for number, ranker in enumerate(model.rankers)}
    arrays: dict[str, Any] = {}
    if isinstance(model.detector, BoostedDetector):
        forests["detector"], arrays["shares"] = model.detector.forest, model.detector.shares
    elif model.detector:
        networks |= {f"detector{number}": network for number, network in enumerate(model.detector.networks)}
    for part, forest in forests.items():
        arrays |= {f"{part}/{key}": array for key, array in forest._asdict().items()}
    for part, network in networks.items():
        arrays |= {f"{part}/{key}": array.astype(np.float16) for key, array in network.items()}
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
