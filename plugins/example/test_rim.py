from minesweeper_core.testing import PolicyContract


class TestRim(PolicyContract):
    policy = "rim"
