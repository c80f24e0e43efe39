"""The whole plan of one build."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from mcpgen.backends.code import Setting
from mcpgen.model.naming import package_stem
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Spec
from mcpgen.plan.interface import Interface, plan_interface
from mcpgen.plan.listing import listing
from mcpgen.plan.names import type_name
from mcpgen.plan.runtime import requirements_of, runtime_modules
from mcpgen.plan.server import ServerPlan, plan_server
from mcpgen.runtime.settings import VARIABLE

_RELEASE = re.compile(
    r"v?([0-9]+(?:[-.][0-9]+)*)(?:[-.]?(a|b|rc|alpha|beta|dev)(?![a-z])[-.]?([0-9]*))?"
)


class Plan(NamedTuple):
    spec: Spec
    package: str
    """`brightline_mcp`"""
    client_package: str
    """`brightline_client`"""
    client_class: str
    """`BrightlineClient`"""
    distribution: str
    """`brightline`, as in the distributions `brightline-mcp` and `brightline-client`."""
    version: str
    """The spec's version, as far as Python packaging can state it."""
    url: str
    listing: dict[str, list[JsonObject]]
    interface: Interface
    server: ServerPlan
    runtime: dict[str, str]
    """The source of each runtime module to copy."""
    requirements: tuple[str, ...]
    settings: tuple[Setting, ...]


def make_plan(spec: Spec) -> Plan:
    """Every decision about the generated project, for the emitters to print."""
    stem = package_stem(spec.name)
    interface = plan_interface(spec)
    server = plan_server(spec, interface)
    runtime = runtime_modules(
        [
            "transport.launch",
            "transport.app",
            *(each.module for each in server.constructs()),
            *server.modules,
        ]
    )
    requirements = {
        *requirements_of(runtime.values()),
        *server.requirements,
        *spec.dependencies,
    }
    variables = (*variables_in(spec, "auth"), *variables_in(spec, "sources"))
    settings = {each.variable: each for each in (*variables, *server.settings)}
    return Plan(
        spec=spec,
        package=f"{stem}_mcp",
        client_package=f"{stem}_client",
        client_class=f"{type_name(spec.name)}Client",
        distribution=stem.replace("_", "-").rstrip("-"),
        version=_package_version(spec.version),
        url=f"http://127.0.0.1:{spec.port}/mcp",
        listing=listing(spec),
        interface=interface,
        server=server,
        runtime=runtime,
        requirements=tuple(sorted(requirements, key=lambda each: (each.lower(), each))),
        settings=tuple(settings.values()),
    )


def _package_version(version: str) -> str:
    match = _RELEASE.match(version.lower())
    if not match:
        return "0"
    release, stage, number = match.groups()
    release = release.replace("-", ".")
    return f"{release}{stage}{number or 0}" if stage else release


def variables_in(spec: Spec, section: Literal["auth", "sources"]) -> list[Setting]:
    """Each `${VAR}` there. It is required, or secret, if any of its uses is."""
    found: dict[str, Setting] = {}
    for use in _uses(spec, section):
        first = found.get(use.variable, use)
        found[use.variable] = replace(
            use if use.required and not first.required else first,
            secret=first.secret or use.secret,
        )
    return list(found.values())


def _uses(spec: Spec, section: str) -> Iterator[Setting]:
    places: list[tuple[str, object]] = [("auth", spec.auth)]
    if section == "sources":
        places = [(f"sources.{n}", each.options) for n, each in spec.sources.items()]
    for place, value in places:
        if isinstance(value, dict):
            places += [(f"{place}.{key}", item) for key, item in value.items()]
        elif isinstance(value, list):
            places += [(place, item) for item in value]
        elif isinstance(value, str):
            for match in VARIABLE.finditer(value):
                if match["name"]:
                    in_source = place.startswith("sources.")
                    yield Setting(
                        match["name"],
                        f"Used in {place}.",
                        default=match["default"],
                        required=match["default"] is None and in_source,
                        secret=(in_source or place.endswith("secret"))
                        and not place.endswith(("url", "_file", "redirect_hosts")),
                    )
