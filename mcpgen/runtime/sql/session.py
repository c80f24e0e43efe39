"""A source's `session`: settings that tell PostgreSQL who is calling."""

from collections.abc import Mapping

from ..call import Call
from ..claims import claim_of
from ..errors import ToolError
from ..placeholder_names import CALLER
from ..placeholders import as_text
from ..settings import expand

_ROLES = ("role", "session_authorization")


class Session:
    def __init__(self, settings: Mapping[str, object]) -> None:
        # Text and the names of claims, in turn.
        self._written = {n: CALLER.split(as_text(text)) for n, text in settings.items()}
        self._pieces = self._written

    def open(self) -> None:
        """Fills in variables. Raises StartupError."""
        self._pieces = {
            name: [each if n % 2 else expand(each) for n, each in enumerate(pieces)]
            for name, pieces in self._written.items()
        }

    def settings_for(self, call: Call | None) -> dict[str, str]:
        """Raises ToolError for a caller who lacks a claim, so that no query runs."""
        settings = {}
        for name, pieces in self._pieces.items():
            filled = (
                _claim(call, each) if n % 2 else each for n, each in enumerate(pieces)
            )
            value = settings[name] = "".join(filled)
            # To PostgreSQL, the role `none` is the one that the server signed in with.
            if pieces[1:] and name.lower() in _ROLES and value == "none":
                raise _lacking(pieces[1])
        return settings


def _claim(call: Call | None, name: str) -> str:
    value = claim_of(call.principal if call else None, name)
    # The driver would cut text short at a NUL.
    if value is None or "\0" in as_text(value):
        raise _lacking(name)
    return as_text(value)


def _lacking(name: str) -> ToolError:
    return ToolError(
        f"The caller's credentials carry no valid `{name}` claim, which the database "
        "needs. Other arguments will not help."
    )
