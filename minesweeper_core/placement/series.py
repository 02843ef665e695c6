"""A numbered series of boards or games, which comes out the same wherever the work is done."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from ..engine.errors import MinesweeperError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Result = TypeVar("Result")

# A batch should be worth sending, and there should be enough of them to keep every worker busy.
_LARGEST_BATCH = 64
_FEWEST_BATCHES = 128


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
    waiting: deque[Future[list[Result | MinesweeperError]]] = deque()
    try:
        for start in range(0, count, size):
            waiting.append(executor.submit(_batch, job, range(start, min(start + size, count))))
            if len(waiting) == ahead:
                yield from results_of(waiting.popleft().result())
        while waiting:
            yield from results_of(waiting.popleft().result())
    finally:
        for future in waiting:
            future.cancel()


def _batch(job: Callable[[int], Result], numbers: range) -> list[Result | MinesweeperError]:
    return list(attempts(job, numbers))
