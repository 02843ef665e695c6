"""A numbered series of boards or games, which comes out the same wherever the work is done."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Self, TypeVar

from ..engine.errors import MinesweeperError
from ..engine.game import Game
from ..engine.geometry import Spec
from ..engine.setup import FirstClick
from ..placement.dealers import PolicyDealer, portable

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Result = TypeVar("Result")

# A batch should be worth sending, and there should be enough of them to keep every worker busy.
_LARGEST_BATCH = 64
_FEWEST_BATCHES = 128
_RETRIES = 2


class GameMaker:
    """`new_game` for one kind of board, with the policy loaded once. Copies share that policy."""

    def __init__(
        self,
        spec: Spec,
        policy: object,
        options: Mapping[str, object] | None,
        first_click: FirstClick,
    ) -> None:
        # Whatever would be refused at creation is refused here, before any worker starts.
        self._policy = PolicyDealer(spec, policy, 0, options, first_click).loaded
        self._spec = spec
        self._options = dict(options or {})
        self._first_click = first_click

    def game(self, seed: str | None) -> Game:
        dealer = PolicyDealer(self._spec, self._policy, seed, self._options, self._first_click)
        return Game(self._spec, dealer, first_click=self._first_click)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self._spec, portable(self._policy), self._options, self._first_click)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def nth_seed(seed: str, number: int) -> str:
    """The seed of board `number`, from 0, in the series that starts with `seed`."""
    return f"{seed}/{number}" if number else seed


def attempts(
    job: Callable[[int], Result], numbers: Iterable[int]
) -> Iterator[Result | MinesweeperError]:
    """The results, and last the error if there is one, fit to send to another process.

    A plugin's own error class may not unpickle, so it travels as the class of ours that it extends.
    """
    try:
        for number in numbers:
            yield job(number)
    except MinesweeperError as error:
        ours = next(kind for kind in type(error).__mro__ if _is_ours(kind))
        yield ours(str(error))


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("minesweeper_core.")


def results_of(sent: Iterable[Result | MinesweeperError]) -> Iterator[Result]:
    """The inverse of `attempts`: the error is raised in its turn."""
    for attempt in sent:
        if isinstance(attempt, MinesweeperError):
            raise attempt
        yield attempt


def on_executor(
    job: Callable[[int], Result], count: int, executor: "Executor", ahead: int
) -> Generator[Result, None, None]:
    """`job(0)`, `job(1)` and so on, up to the first error, with at most `ahead` batches waiting."""
    size = min(max(count // _FEWEST_BATCHES, 1), _LARGEST_BATCH)
    waiting: deque[tuple[range, Future[list[Result | MinesweeperError]]]] = deque()

    def oldest() -> Iterator[Result]:
        # Dask's executor may fail a finished batch if its worker dies just then, so we ask again.
        numbers, future = waiting.popleft()
        for _ in range(_RETRIES):
            if isinstance(future.exception(), Exception):
                future = executor.submit(_batch, job, numbers)
        return results_of(future.result())

    try:
        for start in range(0, count, size):
            numbers = range(start, min(start + size, count))
            waiting.append((numbers, executor.submit(_batch, job, numbers)))
            if len(waiting) == ahead:
                yield from oldest()
        while waiting:
            yield from oldest()
    finally:
        for _, future in waiting:
            future.cancel()


def _batch(job: Callable[[int], Result], numbers: range) -> list[Result | MinesweeperError]:
    return list(attempts(job, numbers))
