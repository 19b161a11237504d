"""One pipe and one server serve all the referee's tests, since starting them is the dear part."""

import pytest
from transports import Pipe, Server


@pytest.fixture(scope="session")
def pipe():
    with Pipe() as running:
        yield running


@pytest.fixture(scope="session")
def server():
    with Server(":memory:") as running:
        yield running
