"""What a server's manual says about each tool, in any format."""

from typing import NamedTuple

from mcpgen.model.spec import Tool
from mcpgen.plan.fields import DocField, doc_fields
from mcpgen.plan.interface import ToolOperation
from mcpgen.plan.project import Plan

_LONGEST_SUMMARY = 160


class ToolDoc(NamedTuple):
    operation: ToolOperation
    tool: Tool
    summary: str
    badges: tuple[str, ...]
    arguments: tuple[DocField, ...]
    result: tuple[DocField, ...]

    @property
    def effect(self) -> str:
        """MCP assumes that a tool which says nothing may write."""
        if self.tool.read_only:
            return "reads"
        return "writes" if {"writes", "destructive"} & {*self.badges} else "may write"


def tool_docs(plan: Plan) -> list[ToolDoc]:
    """What a manual says of each tool."""
    return [
        ToolDoc(
            operation=each,
            tool=each.tool,
            summary=summary(each.tool.description),
            badges=_badges(each.tool),
            arguments=doc_fields(each.tool.input_schema),
            result=doc_fields(each.tool.output_schema),
        )
        for each in plan.interface.tools
    ]


def by_toolset(docs: list[ToolDoc]) -> dict[str, list[ToolDoc]]:
    """A tool is under each of its toolsets. Those with none come last, under an empty name."""
    groups: dict[str, list[ToolDoc]] = {}
    for doc in docs:
        for toolset in doc.tool.toolsets or ("",):
            groups.setdefault(toolset, []).append(doc)
    return dict(sorted(groups.items(), key=lambda each: (not each[0], each[0].lower())))


def summary(description: str | None) -> str:
    """The first sentence."""
    text = " ".join((description or "").strip().partition("\n\n")[0].split())
    first, stop, _ = text.partition(". ")
    if len(first) > _LONGEST_SUMMARY:
        return f"{first[:_LONGEST_SUMMARY].rpartition(' ')[0] or first[:_LONGEST_SUMMARY]}…"
    return first + stop.strip()


def _badges(tool: Tool) -> tuple[str, ...]:
    hints = tool.annotations or {}
    badges = {
        "read-only": tool.read_only,
        "writes": hints.get("readOnlyHint") is False,
        "destructive": not tool.read_only and hints.get("destructiveHint"),
        "needs approval": tool.approval,
        "apps only": tool.audience == "app",
        "model only": tool.audience == "model",
        "pinned": tool.pinned,
    }
    return tuple(badge for badge, applies in badges.items() if applies)
