import signal
from pathlib import Path

import pytest
from stories import saved, stories

from hybrid_is.cli import main
from hybrid_is.pipeline.engine import Engine


@pytest.fixture(autouse=True)
def empty_folder_and_cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def engine():
    return Engine(ignore_coref=True)


@pytest.fixture
def corpus():
    return saved(stories(), Path("stories"))


@pytest.fixture
def command(capsys):
    """Run a command in this process, check its exit status, and give what it wrote."""
    handler = signal.getsignal(signal.SIGTERM)

    def command(*words, status=0):
        found, written = main(list(map(str, words))), capsys.readouterr()
        assert found == status, written.err
        return written

    yield command
    signal.signal(signal.SIGTERM, handler)
