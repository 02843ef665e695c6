"""Plugins are found by name at run time, so PyInstaller cannot see that a program uses them.

This bundles the module of every installed policy and tiling, and the metadata that registers it.
"""

from PyInstaller.utils.hooks import collect_entry_point

from minesweeper_core import placement, tilings

datas, hiddenimports = [], []
for group in placement.GROUP, tilings.GROUP:
    metadata, modules = collect_entry_point(group)
    datas += metadata
    hiddenimports += modules
