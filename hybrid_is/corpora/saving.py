"""Writing a corpus so that its folder is either whole or absent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hybrid_is.errors import UsageError


@contextmanager
def new_folder(path: Path) -> Iterator[Callable[[str, str], None]]:
    """A function that saves a text under a name, in a draft that becomes the folder when the block ends well."""
    target = path.resolve()
    if target.exists() and not (target.is_dir() and not any(target.iterdir())):
        raise UsageError("this exists already; give the name of a new or empty folder", str(path))
    if target == Path.cwd():
        raise UsageError("the current folder cannot be replaced; give the name of a new one", str(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".hybrid-is-", dir=target.parent) as scratch:
        draft = Path(scratch, "corpus")

        def save(name: str, text: str) -> None:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(text.encode())

        yield save
        if target.exists():
            target.rmdir()
        draft.rename(target)
