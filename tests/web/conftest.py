import pytest

from tests.web.caller import Caller
from tests.web.local_server import LocalServer


@pytest.fixture
def caller(home):
    caller = Caller(home)
    caller.call("game.attend")
    return caller


@pytest.fixture
def server(home):
    server = LocalServer(home)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def endless_policy(install):
    """The policy `endless`, whose deal ends only if it is cancelled."""
    install(
        "endless",
        """
        @hookimpl
        def describe_policy():
            return PolicyInfo(summary="Never done")

        @hookimpl
        def place_mines(request):
            while True:
                request.rng.random()
        """,
    )
