"""The headers, query parameters and cookies that a source adds to every request."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..call import Principal
from ..claims import claim_of
from ..errors import ToolError
from ..placeholder_names import CALLER
from ..placeholders import as_text
from ..settings import VARIABLE
from .encoding import Encode, Pairs
from .secrets import Secrets

_CREDENTIAL_HEADERS = ("authorization", "cookie")


@dataclass(frozen=True)
class Constant:
    name: str
    pieces: list[str]
    """Encoded text and the names of claims, in turn. It starts and ends with text."""
    is_credential: bool

    @property
    def names_caller(self) -> bool:
        return len(self.pieces) > 1

    def value(self, caller: Principal | None, encode: Encode) -> str:
        return "".join(
            encode(_claim_text(caller, piece)) if index % 2 else piece
            for index, piece in enumerate(self.pieces)
        )


def read_constants(
    templates: Mapping[str, object], secrets: Secrets, encode: Encode = str
) -> list[Constant]:
    """Reads their variables. One whose variables are all empty is left out."""
    constants = []
    for name, written in templates.items():
        text = as_text(written)
        pieces = CALLER.split(text)
        pieces[::2] = [encode(secrets.read(piece)) for piece in pieces[::2]]
        # A variable with a default in the spec is a setting, such as an API version.
        is_credential = name.lower() in _CREDENTIAL_HEADERS or any(
            match["name"] and not match["default"] for match in VARIABLE.finditer(text)
        )
        if any(pieces) or not text:
            constants.append(Constant(encode(name), pieces, is_credential))
    return constants


def beside(
    own: Pairs, constants: list[Constant], caller: Principal | None, encode: Encode
) -> Pairs:
    """A request's own values replace the source's, but never one that names the caller."""
    fixed = {each.name.lower() for each in constants if each.names_caller}
    kept = [pair for pair in own if pair[0].lower() not in fixed]
    names = {name for name, _ in kept}
    return kept + [
        (c.name, c.value(caller, encode)) for c in constants if c.name not in names
    ]


def _claim_text(caller: Principal | None, name: str) -> str:
    value = claim_of(caller, name)
    items = value if isinstance(value, list) else [value]
    texts = [as_text(item) for item in items if isinstance(item, str | int | float)]
    # HTTP drops the spaces around a header's value, which could name someone else.
    is_exact = all(
        text and text == text.strip() and text.isprintable() for text in texts
    )
    splits = isinstance(value, list) and any("," in text for text in texts)
    if not texts or len(texts) < len(items) or not is_exact or splits:
        raise ToolError(
            f"The caller's credentials carry no valid `{name}` claim, which this "
            "request needs. Nothing was sent, and other arguments will not help."
        )
    return ",".join(texts)
