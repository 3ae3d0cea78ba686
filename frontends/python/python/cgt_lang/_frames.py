"""Data frames of pandas and Polars, as lists of rows."""

import datetime
import sys
from typing import Any


def is_frame(value: object) -> bool:
    libraries = (sys.modules.get(name) for name in ("pandas", "polars"))
    return any(library and isinstance(value, library.DataFrame) for library in libraries)


def _cell(value: object) -> object:
    return str(value) if isinstance(value, datetime.date | datetime.time | datetime.timedelta) else value


def header_and_rows(frame: Any) -> tuple[list[Any], list[list[Any]]]:
    """A missing value is `None`. An index that does more than count the rows becomes the first columns."""
    if hasattr(frame, "iter_rows"):
        rows = frame.fill_nan(None).iter_rows()
    else:
        if any(frame.index.names) or frame.index.dtype.kind != "i":
            frame = frame.reset_index(allow_duplicates=True)
        rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return [_cell(name) for name in frame.columns], [[_cell(value) for value in row] for row in rows]


def records(frame: Any) -> list[dict[Any, Any]]:
    header, rows = header_and_rows(frame)
    if len(set(header)) < len(header):
        raise ValueError("two columns of this data frame have the same name: rename one")
    return [dict(zip(header, row, strict=True)) for row in rows]
