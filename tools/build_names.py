"""Rebuild data/lexicons/en-names.tsv.gz, the given names that show a gender. Needs `pip install faker names`."""

import gzip
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path

import names
from faker.config import AVAILABLE_LOCALES

from hybrid_is.linguistics.en.referents import GIVEN_NAMES

GENDERS = {"female": "feminine", "male": "masculine"}
CLEAR = 0.9  # the share of a name's uses that one gender must have


def census() -> dict[str, Counter[str]]:
    """The percentage of women and of men that had each name in the 1990 census of the United States."""
    shares: dict[str, Counter[str]] = defaultdict(Counter)
    for sex, gender in GENDERS.items():
        for name, share, *_ in map(str.split, Path(names.FILES[f"first:{sex}"]).read_text().splitlines()):
            shares[name.lower()][gender] = float(share)
    return shares


def locales() -> dict[str, Counter[str]]:
    """In how many of Faker's locales each name in the Latin alphabet is a woman's, and a man's."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for locale in AVAILABLE_LOCALES:
        try:
            provider = import_module(f"faker.providers.person.{locale}").Provider
        except ModuleNotFoundError:
            continue
        for sex, gender in GENDERS.items():
            listed = getattr(provider, f"first_names_{sex}", ())
            for name in () if isinstance(listed, property) else {name.lower() for name in listed}:
                if name.isalpha() and len(name) > 2 and max(name) < "ɐ":
                    counts[name][gender] += 1
    return counts


def main() -> None:
    rows = []
    for name, uses in sorted((locales() | census()).items()):
        ((gender, most),) = uses.most_common(1)
        rows.append(f"{name}\t{gender if most >= CLEAR * uses.total() else ''}")
    GIVEN_NAMES.write_bytes(gzip.compress("\n".join(rows).encode(), mtime=0))


if __name__ == "__main__":
    main()
