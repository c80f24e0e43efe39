"""From a document to the text of a spec that is known to load."""

import json
from collections import Counter
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path
from typing import Any

from mcpgen.findings import Finding, InputError
from mcpgen.importers import values
from mcpgen.importers.arguments import drop_arguments, json_size
from mcpgen.importers.mcp_server import draft_from_server
from mcpgen.importers.openapi.prose import with_route
from mcpgen.importers.openapi.tools import draft_from_openapi, is_openapi
from mcpgen.importers.options import Options
from mcpgen.importers.origins import Origin
from mcpgen.importers.repairs import keep_reachable, repair
from mcpgen.importers.report import Draft, Report
from mcpgen.importers.yaml_writer import SECTIONS, spec_text
from mcpgen.lint.rules import NEWEST_RULESET, SAYS_LITTLE, SAYS_NOTHING, all_rules
from mcpgen.lint.run import lint_spec
from mcpgen.model import schemas
from mcpgen.model.document import Document
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Spec
from mcpgen.plan.listing import listing
from mcpgen.spec.reader import read_spec
from mcpgen.toollist import is_tool_list, sound_tools_in

_EVERYTHING = Options()
_TERSE_WORDS = 4


@dataclass(frozen=True)
class Imported:
    text: str
    spec: Spec
    report: Report
    _: KW_ONLY
    data: JsonObject = field(default_factory=dict)
    """What `text` holds."""
    options: Options = _EVERYTHING
    """With what the import decided, for an update to do the same."""

    @property
    def list_bytes(self) -> int:
        """The size of the answer to `tools/list`, as compact JSON."""
        return json_size({"tools": listing(self.spec)["tools"]})


def import_document(
    origin: Origin, name: str, options: Options = _EVERYTHING
) -> Imported:
    """Raises InputError if nothing can be imported, or an option matches nothing."""
    draft = checked_draft(origin, name, options)
    text = spec_text(draft.data)
    spec, _ = read_spec(Document(text, origin.document.file), Path(), check_data=False)
    options = replace(options, brief_outputs=draft.brief_outputs)
    return Imported(text, spec, draft.report, data=draft.data, options=options)


def checked_draft(
    origin: Origin,
    name: str,
    options: Options,
    *,
    earlier: JsonObject | None = None,
    may_miss: bool = False,
) -> Draft:
    """A spec as data that is known to load.

    `earlier` is what the last import gave. With `may_miss`, an option may match nothing.
    """
    document = origin.document
    values.data_of(document)
    if is_openapi(document):
        tools = (earlier or {}).get("tools", {})
        paged = {n for n, tool in tools.items() if "paging" in tool.get("http", ())}
        draft = draft_from_openapi(name, origin, options, paged)
    else:
        draft = _draft_from_list(name, document, options)
    report = draft.report
    if not report.unmatched or may_miss:
        drop_arguments(draft.data.get("tools", {}), options.drop, report)
    if report.unmatched and not may_miss:
        raise InputError(
            document.finding((), e, rule="import") for e in report.unmatched
        )
    for message in report.unmatched:
        report.note(message)
    for problem in document.problems:
        if "given twice" in problem.message:
            report.note(problem.message.replace("keep one", "the first is used"))
    settings = values.given(
        discovery=options.discovery, lint={"ruleset": NEWEST_RULESET}
    )
    sections = {k: draft.data.pop(k) for k in SECTIONS if k in draft.data}
    draft.data |= settings | sections
    repair(draft.data, report)
    _settle_lint(draft, _loaded(draft, document), document)
    return draft


def _draft_from_list(name: str, document: Document, options: Options) -> Draft:
    data = values.mapping(document.data)
    list_keys = {"tools", "jsonrpc", "result"}
    has_list = isinstance(document.data, list) or data.keys() & list_keys
    problem = None
    if "mcpgen" in data:
        problem = "this is a spec already"
    elif not (has_list and is_tool_list(document)):
        problem = "expected an OpenAPI document, which has `openapi` or `swagger` at its top, or an answer to `tools/list`"
    elif options.tags or options.paths or options.operations or options.auth:
        problem = "--tag, --path, --operation and --auth are for OpenAPI documents, and this is a list of tools"
    if problem:
        raise InputError([document.finding((), problem, rule="import")])
    tools, faults = sound_tools_in(document)
    listed = values.mapping(data.get("result", data))
    draft = draft_from_server(name, tools, listed)
    draft.report.skipped += [f"line {each.line}: {each.message}" for each in faults]
    if listed.get("nextCursor"):
        draft.report.note(
            "this is one page of a longer list; import the running server"
        )
    if not options.output_schemas:
        for tool in draft.data.get("tools", {}).values():
            tool.pop("output", None)
    return draft


def _loaded(draft: Draft, source: Document) -> Spec:
    """Skips the tools that the spec reader refuses, so that they cost no others."""
    data, report = draft.data, draft.report
    while any(data.get(section) for section in ("tools", "resources", "prompts")):
        try:
            document = Document(json.dumps(data), source.file)
            return read_spec(document, Path(), check_data=False)[0]
        except InputError as error:
            errors = [each for each in error.findings if each.severity == "error"]
        if stray := next((each for each in errors if each.tool is None), None):
            message = f"this cannot be written as a spec: {stray.message}"
            raise InputError([source.finding((), message, rule="import")])
        for name, message in {str(each.tool): each.message for each in errors}.items():
            report.subject = draft.operations.get(name, f"tool {name}")
            if "x-mcp-header" in message and _without_headers(data["tools"][name]):
                report.note(f"{message}, so it was removed")
            else:
                report.skip(message)
                del data["tools"][name]
        report.subject = ""
        keep_reachable(data)
    messages = [f"skipped {line}" for line in report.skipped[:20]]
    messages.append("there is nothing to import")
    raise InputError(source.finding((), each, rule="import") for each in messages)


def _without_headers(tool: dict[str, Any]) -> bool:
    marked = [node for _, node in schemas.walk(tool["input"]) if "x-mcp-header" in node]
    for node in marked:
        del node["x-mcp-header"]
    return bool(marked)


def _settle_lint(draft: Draft, spec: Spec, source: Document) -> None:
    """Lowers the lint errors in the source's text, so that they show but stop no build."""
    failing = {rule.id for rule in all_rules().values() if rule.severity == "error"}
    findings = _lint(spec, failing.union(SAYS_LITTLE))
    reworded = _add_routes(draft, findings)
    errors = [each for each in findings if each.severity == "error"]
    if outdated := {each.rule for each in errors if each.tool in reworded}:
        errors = [each for each in errors if each.rule not in outdated]
        again = _lint(_loaded(draft, source), outdated)
        errors += [each for each in again if each.severity == "error"]
    by_rule: dict[str, list[str]] = {}
    for error in errors:
        by_rule.setdefault(error.rule, []).append(error.message)
    for rule, messages in by_rule.items():
        more = f" (and {len(messages) - 1} more)" if messages[1:] else ""
        draft.report.note(
            f"the spec lowers the lint error `{rule}` to a warning: {messages[0]}{more}"
        )
    if by_rule:
        draft.data["lint"]["rules"] = dict.fromkeys(sorted(by_rule), "warning")


def _add_routes(draft: Draft, findings: list[Finding]) -> set[str]:
    """Adds a sentence to the descriptions that say too little, and names their tools.

    Only a text that lint refuses anyway gets one, so that none is made to fail.
    """
    texts = {
        name: draft.data["tools"][name]["description"]
        for name in draft.operations
        if name in draft.data["tools"]
    }
    uses = Counter(texts.values())
    empty = {each.tool for each in findings if each.rule in SAYS_NOTHING}
    weak = {each.tool for each in findings if each.rule in SAYS_LITTLE}
    chosen = {
        name
        for name, text in texts.items()
        if name in empty
        or (len(text.split()) < _TERSE_WORDS and (name in weak or uses[text] > 1))
    }
    for name in chosen:
        described = with_route(texts[name], draft.operations[name])
        draft.data["tools"][name]["description"] = described
    return chosen


def _lint(spec: Spec, rules: set[str]) -> list[Finding]:
    """By those rules alone, since all of them take longer than the rest of an import."""
    others = dict.fromkeys(all_rules().keys() - rules, "off")
    return lint_spec(replace(spec, lint=spec.lint | {"rules": others}))
