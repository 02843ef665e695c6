"""Many boards or games of one kind, with the same results on any executor.

The rest of the project imports from here. Loky, Dask and cloudpickle load only when they are used.
"""

from ..placement import seed_text
from .choices import Choices, nth_seed
from .cluster import on_cluster
from .processes import in_processes, usable_cores
from .running import run_series
from .source_modules import imports_of, load_module, read_with_imports

__all__ = [
    "Choices",
    "imports_of",
    "in_processes",
    "load_module",
    "nth_seed",
    "on_cluster",
    "read_with_imports",
    "run_series",
    "seed_text",
    "usable_cores",
]
