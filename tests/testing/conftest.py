import pytest

from minesweeper_core.testing.contract import hash_seeds


@pytest.fixture(autouse=True)
def few_other_processes(request, monkeypatch):
    """Starting Python is slow, so only the tests that are about other processes start them."""
    if "process" not in request.node.name:
        monkeypatch.setattr(hash_seeds, "_HASH_SEEDS", ())
    elif "hash_seed" not in request.node.name:
        monkeypatch.setattr(hash_seeds, "_HASH_SEEDS", ("1",))
        monkeypatch.setattr(hash_seeds, "_FURTHER_HASH_SEEDS", ("2",))
