"""Checking a value costs little, whatever the schema, and says what to change."""

import asyncio

import pytest

from mcpgen.runtime.call import Call
from mcpgen.runtime.errors import ToolError
from mcpgen.runtime.schema import budget
from mcpgen.runtime.schema.validation import Checker
from mcpgen.runtime.server.arguments import Arguments
from mcpgen.runtime.server.results import Results

SELF = {"$ref": "#/properties/v"}
SLOW_PATTERN = {"pattern": r"(?=.*[A-Z])(?=.*\d)"}


def group(op):
    args = {"type": "array", "items": SELF}
    properties = {"op": op, "args": args, "note": {"type": "string"}}
    return {"type": "object", "properties": properties, "required": ["op", "args"]}


LEAF = {"properties": {"field": {"type": "string"}}, "required": ["field"]}
FILTER = {"anyOf": [group({"const": "and"}), group({"const": "or"}), LEAF]}


def tree(depth, leaf, **more):
    if not depth:
        return {"field": leaf}
    return {"op": "or", "args": [tree(depth - 1, leaf, **more)], **more}


def arguments(schema):
    whole = {"type": "object", "properties": {"v": schema}}
    return Arguments(Checker(whole, formats=True), strict=False, max_nesting=64)


def refusal(schema, value):
    with pytest.raises(ToolError) as caught:
        arguments(schema).accept({"v": value})
    return str(caught.value)


def test_one_wrong_leaf_deep_in_a_union_is_named():
    place = "v" + ".args[0]" * 30 + ".field"
    assert refusal(FILTER, tree(30, 1)).endswith(f'{place}: 1 is not of type "string"')


@pytest.mark.parametrize("keyword", ["anyOf", "oneOf", "allOf"])
def test_branches_that_nothing_tells_apart_do_not_double_the_work(keyword):
    schema = {keyword: [group({"type": "string"}), group({"minLength": 1})]}
    text = refusal(schema, tree(30, 1))
    assert "Invalid arguments" in text
    assert len(text) < 2000


def test_nulls_are_dropped_at_any_depth_of_a_union():
    sent = {"v": tree(30, "x", note=None)}
    assert arguments(FILTER).accept(sent) == {"v": tree(30, "x")}


def test_only_the_first_faults_are_explained():
    schema = {"type": ["array", "null"], "items": {"type": "string"}}
    lines = refusal(schema, [1] * 150_000).splitlines()[1:]
    assert lines == [f'- v[{i}]: 1 is not of type "string"' for i in range(10)]


def test_a_list_that_is_too_long_is_refused_for_that_alone():
    schema = {"maxItems": 100, "uniqueItems": True, "items": {"type": "string"}}
    [_, line] = refusal(schema, [10**30 + i for i in range(20_000)]).splitlines()
    assert line.endswith("has more than 100 items")


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        (SLOW_PATTERN, "a" * 400_000),
        ({"uniqueItems": True}, [10**30 + i for i in range(20_000)]),
        ({"items": {"not": {"enum": [1, 2.5]}}}, [1e-308] * 50_000),
    ],
    ids=["pattern", "uniqueItems", "numbers"],
)
def test_a_check_that_would_take_long_is_given_up(schema, value, monkeypatch):
    monkeypatch.setattr(budget, "_CPU_SECONDS_PER_4_MIB", 0.05)
    assert "too long to check" in refusal(schema, value)


def test_large_arguments_are_accepted_and_repaired_like_small_ones():
    schema = {"items": {"properties": {"id": SLOW_PATTERN, "n": {"type": "integer"}}}}
    rows = [{"id": "A1"}] * 2000
    assert arguments(schema).accept({"v": rows}) == {"v": rows}
    spoilt = [row | {"n": None} for row in rows]
    assert arguments(schema).accept({"v": spoilt}) == {"v": rows}


async def test_others_are_served_during_a_slow_check():
    slow = arguments(SLOW_PATTERN).accept
    check = asyncio.ensure_future(budget.off_loop(slow, {"v": "a" * 400_000}))
    await asyncio.sleep(0.01)
    assert await budget.off_loop(slow, {"v": "A1"}) == {"v": "A1"}
    assert not check.done()
    with pytest.raises(ToolError, match="Send less"):
        await check


async def test_a_wrong_result_is_bounded_too():
    checker = Checker({"properties": {"v": FILTER}})
    results = Results("find", checker, 10**6)
    with pytest.raises(ToolError, match=r"at v(\.args\[0\]){30}\.field\."):
        await results.build({"v": tree(30, 1)}, Call("find", None, None))


@pytest.mark.parametrize("size", [1, 10**6], ids=["here", "in a child"])
def test_a_panic_in_the_validator_is_an_error(size):
    def panic():
        raise type("PanicException", (BaseException,), {})("index out of bounds")

    with pytest.raises(ToolError, match="validator failed: index out of bounds"):
        budget.bounded(panic, "a" * size, 1)


@pytest.mark.parametrize(
    ("about", "hint"),
    [
        ({"description": "A code such as AB-1."}, "(A code such as AB-1.)"),
        ({"description": "A code.", "examples": ["AB-1"]}, '; an example is "AB-1"'),
    ],
)
def test_a_pattern_error_says_what_is_wanted(about, hint):
    code = {"type": "string", "pattern": "^[A-Z]+-[0-9]$"}
    assert refusal(code | about, "x").endswith(hint)
    assert refusal({"anyOf": [code, {"type": "null"}]} | about, "x").endswith(hint)
    assert refusal({"items": code} | about, ["x"]).endswith(hint)


@pytest.mark.parametrize(
    ("schema", "value", "problem"),
    [
        (
            {"allOf": [{"properties": {"name": {}}}], "unevaluatedProperties": False},
            {"nmae": 1},
            "nmae: is unknown; did you mean name?",
        ),
        (
            {"if": {"required": ["a"]}, "then": {"required": ["b"]}},
            {"a": 1},
            "b: is required",
        ),
        ({"prefixItems": [{}], "items": False}, [1, 2], "[1]: is not allowed"),
        ({"not": {"const": 1}}, 1, 'breaks the rule {"not": {"const": 1}}'),
        (
            {"propertyNames": {"maxLength": 2}},
            {"abc": 1},
            'abc: "abc" is longer than 2 characters',
        ),
        ({"oneOf": [{}, {}]}, 1, "matches several forms, and must match exactly one"),
        (
            {"anyOf": [{"required": ["a"]}, {"required": ["b"]}]},
            {},
            "matches no allowed form (a is required; b is required)",
        ),
    ],
)
def test_each_kind_of_fault_is_worded(schema, value, problem):
    assert Checker(schema).problems(value) == [problem]


def test_a_declared_argument_is_repaired_after_any_number_of_others():
    others = {f"k{i}": i for i in range(500)}
    assert arguments({"type": "integer"}).accept(others | {"v": "3"})["v"] == 3


def test_what_json_cannot_carry_is_refused_plainly():
    assert "is not of type" in refusal({"type": "array"}, '["\\ud800"]')
    deep = []
    for _ in range(400):
        deep = [deep]
    assert "nests too deeply" in refusal({}, deep)
