"""The contract as a pytest class."""

from collections.abc import Mapping
from typing import ClassVar

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ..engine.geometry import Position, Spec
from .checks import CHECKS, Check
from .report import Failure, digest, run_check, serves_a_board
from .subject import Subject
from .trials import EXTREME, Trial, rules_for, standard_trials


@st.composite
def _specs(draw: st.DrawFn) -> Spec:
    width, height = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    return Spec(width, height, draw(st.integers(0, width * height - 1)))


@st.composite
def _trials(draw: st.DrawFn, subject: Subject) -> list[Trial]:
    """One trial, or none if the policy has no example for the board drawn."""
    spec = draw(_specs() | st.sampled_from(EXTREME))
    if not (options := subject.examples(spec)):
        return []
    click = Position(draw(st.integers(0, spec.width - 1)), draw(st.integers(0, spec.height - 1)))
    rule, seed = draw(st.sampled_from(rules_for(spec))), str(draw(st.integers(0, 2**32)))
    return [Trial(subject.policy, spec, draw(st.sampled_from(options)), rule, seed, click)]


def _require_none(failures: list[Failure]) -> None:
    if failures:
        raise AssertionError(digest(failures))


class PolicyContract:
    """Subclass it as `Test...` and set `policy` to get a test for every check.

    Each runs on the boards of `check_policy`, then on small ones that hypothesis draws.
    """

    policy: ClassVar[object]
    """A policy or a combination, as `new_game` takes it."""
    options: ClassVar[Mapping[str, object] | None] = None
    """Options to try in place of the policy's examples."""
    _standard: ClassVar[list[Trial]]

    @classmethod
    def _standard_trials(cls) -> list[Trial]:
        if "_standard" not in vars(cls):
            cls._standard = list(standard_trials(Subject(cls.policy, cls.options)))
        return cls._standard

    def test_serves_a_board(self) -> None:
        _require_none(serves_a_board(self._standard_trials()))

    @pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
    def test_contract(self, check: Check) -> None:
        _require_none(run_check(check, self._standard_trials()))

        subject = Subject(self.policy, self.options)

        @settings(
            max_examples=8 if subject.searches else 30,
            derandomize=True,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(_trials(subject))
        def holds(trials: list[Trial]) -> None:
            _require_none(run_check(check, trials))

        holds()
