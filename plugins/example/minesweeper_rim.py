"""The `rim` policy: mines thicken toward the edges."""

from dataclasses import dataclass, field

from minesweeper_core import PolicyInfo, Spec, hookimpl


@dataclass(frozen=True)
class Options:
    strength: float = field(
        default=6.0, metadata={"help": "The weight of the edge, where the centre weighs 1"}
    )

    def __post_init__(self) -> None:
        if not 1 <= self.strength <= 1000:
            raise ValueError(f"strength runs from 1 to 1000, not {self.strength}")


@hookimpl
def describe_policy() -> PolicyInfo:
    return PolicyInfo(
        "Mines thicken toward the edges", Options, examples=lambda spec: [{}, {"strength": 50}]
    )


@hookimpl
def weigh_cells(spec: Spec, options: Options) -> dict[tuple[int, int], float]:
    across = [abs(2 * x + 1 - spec.width) / spec.width for x in range(spec.width)]
    down = [abs(2 * y + 1 - spec.height) / spec.height for y in range(spec.height)]
    return {
        (x, y): options.strength ** max(across[x], down[y])
        for y in range(spec.height)
        for x in range(spec.width)
    }
