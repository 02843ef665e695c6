from .search import has_coin_flip

__all__ = ["has_coin_flip"]
