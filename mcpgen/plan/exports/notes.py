"""What an export had to change about one tool."""

from collections.abc import Iterable

_MOST_PLACES = 12


class Notes:
    def __init__(self) -> None:
        self._places: dict[str, dict[str, None]] = {}

    def add(self, sentence: str, path: str = "") -> None:
        """`path` is such as `rows[].id`, and empty for the arguments as a whole."""
        self._places.setdefault(sentence, {})[path] = None

    def dropped(self, keywords: Iterable[str], path: str) -> None:
        for keyword in keywords:
            self.add(
                f"`{keyword}` cannot be stated, so only the server checks it.", path
            )

    def extend(self, others: "Notes") -> None:
        for sentence, places in others._places.items():
            self._places.setdefault(sentence, {}).update(places)

    def lines(self) -> list[str]:
        lines = []
        for sentence, places in self._places.items():
            names = [path or "(the top level)" for path in places]
            more = ", …" if names[_MOST_PLACES:] else ""
            where = f"{', '.join(names[:_MOST_PLACES])}{more}: " if any(places) else ""
            lines.append(where + sentence)
        return lines


def below(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name
