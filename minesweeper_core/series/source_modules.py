"""A bot's or a policy's own Python file, loaded so that it can go to any worker.

It travels as source, since what it defines may not pickle: a lock, a cache, a loaded model.
"""

import ast
import builtins
import sys
import weakref
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

_Sources: TypeAlias = dict[str, tuple[str, bytes]]
"""For each module's name, its file's path and content."""

_numbers = count()


def load_module(path: str | Path) -> ModuleType:
    """Run a Python file as a module that is named after it, and that pickles by value.

    The files beside it that it imports go with it. No other code can import these modules, so two
    files of one name never meet, even on one worker.
    """
    path = Path(path).absolute()
    return _SourceModule(path.stem, read_with_imports(path))


def read_with_imports(path: Path) -> _Sources:
    """A Python file, and the files beside it that it imports, directly or through one another."""
    sources, files = {}, [path]
    for file in files:
        sources[file.stem] = str(file), (source := file.read_bytes())
        for name in sorted(set(imports_of(source, str(file))) - sys.stdlib_module_names):
            if (neighbour := path.with_name(f"{name}.py")) not in files and neighbour.is_file():
                files.append(neighbour)
    return sources


def imports_of(source: bytes, path: str) -> Iterator[str]:
    """The top-level modules that some code imports. `path` names the file in a `SyntaxError`."""
    for node in ast.walk(ast.parse(source, path)):
        match node:
            case ast.Import(names=names):
                yield from (alias.name.partition(".")[0] for alias in names)
            case ast.ImportFrom(module=str(module), level=0):
                yield module.partition(".")[0]


class _SourceModule(ModuleType):
    """The module that `load_module` returns. It holds the file's globals, and pickles as source."""

    __slots__ = ("__arguments",)

    def __init__(self, name: str, sources: _Sources) -> None:
        super().__init__(name)
        self.__arguments = name, sources
        importer = _Importer(sources)
        weakref.finalize(self, importer.unregister)
        vars(self).update(vars(importer.load(name)), __name__=name)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), self.__arguments


class _Importer:
    """A private `__import__` for the files in `sources`. Any other import is done as usual."""

    def __init__(self, sources: _Sources) -> None:
        self._sources = sources
        self._modules: dict[str, ModuleType] = {}

    def __call__(self, name: str, *arguments: Any, **keywords: Any) -> ModuleType:
        if name in self._sources and name not in sys.stdlib_module_names:
            return self.load(name)
        return builtins.__import__(name, *arguments, **keywords)

    def load(self, name: str) -> ModuleType:
        if name not in self._modules:
            # Dataclasses and type hints look in `sys.modules`, so each module gets a unique name.
            module = self._modules[name] = ModuleType(f"{name}#{next(_numbers)}")
            sys.modules[module.__name__] = module
            file, source = self._sources[name]
            vars(module).update(__file__=file, __builtins__=vars(builtins) | {"__import__": self})
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        return self._modules[name]

    def unregister(self) -> None:
        for module in self._modules.values():
            sys.modules.pop(module.__name__, None)
