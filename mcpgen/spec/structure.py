"""Checks a document against the format, and removes what is wrong with it.

With the faulty parts gone the remaining checks can run, so that one run
reports every mistake.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

import jsonschema_rs

from mcpgen.findings import Finding
from mcpgen.model.document import Document, KeyPath
from mcpgen.model.wording import closest, either, shown, suggest, type_names
from mcpgen.spec.format import format_schema

if TYPE_CHECKING:
    from jsonschema import ValidationError

_SECTIONS = ("sources", "schemas", "tools", "resources", "prompts", "apps")
_STAND_INS = {"mcpgen": 1, "name": "unnamed"}
# The names that MCP and model APIs use for our keys, to suggest the right one.
_OTHER_NAMES = {
    **dict.fromkeys(["inputSchema", "input_schema", "parameters"], "input"),
    **dict.fromkeys(["outputSchema", "output_schema"], "output"),
    **dict.fromkeys(["uriTemplate", "uri_template"], "uri"),
    "statement": "query",
}


@cache
def _validator() -> jsonschema_rs.Draft202012Validator:
    return jsonschema_rs.Draft202012Validator(format_schema(), offline=True)


def check_structure(document: Document) -> tuple[list[Finding], set[KeyPath]]:
    """Returns the findings, and the paths that were removed from `document.data`."""
    _read_as_meant(document)
    findings: list[Finding] = []
    removed: set[KeyPath] = set()
    while not _validator().is_valid(document.data):
        faults = list(_faults(document))
        # Only the first round is reported: later faults come from removing its faulty parts.
        findings = findings or [finding for finding, _ in faults]
        paths = {path for _, path in faults}
        if paths <= removed:
            findings = findings or _unexplained(document)
            document.data = {}
        for path in sorted(paths, key=_deepest_and_last_first):
            _remove(document.data, path)
        removed |= paths
        document.data = _STAND_INS | document.data
    return findings, removed


def _read_as_meant(document: Document) -> None:
    """Takes `version: 1.10` as text, and a section with no entries as empty."""
    data = document.data
    if type(data.get("version")) in (int, float):
        data["version"] = document.written(("version",))
    for section in _SECTIONS:
        if section in data and data[section] is None:
            data[section] = {}


def _unexplained(document: Document) -> list[Finding]:
    """Findings for faults that only the fast validator sees, such as a name ending in \\n."""
    return [
        document.finding(tuple(error.instance_path), error.message)
        for error in _validator().iter_errors(document.data)
    ]


def _deepest_and_last_first(path: KeyPath) -> tuple[int, int]:
    return -len(path), -path[-1] if isinstance(path[-1], int) else 0


def _remove(data: Any, path: KeyPath) -> None:
    for step in path[:-1]:
        data = data[step]
    if isinstance(path[-1], int) or path[-1] in data:
        del data[path[-1]]


def _faults(document: Document) -> Iterator[tuple[Finding, KeyPath]]:
    # Slow to import, and needed only for a spec that is known to be wrong.
    from jsonschema import Draft202012Validator

    for error in Draft202012Validator(format_schema()).iter_errors(document.data):
        path: KeyPath = tuple(error.absolute_path)
        schema: Any = error.schema
        if error.validator == "additionalProperties":
            for key in _unknown_keys(error.instance, schema):
                message = unknown_key(key, error.instance, schema["properties"])
                yield document.finding((*path, key), message, on_key=True), (*path, key)
        elif error.validator == "not" and (typo := _misspelt(error.instance, schema)):
            message = unknown_key(typo, error.instance, schema["properties"])
            yield document.finding((*path, typo), message, on_key=True), path
        elif error.validator == "required":
            yield from _missing_keys(document, path, error)
        elif "propertyNames" in error.absolute_schema_path:
            at = (*path, str(error.instance))
            message = f"{shown(error.instance)} cannot be a name; {_expected(schema)}"
            yield document.finding(at, message, on_key=True), at
        else:
            yield document.finding(path, explain(error, path)), path


def _unknown_keys(instance: Any, schema: Any) -> list[str]:
    patterns = schema.get("patternProperties", ())
    return [
        key
        for key in instance
        if key not in schema.get("properties", instance)
        and not any(re.search(pattern, key) for pattern in patterns)
    ]


def _misspelt(instance: Any, schema: Any) -> str | None:
    keys = _unknown_keys(instance, schema) if isinstance(instance, dict) else ()
    return next((key for key in keys if closest(key, schema["properties"])), None)


def unknown_key(key: str, mapping: Any, known: Any) -> str:
    if _OTHER_NAMES.get(key) in known:
        return f"unknown key `{key}`; did you mean `{_OTHER_NAMES[key]}`?"
    if mapping[key] is None and not closest(key, known):
        return f"unknown key `{key}` has no value; inside {{ }}, quote text that holds a comma"
    return f"unknown key `{key}`{suggest(key, known)}"


def _missing_keys(
    document: Document, path: KeyPath, error: "ValidationError"
) -> Iterator[tuple[Finding, KeyPath]]:
    schema: Any = error.schema
    given: Any = error.instance
    for key in schema["required"]:
        if key in given:
            continue
        described = schema.get("properties", {}).get(key, {})
        misspelt = closest(key, _unknown_keys(error.instance, schema))
        if misspelt and closest(misspelt, schema["properties"]) == key:
            # Worded like the finding for the unknown key, so that the two merge into one.
            message = unknown_key(misspelt, error.instance, schema["properties"])
            finding = document.finding((*path, misspelt), message, on_key=True)
        elif "const" in described:
            finding = document.finding(path, f"add `{key}: {described['const']}`")
        else:
            about = (
                f" ({described['description']})" if "description" in described else ""
            )
            finding = document.finding(path, f"`{key}` is missing{about}")
        yield finding, path or (key,)


def _expected(schema: Any) -> str:
    if "x-expected" in schema:
        return f"write {schema['x-expected']}"
    return f"it must match {schema.get('pattern')}"


def _as_entry(text: str, list_schema: Any) -> str:
    keys = list_schema.get("items", {}).get("properties", ())
    return "{text: ...}" if "text" in keys else "{...}" if keys else text


def explain(error: "ValidationError", path: KeyPath) -> str:
    """One sentence on a value that its schema refuses."""
    key = next((step for step in reversed(path) if isinstance(step, str)), "this")
    subject = f"an entry of `{key}`" if isinstance(path[-1], int) else f"`{key}`"
    value: Any = error.instance
    rule: Any = error.validator_value
    match error.validator:
        case "type":
            hint = ""
            if "string" in rule and value is not None and not isinstance(value, list):
                hint = "; put it in quotes"
            elif "array" in rule and isinstance(value, str):
                hint = f"; write [{_as_entry(value, error.schema)}]"
            elif rule == "object" and isinstance(value, list):
                hint = "; write each entry as `name: ...`, without a dash"
            return f"{subject} must be {type_names(rule)}, not {shown(value)}{hint}"
        case "enum":
            options = [str(option) for option in rule]
            return f"{subject} cannot be {shown(value)}{suggest(str(value), options)}"
        case "const" if path == ("mcpgen",) and type(value) is int and value > rule:
            return (
                f"format {value} needs a newer mcpgen; this one reads `mcpgen: {rule}`"
            )
        case "const":
            return f"{subject} must be {either([rule])}, not {shown(value)}"
        case "pattern":
            return f"{subject} cannot be {shown(value)}; {_expected(error.schema)}"
        case "not" if isinstance(error.schema, dict) and "x-expected" in error.schema:
            return f"{subject} is incomplete or mixed up; {_expected(error.schema)}"
        case "minLength" | "minItems" | "minProperties" if rule == 1:
            return f"{subject} is empty; fill it in or remove it"
        case "uniqueItems":
            return f"{subject} lists a value twice; keep one"
    return f"{subject}: {error.message[:200]}"
