"""Building gum-is: GUM's texts and trees with GUMBridge's mentions, in the labels of the ISNotes scheme."""

import os
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hybrid_is.core.document import Annotation, Document
from hybrid_is.core.progress import Progress, silent
from hybrid_is.corpora.constituency import lay_trees
from hybrid_is.corpora.fetching import Pinned, fetch
from hybrid_is.corpora.gum_addresses import GUM, GUMBRIDGE
from hybrid_is.corpora.gum_labels import Referent, labels
from hybrid_is.corpora.gum_referents import referents
from hybrid_is.corpora.saving import new_folder
from hybrid_is.formats.conllu import reader as conllu
from hybrid_is.formats.conllu import writer as conllu_writer
from hybrid_is.formats.sources import Source
from hybrid_is.formats.webanno import read_webanno
from hybrid_is.resources import DATA

DIGESTS = DATA / "corpora" / "gum-is.sha256"
CONNECTIONS = 4
KEPT_METADATA = ("author", "genre", "sourceURL")
UNVERIFIED = "\nThis copy was built without checking its sources, so figures on it may differ from published ones.\n"


class Text(NamedTuple):
    """A document that still lacks its labels."""

    split: str
    document: Document
    referents: list[Referent]


def build_gum_is(
    folder: str | os.PathLike[str],
    *,
    gum: str | os.PathLike[str] = GUM,
    gumbridge: str | os.PathLike[str] = GUMBRIDGE,
    verify: bool = True,
    progress: Progress = silent,
) -> dict[str, list[Document]]:
    """Write train/, dev/ and test/ into a new folder, from the address or folder of each source, and return them."""
    files = _pinned(os.fspath(gum), os.fspath(gumbridge))
    downloads = Path(folder).resolve().parent / f".{Path(folder).resolve().name}-downloads"
    splits: dict[str, list[Document]] = {}
    with new_folder(Path(folder)) as save:
        contents = {}
        with ThreadPool(CONNECTIONS) as pool:
            fetched = pool.imap(partial(fetch, downloads=downloads, verify=verify), files.values())
            for done, name in enumerate(files):
                progress("fetching", done, len(files))
                contents[name] = next(fetched)
        texts = list(_texts(files, contents, progress))
        linked = Counter(title for text in texts for title in {referent.article for referent in text.referents})
        well_known = {title for title, documents in linked.items() if title and documents > 1}
        for done, text in enumerate(texts):
            progress("labelling", done, len(texts))
            document = _labelled(text, well_known)
            save(f"{text.split}/{document.id}.conllu", conllu_writer.write(document))
            splits.setdefault(text.split, []).append(document)
        save("LICENSE.txt", contents["gum/LICENSE.txt"])
        save("README.md", (DATA / "corpora" / "gum-is.md").read_text("utf-8") + UNVERIFIED * (not verify))
    shutil.rmtree(downloads, ignore_errors=True)
    return splits


def _pinned(gum: str, gumbridge: str) -> dict[str, Pinned]:
    """Each source file, by its name in the list of digests. GUMBridge may be given by its data folder."""
    is_data = Path(gumbridge, "train").is_dir()
    files = {}
    for line in DIGESTS.read_text("utf-8").splitlines():
        digest, name = line.split()
        source, path = name.split("/", 1)
        files[name] = Pinned(gum if source == "gum" else gumbridge, path.removeprefix("data/" * is_data), digest)
    return files


def _texts(files: Mapping[str, Pinned], contents: Mapping[str, str], progress: Progress) -> Iterator[Text]:
    names = [name for name in files if name.endswith(".tsv")]
    for done, name in enumerate(names):
        progress("reading", done, len(names))
        path, place = PurePosixPath(name), files[name].place
        words, trees = f"gum/dep/{path.stem}.conllu", f"gum/const/{path.stem}.ptb"
        document = Source(files[words].place, partial(conllu.parse, contents[words], path.stem)).read()
        meta = {key: value for key, value in document.meta.items() if key in KEPT_METADATA}
        document = lay_trees(replace(document.blind(), id=path.stem, meta=meta), contents[trees], files[trees].place)
        yield Text(path.parent.name, document, referents(document, read_webanno(contents[name], place), place))


def _labelled(text: Text, well_known: set[str]) -> Document:
    name = f"{text.document.id}_e{{}}".format
    annotations = {
        referent.mention.span: Annotation(
            name(referent.entity), label, tuple(map(name, referent.bridges)), tuple(map(name, referent.parts))
        )
        for referent, label in zip(text.referents, labels(text.document, text.referents, well_known), strict=True)
    }
    return replace(text.document.with_mentions(annotations), annotations=annotations)
