"""The three classic boards."""

from collections.abc import Iterator, Mapping

from .geometry import Spec


class Presets(Mapping[str, Spec]):
    """Specs by name. It is read-only, and unlike a `MappingProxyType` it pickles."""

    def __init__(self, **specs: Spec) -> None:
        self._specs = specs

    def __getitem__(self, name: str) -> Spec:
        return self._specs[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._specs)

    def __len__(self) -> int:
        return len(self._specs)

    def __repr__(self) -> str:
        return repr(self._specs)


PRESETS: Mapping[str, Spec] = Presets(
    beginner=Spec(9, 9, 10),
    intermediate=Spec(16, 16, 40),
    expert=Spec(30, 16, 99),
)
