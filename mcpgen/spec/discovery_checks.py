"""Checks of `discovery` and `search_model`."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath

from mcpgen.backends.checks import check_file
from mcpgen.findings import Finding
from mcpgen.model.spec import Spec
from mcpgen.runtime.discovery.listing import NAMES


def model_folder(spec: Spec) -> Path | None:
    """The folder to bundle, where `search_model` is a path relative to the spec."""
    name = spec.search_model
    if not name or PurePosixPath(name).root or PureWindowsPath(name).anchor:
        return None
    # A name on Hugging Face is `owner/model`, and starts with no dot.
    can_be_name = not name.startswith(".") and name.count("/") == 1
    folder = spec.folder / name
    return folder if folder.is_dir() or not can_be_name else None


def model_files() -> tuple[str, ...]:
    """The files of a search model, by their paths in its folder."""
    # It imports the ranking, which most builds have no use for.
    from mcpgen.runtime.discovery.model import MODEL_FILES

    return MODEL_FILES


def check_discovery(spec: Spec, *, check_data: bool) -> Iterator[Finding]:
    """That search takes no tool's name, hides no app, and can bundle its model."""
    finding = spec.document.finding
    if spec.discovery or spec.search_model:
        for tool in spec.tools:
            if tool.name in NAMES:
                message = (
                    f"`{tool.name}` is one of the tools that search adds; rename it"
                )
                yield finding(tool.at, message, on_key=True)
    if spec.discovery == "search":
        of_apps = {name for app in spec.apps for name in (app.opened_by, *app.tools)}
        for tool in spec.tools:
            if not tool.pinned and (tool.name in of_apps or tool.audience == "app"):
                message = f"a host uses `{tool.name}` with an app only if it is listed; add `pinned: true`"
                yield finding(tool.at, message, on_key=True, severity="warning")
    if check_data and model_folder(spec):
        for name in model_files():
            path = PurePosixPath(spec.search_model or "", name)
            yield from check_file(spec, ("search_model",), str(path))
