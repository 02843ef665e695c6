"""The contract as a pytest class."""

import warnings
from collections.abc import Callable, Mapping
from typing import ClassVar

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ...engine.geometry import Position, Spec
from .checks import CHECKS, Check
from .hash_seeds import NotPortableError
from .meter import EndlessHook
from .report import (
    Failure,
    digest,
    endless,
    find_warnings,
    has_its_options,
    run_check,
    same_in_every_process,
    serves_a_board,
)
from .trials import EXTREME, Subject, Trial, rules_for


@st.composite
def _specs(draw: st.DrawFn) -> Spec:
    width, height = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    return Spec(width, height, draw(st.integers(0, width * height - 1)))


@st.composite
def _trials(draw: st.DrawFn, subject: Subject, known: dict[str, Trial]) -> list[Trial]:
    """One trial, or none if the policy has no example for the board drawn.

    Every check draws the same trials, so those that are `known` are not dealt again.
    """
    spec = draw(_specs() | st.sampled_from(EXTREME))
    if not (options := subject.examples(spec)):
        return []
    click = Position(draw(st.integers(0, spec.width - 1)), draw(st.integers(0, spec.height - 1)))
    rule, seed = draw(st.sampled_from(rules_for(spec))), str(draw(st.integers(0, 2**32)))
    deal = spec, draw(st.sampled_from(options)), rule, seed, click
    return [known.setdefault(repr(deal), Trial(subject, *deal))]


class PolicyContract:
    """Subclass it as `Test...` and set `policy` to get a test for every check.

    Each runs on the boards of `check_policy`, then on small ones that hypothesis draws.
    """

    policy: ClassVar[object]
    """A policy or a combination, as `new_game` takes it."""
    options: ClassVar[Mapping[str, object] | None] = None
    """Options to try in place of the policy's examples."""
    _shared_subject: ClassVar[Subject]
    _drawn_trials: ClassVar[dict[str, Trial]]
    _endless: ClassVar[Failure]

    @classmethod
    def _subject(cls) -> Subject:
        if "_shared_subject" not in vars(cls):
            cls._shared_subject, cls._drawn_trials = Subject(cls.policy, cls.options), {}
        return cls._shared_subject

    @classmethod
    def _require_none(cls, find: Callable[[], list[Failure]]) -> None:
        """Fail on any failure. Once a hook is found endless, every test fails at once."""
        if "_endless" not in vars(cls):
            try:
                with cls._subject().supervised():
                    failures = has_its_options(cls._subject()) or find()
            except EndlessHook as error:
                cls._endless = endless(cls._subject(), error)
        if "_endless" in vars(cls):
            failures = [cls._endless]
        if failures:
            raise AssertionError(digest(failures))

    def test_serves_a_board(self) -> None:
        self._require_none(lambda: serves_a_board(self._subject()))

    def test_same_in_every_process(self) -> None:
        try:
            self._require_none(lambda: same_in_every_process(self._subject()))
        except NotPortableError as error:
            pytest.skip(str(error))

    def test_warnings(self) -> None:
        """Puts what is suspect in pytest's summary. It fails nothing, even under `-W error`."""

        def warn() -> list[Failure]:
            for warning in find_warnings(self._subject()):
                with warnings.catch_warnings(action="always"):
                    warnings.warn(str(warning), stacklevel=1)
            return []

        self._require_none(warn)

    @pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)
    def test_contract(self, check: Check) -> None:
        subject = self._subject()
        self._require_none(lambda: run_check(check, subject.trials))

        @settings(
            max_examples=8 if subject.searches else 30,
            derandomize=True,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(_trials(subject, self._drawn_trials))
        def holds(trials: list[Trial]) -> None:
            self._require_none(lambda: run_check(check, trials))

        holds()
