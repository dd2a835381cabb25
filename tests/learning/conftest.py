import pytest
from stories import stories

from hybrid_is.api import train


@pytest.fixture(scope="session")
def trained():
    return train(stories())
