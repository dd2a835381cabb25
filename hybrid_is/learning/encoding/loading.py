"""The door to the modules that need the `encoder` extra."""

from functools import lru_cache
from typing import TYPE_CHECKING

from hybrid_is.errors import ModelError, install_hint
from hybrid_is.learning.encoding.reading import Settings

if TYPE_CHECKING:
    from hybrid_is.learning.encoding.encoder import Encoder


@lru_cache(maxsize=2)
def load(settings: Settings) -> "Encoder":
    try:
        from hybrid_is.learning.encoding.encoder import Encoder
    except ImportError as error:
        raise ModelError(
            f"this model needs the encoder extra ({error.name} is missing): {install_hint('encoder')}"
        ) from error
    return Encoder(settings)
