"""Writing a corpus so that its folder is either whole or absent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hybrid_is.core.files import Place, new_folder


@contextmanager
def new_corpus(path: Place) -> Iterator[Callable[[str, str], None]]:
    """A function that saves a text under a name, in a draft that becomes the folder when the block ends well."""
    with new_folder(path) as draft:

        def save(name: str, text: str) -> None:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(text.encode())

        yield save
