"""`<stem>.db.json`: what the databases said of each query, for builds to use offline."""

import json
import operator
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from mcpgen.backends.sql.descriptions import Description, Field
from mcpgen.findings import Finding, InputError
from mcpgen.model.document import Document
from mcpgen.model.spec import Backing

FORMAT = 1


@dataclass(frozen=True)
class Entry:
    query: str
    description: Description


@dataclass(frozen=True)
class PulledSource:
    dialect: str
    entries: dict[str, Entry] | None
    """By `place_of` their blocks. None for a kind of database that cannot be asked."""

    def find(self, backing: Backing) -> Description | None:
        """Renaming a tool, or laying its query out anew, needs no pull."""
        query = _words(backing.options["query"])
        own = (self.entries or {}).get(place_of(backing))
        entry = own if own and _words(own.query) == query else self._by_query.get(query)
        return entry.description if entry else None

    @cached_property
    def _by_query(self) -> dict[str, Entry]:
        return {_words(each.query): each for each in (self.entries or {}).values()}


@dataclass(frozen=True)
class Snapshot:
    sources: dict[str, PulledSource] = field(default_factory=dict)

    def text(self) -> str:
        """Sorted, with a line for each column and bind, so that a diff reads well."""
        sources = {
            name: {"dialect": source.dialect, "queries": _entries_as_data(source)}
            for name, source in sorted(self.sources.items())
        }
        return _laid_out({"mcpgen_snapshot": FORMAT, "sources": sources}, "") + "\n"


def place_of(backing: Backing) -> str:
    """Such as `tools.get_order`, or `tools.bill.steps.0`."""
    return ".".join(map(str, backing.at[:-1]))


def snapshot_name(spec_name: str) -> str:
    return f"{PurePosixPath(spec_name).stem}.db.json"


def read_snapshot(document: Document) -> Snapshot | None:
    """The one beside a spec, if there is one. Raises InputError if it is damaged."""
    name = snapshot_name(document.name)
    try:
        content = document.folder.read(name)
    except OSError:
        return None
    try:
        data = json.loads(content)
        if (version := operator.index(data["mcpgen_snapshot"])) <= FORMAT:
            return Snapshot({n: _source(each) for n, each in data["sources"].items()})
        message = (
            f"snapshot format {version} needs a newer mcpgen; this one reads {FORMAT}"
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        message = "this snapshot is damaged; run `mcpgen pull` to write it again"
    raise InputError([Finding("pull", "error", message, document.folder.label(name))])


def _words(query: str) -> str:
    # Not `split()`: to most databases a no-break space is part of a name.
    return re.sub(r"\s+", " ", query, flags=re.ASCII).strip(" ")


def _entries_as_data(source: PulledSource) -> dict[str, Any] | None:
    def as_data(each: Field) -> dict[str, Any]:
        data = {"name": each.name, "type": each.type}
        extras = {
            "not_null": not each.nullable,
            "values": each.values,
            "comment": each.comment,
        }
        return data | {key: value for key, value in extras.items() if value}

    if source.entries is None:
        return None
    data = {}
    for place, entry in sorted(source.entries.items()):
        binds, columns = entry.description.binds, entry.description.columns
        data[place] = {
            "query": [line.rstrip() for line in entry.query.strip().splitlines()],
            "binds": list(map(as_data, binds)),
            "columns": None if columns is None else list(map(as_data, columns)),
        }
    return data


def _laid_out(value: Any, indent: str) -> str:
    """JSON in which each member of a list has one line."""
    inner = f"{indent}  "
    if value and isinstance(value, dict):
        lines = [
            f"{_json(key)}: {_laid_out(each, inner)}" for key, each in value.items()
        ]
        return f"{{\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}}}"
    if value and isinstance(value, list):
        return f"[\n{inner}" + f",\n{inner}".join(map(_json, value)) + f"\n{indent}]"
    return _json(value)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _source(data: Any) -> PulledSource:
    def entry(each: Any) -> Entry:
        columns = (
            None if each["columns"] is None else tuple(map(_field, each["columns"]))
        )
        binds = tuple(map(_field, each["binds"]))
        return Entry("\n".join(each["query"]), Description(binds, columns))

    queries = data["queries"]
    entries = None if queries is None else {k: entry(v) for k, v in queries.items()}
    return PulledSource(_text(data["dialect"]), entries)


def _field(data: Any) -> Field:
    sql_type, comment = data["type"], data.get("comment")
    return Field(
        name=_text(data["name"]),
        type=None if sql_type is None else _text(sql_type),
        nullable=data.get("not_null") is not True,
        values=tuple(map(_text, data.get("values", ()))),
        comment=None if comment is None else _text(comment),
    )


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    value.encode()  # Raises ValueError for half a surrogate pair.
    return value
