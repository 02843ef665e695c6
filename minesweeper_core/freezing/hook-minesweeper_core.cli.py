"""The command imports its subcommands by name, as Textual does its widgets, and has data files."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

hiddenimports = collect_submodules("minesweeper_core.cli") + collect_submodules("textual.widgets")
datas = collect_data_files("minesweeper_core")
