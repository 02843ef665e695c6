"""What a policy really deals: its bias, its figures, its speed and its refusals."""

from .findings import heat_map, listed_options
from .surveyor import Survey, Surveyor, survey

__all__ = ["Survey", "Surveyor", "heat_map", "listed_options", "survey"]
