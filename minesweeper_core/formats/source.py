"""Names that have moved, until their last users follow."""

from .board_file import BoardFile
from .decoding import MAX_BYTES, decode, numbered_lines, tidy
from .decoding import content as check_length
from .json_text import layout_from_rows, read_json
from .refusals import as_format_error, at_line, several_boards

__all__ = [
    "MAX_BYTES",
    "BoardFile",
    "as_format_error",
    "at_line",
    "check_length",
    "decode",
    "layout_from_rows",
    "numbered_lines",
    "read_json",
    "several_boards",
    "tidy",
]
