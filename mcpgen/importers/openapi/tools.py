"""Drafts a spec with one tool for each chosen operation."""

import re
from collections import Counter
from collections.abc import Container

from mcpgen.findings import InputError
from mcpgen.hosts import SAFE_NAME_LENGTH, SAFE_TOOL_COUNT
from mcpgen.importers import names, values
from mcpgen.importers.arguments import remove_argument
from mcpgen.importers.openapi import patches
from mcpgen.importers.openapi.arguments import Arguments
from mcpgen.importers.openapi.bodies import Body, media_types_to_send
from mcpgen.importers.openapi.filters import chosen_operations
from mcpgen.importers.openapi.inputs import InputSchemas
from mcpgen.importers.openapi.list_replies import expression
from mcpgen.importers.openapi.operations import (
    Operation,
    Signature,
    bare,
    json_media_type,
    operations_in,
    signature_of,
    successful_replies,
)
from mcpgen.importers.openapi.outputs import OutputSchemas
from mcpgen.importers.openapi.paging import Paging, PagingFinder
from mcpgen.importers.openapi.parameters import add_parameters
from mcpgen.importers.openapi.prose import cut, prose, with_route, with_sentence
from mcpgen.importers.openapi.sources import Needs, Sources
from mcpgen.importers.options import Options
from mcpgen.importers.origins import Origin
from mcpgen.importers.references import References
from mcpgen.importers.report import Draft, Report, UnusableError
from mcpgen.model.document import Document
from mcpgen.model.schemas import JsonObject
from mcpgen.runtime.placeholder_names import lone_name

_SHORTEST_NAME_LIMIT = 24
_READS = {"readOnlyHint": True}
_OVERWRITES = {"readOnlyHint": False, "destructiveHint": True}
# A POST may well cancel or send something, so it keeps MCP's cautious default.
_ANNOTATIONS = {
    "POST": {"readOnlyHint": False},
    "PATCH": _OVERWRITES,
    "PUT": _OVERWRITES | {"idempotentHint": True},
    "DELETE": _OVERWRITES | {"idempotentHint": True},
}


def is_openapi(document: Document) -> bool:
    return bool(values.mapping(document.data).keys() & {"openapi", "swagger"})


def draft_from_openapi(
    name: str, origin: Origin, options: Options, paged: Container[str]
) -> Draft:
    """`paged` names the tools that an earlier import gave `paging`."""
    _check_version(origin.document)
    references = References(origin.document.data, origin.neighbours)
    drafter = _Drafter(name, references, origin.address, options, paged)
    tools = drafter.tools()
    info = values.mapping(references.value(references.root.get("info")))
    about = prose(references.value(info.get("summary", info.get("description"))))
    data = {"mcpgen": 1, "name": name} | values.given(
        title=prose(info.get("title")),
        description=about.partition("\n\n")[0],
        sources=drafter.sources.written(),
    )
    data |= {"schemas": drafter.named, "tools": tools}
    return Draft(data, drafter.report, drafter.routes, drafter.is_brief)


class _Drafter:
    def __init__(
        self,
        name: str,
        references: References,
        address: str | None,
        options: Options,
        paged: Container[str],
    ) -> None:
        self.report, self.named = Report(), JsonObject()
        self.routes: dict[str, str] = {}
        self._references, self._options, self._paged = references, options, paged
        self._longest_name = max(SAFE_NAME_LENGTH - len(name), _SHORTEST_NAME_LIMIT)
        operations = list(operations_in(references, self.report))
        # Named before they are filtered, so that a name is the same in every import.
        self._all = _by_tool_name(operations, self._longest_name)
        self._chosen = chosen_operations(self._all, options, self.report)
        self.sources = Sources(name, references, address, self.report, options.auth)
        self._inputs = InputSchemas(references, self.named, self.report)
        self.is_brief = len(self._chosen) > SAFE_TOOL_COUNT
        if options.brief_outputs is not None:
            self.is_brief = options.brief_outputs
        self._outputs = OutputSchemas(references, self.named, brief=self.is_brief)
        headers = {
            header
            for operation in operations
            if options.paging and operation.method == "GET"
            for reply in successful_replies(operation, references)
            for header in values.mapping(reply.get("headers"))
        }
        self._paging = PagingFinder(self._inputs, headers)

    def tools(self) -> JsonObject:
        tools: JsonObject = {}
        for name, operation in self._chosen.items():
            self.report.subject = operation.label
            try:
                made = self._tools_of(name, operation)
            except UnusableError as error:
                self.report.skip(error)
                continue
            tools |= made
            self.routes |= dict.fromkeys(made, operation.label)
        self.report.subject = ""
        return tools

    def _tools_of(self, name: str, operation: Operation) -> JsonObject:
        """One, or two where files can be attached only to another kind of body."""
        signature = signature_of(operation, self._references)
        needs = self.sources.needs_of(operation, signature)
        content = signature.body.get("content")
        first, *others = media_types_to_send(self._inputs, content) if content else [""]
        tools = {name: self._tool(name, operation, signature, needs, first)}
        for media_type in others:
            twin = names.unused(f"{name}_with_files", self._all, self._longest_name)
            tools[twin] = self._tool(twin, operation, signature, needs, media_type)
            said = f"Like `{name}`, with files attached. {tools[twin]['description']}"
            tools[twin]["description"] = cut(said)
            self.report.note(
                "its files need another body, so a tool `..._with_files` sends them"
            )
        return tools

    def _tool(
        self,
        name: str,
        operation: Operation,
        signature: Signature,
        needs: Needs,
        media_type: str,
    ) -> JsonObject:
        options = self._options
        paging = (
            self._paging.of(operation.method, signature, was_paged=name in self._paged)
            if options.paging
            else None
        )
        arguments = Arguments(self._inputs, needs.slots, ["cursor"] if paging else [])
        arguments.http["method"] = operation.method
        add_parameters(arguments, operation.path, signature.parameters)
        if media_type:
            Body(arguments, signature.body, media_type).add()
        http: JsonObject = {"source": self.sources.assign(needs)}
        http |= arguments.http_block()
        if accept := _special_accept(signature.successes):
            http["headers"] = http.get("headers", {}) | {"Accept": accept}
        if needs.is_public:
            http["credentials"] = False
        tool: JsonObject = {
            "description": _description(operation, media_type),
            "toolsets": list(dict.fromkeys(map(names.toolset_name, operation.tags))),
            "annotations": dict(_ANNOTATIONS.get(operation.method, _READS)),
            "input": arguments.input_schema(),
            "output": None,
            "http": http,
        }
        if paging and not self._set_paging(name, tool, paging):
            paging = None
        if options.output_schemas and operation.method != "HEAD":
            if paging:
                tool["output"] = self._outputs.of_page(paging.reply)
            else:
                tool["output"] = self._outputs.of(signature.successes)
        if tool["output"] or paging:
            http["loose"] = True
        return values.given(**tool)

    def _set_paging(self, name: str, tool: JsonObject, paging: Paging) -> bool:
        """Puts the cursor in the place of the API's own parameters, if they are there."""
        http = tool["http"]
        sent = values.mapping(http.get(paging.block.get("in", "query")))
        keys = [lone_name(values.text(sent.get(each))) for each in paging.parameters]
        if not all(keys):
            return False
        for key in filter(None, keys):
            remove_argument(tool, key)
        http |= values.given(select=expression(paging.reply.at), paging=paging.block)
        if paging.guess:
            self.report.guesses.setdefault(paging.guess, []).append(name)
        return True


def _check_version(document: Document) -> None:
    key = "openapi" if "openapi" in document.data else "swagger"
    if not values.text(document.data[key]).startswith(("2", "3")):
        message = "only Swagger 2.0 and OpenAPI 3 can be imported"
        raise InputError([document.finding((key,), message, rule="import")])


def _by_tool_name(operations: list[Operation], longest: int) -> dict[str, Operation]:
    ids = Counter(map(_own_name, operations))
    named: dict[str, Operation] = {}
    for operation in operations:
        name = _own_name(operation)
        if not name or ids[name] > 1:
            path = re.sub(r"\{([^{}]*)\}", r" by \1 ", operation.path)
            name = names.snake_case(f"{operation.method.lower()} {path}")
        if not name[:1].isalpha():
            name = f"call_{name}"
        named[names.unused(name, named, longest)] = operation
    return named


def _own_name(operation: Operation) -> str:
    """FastAPI appends the path and the method to the name that the author gave."""
    route = re.sub(r"\W", "_", f"{operation.path}_{operation.method.lower()}")
    return names.snake_case(operation.id.removesuffix(route))


def _description(operation: Operation, media_type: str) -> str:
    fields = operation.fields
    if not (fields.get("summary") or fields.get("description")):
        fields = operation.path_item
    summary, detail = prose(fields.get("summary")), prose(fields.get("description"))
    if summary.lower().rstrip(".") in detail.lower():
        summary = ""
    if summary and detail and summary[-1].isalnum():
        summary += "."
    text = f"{summary} {detail}".strip()
    # A path's text is shared by all its operations.
    if not text or fields is operation.path_item:
        text = with_route(text, operation.label)
    if patches.is_merge_patch(media_type):
        text = with_sentence(text, patches.SENTENCE)
    is_deprecated = values.flag(operation.fields.get("deprecated"))
    return cut(f"Deprecated. {text}" if is_deprecated else text)


def _special_accept(successes: list[JsonObject]) -> str | None:
    """A JSON type of the API's own, which it may insist on being asked for."""
    media_type = bare(next(filter(None, map(json_media_type, successes)), ""))
    is_special = re.fullmatch(r"[a-z]+/[a-z0-9.+_-]+\+json", media_type)
    return media_type if is_special else None
