"""The rules. Standard library only: no clock, no I/O and no randomness.

Underscored members of `Board` are shared among the modules of this package, and with no host.
"""
