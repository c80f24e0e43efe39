"""What an import made, and what it could not carry over."""

from dataclasses import dataclass, field

from mcpgen.spec.schemas import JsonObject


class UnusableError(Exception):
    """One operation or tool cannot be imported, for this reason."""


@dataclass
class Report:
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    """What each environment variable that the spec reads is for."""
    subject: str = ""
    """The operation or tool that is being converted."""

    def skip(self, reason: object) -> None:
        self.skipped.append(f"{self.subject}: {reason}")

    def note(self, message: str) -> None:
        line = f"{self.subject}: {message}" if self.subject else message
        if line not in self.notes[-50:]:
            self.notes.append(line)


@dataclass
class Draft:
    """A spec as data, before it has been checked."""

    data: JsonObject
    report: Report
    origins: dict[str, str] = field(default_factory=dict)
    """The operation behind each tool, such as `GET /pets`."""
