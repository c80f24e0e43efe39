"""A CSV file with an escape character, as MySQL writes one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .csv_file import CsvFile


@dataclass(frozen=True, kw_only=True)
class EscapedCsvFile(CsvFile):
    escape: str

    def reader(self, lines: Iterator[str], delimiter: str, **options: Any) -> Any:
        r"""Python would drop the backslash of `C:\temp`. A lone `\N` is MySQL's NULL."""
        quote = (self.quote or '"').removeprefix("none")
        special = f"{self.escape}{quote}{delimiter}\r\n"
        mark, between = re.escape(self.escape), re.escape(delimiter)
        null = rf"((?<![^{between}]){mark}N(?![^{between}\r\n]))"
        escaped = re.compile(rf"(?s){null}|{mark}(.)")

        def kept(match: re.Match[str]) -> str:
            if match[1]:
                return ""
            return match[0] if match[2] in special else self.escape + match[0]

        mended = (escaped.sub(kept, line) for line in lines)
        return super().reader(mended, delimiter, escapechar=self.escape, **options)
