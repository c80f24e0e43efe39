"""Narrows a JSON reply with JMESPath."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import jmespath
from jmespath import functions
from jmespath.exceptions import JMESPathError
from jmespath.parser import ParsedResult

from ..errors import ToolError

_FROM_A_LIST = ("pipe", "projection", "filter_projection", "flatten")
_SHARING = ("multi_select_dict", "multi_select_list", "literal", "function_expression")


class Functions(functions.Functions):
    """JMESPath's own, and `arg('name')`."""

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        self._arguments = arguments

    @functions.signature({"types": ["string"]})
    def _func_arg(self, name: str) -> Any:
        return self._arguments.get(name)


class Select:
    def __init__(self, expression: str) -> None:
        self.expression = expression

    @cached_property
    def _compiled(self) -> ParsedResult:
        return jmespath.compile(self.expression)

    def __call__(self, data: Any, arguments: Mapping[str, Any]) -> Any:
        return _search(self._compiled, data, arguments)

    @cached_property
    def may_share(self) -> bool:
        """Whether its result may hold one object twice, or one that is not the reply's."""
        return _shares(self._compiled.parsed)

    def before_filters(self, data: Any, arguments: Mapping[str, Any]) -> Any:
        """What the expression starts from: in `data[?open].id`, all of `data`."""
        node = self._compiled.parsed
        while node["type"] in _FROM_A_LIST:
            node = node["children"][0]
        return _search(ParsedResult(self.expression, node), data, arguments)


def _shares(node: Any) -> bool:
    if not isinstance(node, dict):
        return False  # The bounds of a slice.
    # A filter's third child is its test, of which nothing reaches the result.
    children = node["children"][: 2 if node["type"] == "filter_projection" else None]
    return node["type"] in _SHARING or any(map(_shares, children))


def _search(expression: ParsedResult, data: Any, arguments: Mapping[str, Any]) -> Any:
    options = jmespath.Options(custom_functions=Functions(arguments))
    try:
        return expression.search(data, options)
    except (JMESPathError, TypeError, ValueError):
        # The library's message quotes the data, which `select` is there to withhold.
        raise ToolError("It lacks the shape that this tool reads.") from None
