"""Declarations of `url` sources, and of requests."""

from mcpgen.plan.code import Construct, Name, Part
from mcpgen.spec.model import Backing, Source, Spec


def plan_source(spec: Spec, source: Source) -> Part:
    raise NotImplementedError


def plan_backing(spec: Spec, backing: Backing, source: Name) -> Construct:
    raise NotImplementedError
