"""`query_file`: a query that is kept in a file of its own."""

from collections.abc import Iterator
from pathlib import PureWindowsPath

from mcpgen.backends.checks import why_unreadable
from mcpgen.findings import Finding, InputError
from mcpgen.model.document import Document, KeyPath
from mcpgen.model.schemas import JsonObject


def read_query_files(
    document: Document, removed: set[KeyPath]
) -> tuple[list[Finding], set[KeyPath]]:
    """Puts each file's text under `query`. Returns the faults, and their blocks.

    `removed` are the keys that have been reported and taken out of the document.
    """
    findings: list[Finding] = []
    faulty: set[KeyPath] = set()
    for at, block in _blocks(document.data):
        if (name := block.pop("query_file", None)) is None:
            if "query" not in block:
                block["query"] = ""
                faulty.add(at)
                if not any(path[:-1] == at for path in removed):
                    message = (
                        "`query` is missing; write the SQL, or name a `query_file`"
                    )
                    findings.append(document.finding(at, message))
            continue
        key = (*at, "query_file")
        try:
            if "query" in block:
                message = "write `query` or `query_file`; keep one"
                raise InputError([document.finding(key, message, on_key=True)])
            if PureWindowsPath(name).anchor:
                message = f"write `{name}` relative to the spec"
                raise InputError([document.finding(key, message)])
            block["query"] = document.read_text((*at, "query"), name)
            continue
        except OSError as error:
            findings.append(document.finding(key, why_unreadable(name, error)))
        except InputError as error:
            findings += error.findings
        block.setdefault("query", "")
        faulty.add(at)
    return findings, faulty


def _blocks(data: JsonObject) -> Iterator[tuple[KeyPath, JsonObject]]:
    for section in ("tools", "resources", "prompts"):
        for name, entry in data.get(section, {}).items():
            holders: dict[KeyPath, JsonObject] = {(): entry}
            holders |= {("steps", n): s for n, s in enumerate(entry.get("steps", ()))}
            holders |= {
                ("arguments", n): a for n, a in entry.get("arguments", {}).items()
            }
            for path, holder in holders.items():
                for key in ("sql", "complete"):
                    if isinstance(holder.get(key), dict):
                        yield (section, name, *path, key), holder[key]
