"""Parts of throwaway policies. Other processes import this, so it does not import pytest."""

from types import SimpleNamespace

from minesweeper_core import hookimpl


def policy(place=None, **hooks):
    hooks["place_mines"] = lambda request: (place or sound)(request)
    return SimpleNamespace(**{name: hookimpl(hook) for name, hook in hooks.items()})


def judge(function):
    return SimpleNamespace(judge_layout=hookimpl(function))


def weigher(function):
    return SimpleNamespace(__name__="weigher", weigh_cells=hookimpl(function))


def sound(request):
    return request.rng.sample(request.allowed_cells, request.spec.mines)


def weighted(request, cells, count):
    return sorted(cells, key=lambda cell: request.rng.expovariate(1 + cell.x))[:count]


def gradient(request):
    return weighted(request, request.allowed_cells, request.spec.mines)


def by_a_set(request):
    parts = {"north", "south", "east", "west", "middle", "rim", "corner", "axis"}
    request.rng.seed(f"{request.rng.random()} {list(parts)}")
    return sound(request)


def by_a_pair(request):
    request.rng.seed(f"{request.rng.random()} {list({'left', 'right'})}")
    return sound(request)


def by_a_set_if_wide(request):
    return by_a_set(request) if request.spec.width > 10 else sound(request)


def as_set_up(request):
    return sound(request)
