"""A server as one `.mcpb` file: a zip archive of what it needs, and nothing else."""

import ast
import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from mcpgen.emit.project import emit_project
from mcpgen.findings import Finding, InputError
from mcpgen.model.spec import Spec
from mcpgen.output.formatting import format_python, needs_formatting
from mcpgen.output.handlers import defined_names, parse
from mcpgen.plan.project import Plan, make_plan


@dataclass(frozen=True)
class Bundle:
    files: dict[str, bytes]
    left_out: list[Path]
    """The user's own files beside handlers.py that nothing was seen to need."""

    def archive(self) -> bytes:
        """The same files always give the same bytes."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for path, content in sorted(self.files.items()):
                entry = zipfile.ZipInfo(path)
                entry.create_system, entry.external_attr = 3, 0o100644 << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()


def make_bundle(spec: Spec, out: Path) -> Bundle:
    """Compiled afresh, so a stale build or a database that was written to stays out."""
    plan = make_plan(replace(spec, outputs=("mcpb",)))
    files = emit_project(plan, Path.read_bytes)
    del files[".gitattributes"]
    code = {
        path: content.decode()
        for path, content in files.items()
        if needs_formatting(path, "ruff")
    }
    files |= {path: text.encode() for path, text in format_python(code, "ruff").items()}
    if not plan.server.handlers:
        return Bundle(files, [])

    root = out / spec.name
    _check_handlers(plan, root / plan.package / "handlers.py")
    own = {
        name: path
        for path in sorted((root / plan.package).rglob("*"))
        if (name := path.relative_to(root).as_posix()) not in files
        and path.is_file()
        and not _is_private(name)
    }
    wanted = {f"{plan.package}/handlers.py", *_listed(plan, root, own)}
    pending = sorted(wanted)
    for name in pending:
        found = {each for each in _imported(name, own[name]) if each in own} - wanted
        wanted |= found
        pending += found
    files |= {name: own[name].read_bytes() for name in wanted}
    return Bundle(files, [path for name, path in own.items() if name not in wanted])


def _check_handlers(plan: Plan, path: Path) -> None:
    defined = defined_names(parse(path.read_bytes(), path)) if path.is_file() else ()
    lacking = [
        h.identifier for h in plan.server.handlers if h.identifier not in defined
    ]
    if lacking and "*" not in defined:
        message = (
            f"the bundle needs `{lacking[0]}` from this file; run `mcpgen build "
            f"{plan.spec.document.file}` and fill it in, or give the build's --out"
        )
        raise InputError([Finding("output", "error", message, str(path))])


def _is_private(name: str) -> bool:
    """Settings, caches and an older build's runtime, which no pattern can let in."""
    return name.endswith(".env") or any(
        part.startswith(".") or part in ("__pycache__", "_runtime")
        for part in name.split("/")
    )


def _listed(plan: Plan, root: Path, own: dict[str, Path]) -> Iterator[str]:
    """The files that `package.files` names. A folder stands for all that it holds."""
    folder = root / plan.package
    for index, pattern in enumerate(plan.spec.package.get("files", ())):
        matches = set(folder.glob(pattern))
        names = [n for n, path in own.items() if matches & {path, *path.parents}]
        if not names:
            message = f"no file of yours in {folder} fits `{pattern}`"
            at = ("package", "files", index)
            raise InputError([plan.spec.document.finding(at, message)])
        yield from names


def _imported(name: str, path: Path) -> Iterator[str]:
    """Each file that a module's imports may mean, whether or not it exists."""
    if path.suffix != ".py":
        return
    for node in ast.walk(parse(path.read_bytes(), path)):
        if isinstance(node, ast.Import):
            modules = [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            above = PurePosixPath(name).parts[: -node.level] if node.level else ()
            within = [*above, *(node.module.split(".") if node.module else ())]
            modules = [[*within, alias.name] for alias in node.names]
        else:
            continue
        for parts in modules:
            for length in range(1, len(parts) + 1):
                stem = "/".join(parts[:length])
                yield from (f"{stem}.py", f"{stem}/__init__.py")
