"""Whether a server gets the code for search, and how its tools are then declared."""

from collections.abc import Iterator
from pathlib import Path

from mcpgen.backends.code import DATA_FOLDER, Construct, Name, Part, Setting
from mcpgen.model.naming import settings_prefix
from mcpgen.model.spec import Spec
from mcpgen.runtime.discovery.listing import NAMES
from mcpgen.runtime.schema.subschemas import is_simple
from mcpgen.spec.discovery_checks import model_files, model_folder

_FEW_TOOLS = 20
_BUNDLED_MODEL = "_search_model"


def can_search(spec: Spec) -> bool:
    """Search is a thousand lines to copy, so a small, plain server goes without."""
    if any(tool.name in NAMES for tool in spec.tools):
        return False
    return bool(
        spec.discovery
        or spec.search_model
        or len(spec.tools) > _FEW_TOOLS
        or any(tool.toolsets or tool.pinned for tool in spec.tools)
    )


def plan_tools(spec: Spec, tools: list[Construct]) -> Part:
    """The service that holds these declared tools."""
    module, name = "server.tools", "Tools"
    options: dict[str, object] = {"strict_arguments": spec.strict_arguments or None}
    model, files = _model(spec)
    if can_search(spec):
        module, name = "discovery.tools", "SearchableTools"
        asks = {tool.name: tool.example_asks for tool in spec.tools}
        options |= {
            "discovery": spec.discovery,
            "pinned": [tool.name for tool in spec.tools if tool.pinned] or None,
            "example_asks": {name: each for name, each in asks.items() if each} or None,
            "model": model,
        }
    else:
        options |= _beyond_the_basics(spec)
    declaration = Construct(module, name, tuple(tools), options, one_a_line=True)
    return Part(declaration, files, settings=tuple(_settings(spec)))


def _beyond_the_basics(spec: Spec) -> dict[str, Construct]:
    """What `Tools` goes without unless it is given, and `SearchableTools` always has."""
    options = {}
    # Only a query is sure to return plain JSON.
    if not all(t.backings and t.backings[-1].kind == "sql" for t in spec.tools):
        options["results"] = Construct(
            "server.rich_content", "RichResults", is_called=False
        )
    schemas = (each for t in spec.tools for each in (t.input_schema, t.output_schema))
    if not all(map(is_simple, schemas)):
        options["checker"] = Construct("schema.validation", "Checker", is_called=False)
    return options


def _model(spec: Spec) -> tuple[Construct | None, dict[str, Path]]:
    """A folder beside the spec is bundled. Any other model is found at start-up."""
    if not spec.search_model:
        return None, {}
    model: object = spec.search_model
    files = {}
    if folder := model_folder(spec):
        model = Name(f'{DATA_FOLDER.code} / "{_BUNDLED_MODEL}"')
        files = {f"{_BUNDLED_MODEL}/{name}": folder / name for name in model_files()}
    return Construct("discovery.model", "SearchModel", (model,)), files


def _settings(spec: Spec) -> Iterator[Setting]:
    prefix = settings_prefix(spec.name)
    if any(tool.toolsets for tool in spec.tools):
        purpose = "Serve only the tools of these toolsets. Unset, it serves all."
        yield Setting(f"{prefix}_TOOLSETS", purpose)
    if spec.tools:
        yield Setting(f"{prefix}_READ_ONLY", "Serve only the read-only tools.", "false")
    if can_search(spec):
        purpose = 'With "search" a model looks tools up; "list" sends them all.'
        yield Setting(f"{prefix}_DISCOVERY", purpose, spec.discovery or "list")
    if spec.search_model:
        purpose = "The model that ranks a search: a Hugging Face name, or a folder."
        yield Setting(f"{prefix}_SEARCH_MODEL", purpose, spec.search_model)
        purpose = "Where the search index is kept between starts."
        yield Setting(f"{prefix}_CACHE_DIR", purpose, "~/.cache/mcpgen")
