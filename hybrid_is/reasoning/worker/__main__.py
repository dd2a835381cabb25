"""Read pickled jobs from the parent and answer each. Nothing else of the package is imported, for a fast start."""

import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

import clingo

OUT_OF_TIME, OUT_OF_MEMORY = 70, 71  # exit statuses

deadline = float("inf")


def watch(parent: int) -> None:
    """Grounding cannot be interrupted, so end the process when its time is up or its parent is gone."""
    while os.getppid() == parent and time.monotonic() < deadline:
        time.sleep(0.1)
    os._exit(OUT_OF_TIME)


def search(control: clingo.Control, assumptions: list[int], seconds: float) -> tuple[str | None, bool]:
    """The last model as the text of a tuple, and whether the search was complete."""
    global deadline
    deadline = time.monotonic() + seconds + 10
    models: list[Any] = []

    def keep(model: clingo.Model) -> None:
        models[:] = [model.symbols(shown=True), bool(model.cost)]

    with control.solve(assumptions, on_model=keep, async_=True) as handle:
        if not handle.wait(seconds):
            handle.cancel()
        exhausted = handle.get().exhausted
    if not models:
        return None, exhausted
    return str(clingo.Tuple_(models[0])), exhausted or not models[1]  # with nothing to minimise, any model is best


def answer(job: dict[str, Any], messages: list[str]) -> list[tuple[str | None, bool]]:
    """Ground once, then search once for each trial, which drops some of the assumed atoms and adds others."""
    control = clingo.Control(job["options"], logger=lambda _, message: messages.append(message))
    control.add(job["program"])
    control.ground([("base", [])] if job["trials"] else [])

    @cache
    def literal(atom: str) -> int:
        found = control.symbolic_atoms[clingo.parse_term(atom)]
        return found.literal if found else 0

    end = time.monotonic() + job["search_seconds"]

    def attempt(atoms: list[str]) -> tuple[str | None, bool]:
        return search(control, list(filter(None, map(literal, atoms))), max(end - time.monotonic(), 0))

    if job["shrink"]:  # to a minimal set of the assumed atoms that leaves no model
        needed = job["assumed"] if attempt(job["assumed"]) == (None, True) else []
        for atom in list(needed):
            if attempt(others := [other for other in needed if other != atom]) == (None, True):
                needed = others
        return [(f"({','.join(needed)})", True)]
    return [attempt([atom for atom in job["assumed"] if atom not in drop] + add) for drop, add in job["trials"]]


def parse(text: str, messages: list[str]) -> Any:
    """This folder is run as a script, so its other module goes by its bare name."""
    return import_module("trees").statements(text, messages)


def serve(parent: int, memory: int) -> None:
    global deadline
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(ImportError, ValueError, OSError):  # not every system can limit memory
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    threading.Thread(target=watch, args=(parent if os.name == "posix" else os.getppid(),), daemon=True).start()
    while True:
        messages: list[str] = []
        try:
            job = pickle.load(sys.stdin.buffer)
            deadline = time.monotonic() + job["ground_seconds"]
            results = parse(job["parse"], messages) if "parse" in job else answer(job, messages)
        except EOFError:
            os._exit(0)
        except MemoryError:
            os._exit(OUT_OF_MEMORY)
        except RuntimeError as error:
            results = None
            messages.append(f"error: {error}")
        deadline = float("inf")
        pickle.dump((results, messages), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve(int(sys.argv[1]), int(sys.argv[2]))
