"""Declarations of `url` sources, and of requests."""

from mcpgen.plan.code import Construct, Name, Part
from mcpgen.spec.contract import wrapper_key
from mcpgen.spec.model import Backing, Source, Spec
from mcpgen.spec.schemas import JsonObject


def plan_source(spec: Spec, source: Source) -> Part:
    options = _with_lower_case_ranges(source.options)
    if "oauth" in options:
        oauth = options["oauth"]
        options["oauth"] = Construct("rest_oauth", "ClientCredentials", kwargs=oauth)
    for key in options.keys() & {"retries", "max_reply_bytes"}:
        options[key] = int(options[key])
    return Part(Construct("rest", "RestApi", (source.name,), options))


def plan_backing(spec: Spec, backing: Backing, source: Name) -> Construct:
    options = _with_lower_case_ranges(backing.options)
    method, path = options.pop("method", "GET"), options.pop("path")
    if "select" in options:
        options["select"] = Construct("rest_select", "Select", (options["select"],))
    if backing.output is not None:
        options["wrapper"] = wrapper_key(backing.output)
    if backing.role == "resource":
        options["resource"] = True
    else:
        tool = spec.document.data["tools"][backing.at[1]]
        options["timeout_seconds"] = tool.get("timeout_seconds")
    return Construct("rest_endpoint", "Endpoint", (source, method, path), options)


def _with_lower_case_ranges(options: JsonObject) -> JsonObject:
    """A copy, in which OpenAPI's `4XX` reads `4xx`."""
    if "errors" not in options:
        return dict(options)
    errors = {status.lower(): text for status, text in options["errors"].items()}
    return options | {"errors": errors}
