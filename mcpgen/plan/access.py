"""Declarations of `auth` and `limits`, and the settings of a running server."""

from mcpgen.plan.code import Construct, Part, Setting
from mcpgen.spec.model import Spec


def plan_access(spec: Spec) -> dict[str, Part]:
    """By the keyword under which the runtime's `Server` takes it."""
    parts = {}
    if spec.auth:
        keys = [Construct("auth", "Key", (), key) for key in spec.auth.get("keys", ())]
        parts["auth"] = Part(Construct("auth", "Auth", (), {"keys": keys}))
    if spec.limits:
        parts["limits"] = Part(Construct("limits", "Limits", (), spec.limits))
    return parts


def server_settings(spec: Spec, *, can_ask: bool) -> list[Setting]:
    """What every server reads, and what `auth` adds."""
    return []
