"""Breaks long lines of comments."""


def wrapped(line: str, width: int) -> list[str]:
    """Breaks at spaces, and keeps a longer word whole. `line` must not end in a space.

    `textwrap.wrap` would take most of the time of a large build.
    """
    lines, start = [], 0
    words_from = len(line) - len(line.lstrip())
    while len(line) - start > width:
        cut = line.rfind(" ", words_from, start + width + 1)
        if cut < 0 and (cut := line.find(" ", words_from)) < 0:
            break
        lines.append(line[start:cut].rstrip())
        while line[cut] == " ":
            cut += 1
        start = words_from = cut
    return [*lines, line[start:]]
