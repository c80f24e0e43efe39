"""The files that `mcpgen init` writes."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from mcpgen.devloop.init.names import table_name
from mcpgen.emit.data import json_text
from mcpgen.emit.templates import render
from mcpgen.findings import Finding
from mcpgen.hosts import SAFE_NAME_LENGTH
from mcpgen.importers.report import Report
from mcpgen.importers.table_drafts import excuse
from mcpgen.importers.yaml_writer import spec_text
from mcpgen.lint.rules import NEWEST_RULESET
from mcpgen.lint.run import lint_spec
from mcpgen.model.document import Document
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Spec
from mcpgen.spec.format import editor_schema
from mcpgen.spec.reader import read_spec

SCHEMA_FILE = "mcpgen.schema.json"

LONGEST_NAME = SAFE_NAME_LENGTH - len("list_products")


@dataclass(frozen=True)
class Starter:
    files: dict[Path, str]
    spec: Spec
    notes: list[Finding] = field(default_factory=list)
    report: Report | None = None
    """That of the import, if the spec is drafted from a database."""


def sample_starter(name: str, path: Path) -> Starter:
    data = path.with_name(f"{name}-products.csv")
    text = render(
        "init/sample.yaml",
        schema_file=SCHEMA_FILE,
        start=spec_text(
            {"mcpgen": 1, "name": name, "lint": {"ruleset": NEWEST_RULESET}}
        ),
        table=spec_text({"products": data.name}),
    )
    return Starter({path: text, data: render("init/sample.csv")}, _read(text, path))


def starter_from(
    name: str, path: Path, data: Path, header_line: int | None, sheet: str | None = None
) -> Starter:
    """Raises InputError if the data cannot be read."""
    from mcpgen.devloop.init.data_table import read_table
    from mcpgen.devloop.init.table_tools import SOURCE, draft_tools

    table = read_table(data, table_name(data, name), header_line, sheet)
    # Without resolving the file itself, which may be a link that is meant to be kept.
    place = os.path.relpath(data.parent.resolve() / data.name, path.parent.resolve())
    written = Path(place).as_posix().replace("${", "$${")
    entry = {"path": written, **table.options} if table.options else written
    draft: JsonObject = {
        "mcpgen": 1,
        "name": name,
        "description": f"Looks up and lists {table.name.replace('_', ' ')}.",
        "instructions": "A field is left out where the file has no value for it.",
        "lint": {"ruleset": NEWEST_RULESET},
        "sources": {SOURCE: {"files": {table.name: entry}}},
        "tools": draft_tools(table),
    }
    excused = excuse(draft, lint_spec(_read(_text(draft), path)))
    text = _text(draft)
    spec = _read(text, path)
    notes = [
        spec.document.finding(
            ("tools", str(each.tool), "lint"),
            f"{each.message}; then remove this `lint` entry",
            rule=each.rule,
            severity="info",
        )
        for each in excused
    ]
    errors = [each for each in lint_spec(spec) if each.severity == "error"]
    quiet = [replace(each, source_line="") for each in notes]
    return Starter({path: text}, spec, [*table.notes, *quiet, *errors])


def starter_from_database(name: str, path: Path, url: str) -> Starter:
    """Raises InputError if the database cannot be asked."""
    from mcpgen.importers.database.run import import_database

    imported = import_database(url, name, path)
    text = render("init/drafted.yaml", schema_file=SCHEMA_FILE, text=imported.text)
    return Starter(
        {path: text, **imported.files}, imported.spec, report=imported.report
    )


def write_starter(starter: Starter, folder: Path) -> list[Path]:
    """Never replaces a file. A schema that is there already is kept."""
    files = dict(starter.files)
    if not os.path.lexists(folder / SCHEMA_FILE):
        files[folder / SCHEMA_FILE] = json_text(editor_schema())
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        with path.open("xb") as stream:
            stream.write(text.encode())
    return list(files)


def _text(draft: JsonObject) -> str:
    return render("init/drafted.yaml", schema_file=SCHEMA_FILE, text=spec_text(draft))


def _read(text: str, path: Path) -> Spec:
    return read_spec(Document(text, str(path)), path.parent, check_data=False)[0]
