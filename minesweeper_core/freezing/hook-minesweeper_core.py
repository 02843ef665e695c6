"""Policies are found by name at run time, so PyInstaller cannot see that a program uses them.

This bundles every installed policy's module, and the metadata that registers it.
"""

from PyInstaller.utils.hooks import collect_entry_point

from minesweeper_core.placement import GROUP

datas, hiddenimports = collect_entry_point(GROUP)
