"""The one reader of JSON Schema, against a validator's own account of a value."""

import copy
import json
import os
import random

import jsonschema
import jsonschema_rs
import pytest
from hypothesis import HealthCheck, given, seed, settings

from mcpgen.model.schemas import pointer_steps
from mcpgen.runtime.http.projection import Projection
from mcpgen.runtime.http.reply import Decimals
from mcpgen.runtime.schema.outline import Outline
from mcpgen.runtime.schema.reader import walk
from mcpgen.runtime.schema.simple import SimpleChecker
from mcpgen.runtime.schema.subschemas import is_simple
from mcpgen.runtime.schema.validation import Checker
from mcpgen.runtime.sql.values import Shape
from tests.diff.generated_schemas import arguments, roots

VALUES = arguments(random.Random(1), 60)
quickly = settings(
    max_examples=int(os.environ.get("MCPGEN_EXAMPLES", "100")),
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
CONDITIONAL = {
    "properties": {"kind": {"type": "string"}},
    "if": {"properties": {"kind": {"const": "box"}, "sealed": {"const": True}}},
    "then": {"properties": {"n": {"type": "integer"}}},
    "unevaluatedProperties": False,
}


def described_fields(validator, value):
    """The paths of the fields that took part in making the value valid."""
    keywords = ("/properties", "/patternProperties", "/additionalProperties")
    for note in validator.evaluate(value).annotations():
        if note["schemaLocation"].endswith(keywords) and isinstance(
            note["annotations"], list
        ):
            for name in note["annotations"]:
                yield [*pointer_steps(note["instanceLocation"]), name]


def at(value, path):
    for step in path:
        value = value[int(step) if isinstance(value, list) else step]
    return value


@seed(1)
@quickly
@given(roots())
def test_cutting_a_valid_result_keeps_every_field_that_is_described(schema):
    validator, shape = (
        jsonschema_rs.Draft202012Validator(schema),
        Shape(Outline.of(schema)),
    )
    for value in filter(validator.is_valid, VALUES):
        reply = Projection().of(value, shape.outline)
        columns = [name for _, name, _ in shape.fields(list(value))]
        for path in described_fields(validator, value):
            # A null may go, where some branch forbids it.
            if at(value, path) is not None:
                assert type(at(reply, path)) is type(at(value, path))
            assert path[0] in columns


@seed(1)
@quickly
@given(roots())
def test_faults_are_found_in_just_the_values_that_are_invalid(schema):
    checker, oracle = Checker(schema), jsonschema.Draft202012Validator(schema)
    for value in VALUES[:20]:
        faults = checker.faults(value)
        assert bool(faults) is not oracle.is_valid(value)
        for fault in faults:
            at(value, fault.path[:-1] if fault.keyword == "required" else fault.path)


def simplified(schema):
    schema = copy.deepcopy(schema)
    for _, node in list(walk(schema)):
        for keyword in [each for each in node if not is_simple({each: {}})]:
            del node[keyword]
    return schema


@seed(1)
@quickly
@given(roots().map(simplified))
def test_a_simple_schema_reads_the_same_without_the_optional_modules(schema):
    def read(checker, value):
        return (
            checker.faults(value),
            [checker.faults(value, only=name) for name in value],
            Projection().of(value, checker.outline),
            Shape(checker.outline).convert(value),
        )

    simple, full = SimpleChecker(schema), Checker(schema)
    for value in VALUES[:10]:
        assert read(simple, value) == read(full, value)


@seed(1)
@quickly
@given(roots())
def test_a_long_list_is_cut_as_its_rows_are_one_by_one(schema):
    numbers = {"a": 2**60, "b": 1.5, "c": 3}
    rows = [value | numbers if n % 3 == 0 else value for n, value in enumerate(VALUES)]
    nulls = dict.fromkeys(sorted(set().union(*rows)))
    rows += [nulls | row for row in rows]
    outline = Outline([{"properties": {"rows": {"items": schema}}}], root=schema)

    def cut(rows):
        projection = Projection(consume=True, decimals=Decimals())
        result = projection.of({"rows": copy.deepcopy(rows)}, outline)
        projection.spell_numbers()
        return result["rows"]

    rows = json.loads(json.dumps(rows))
    assert cut(rows) == [cut([row])[0] for row in rows]


def test_a_field_that_only_a_condition_lists_is_kept():
    row = {"kind": "box", "sealed": True, "n": 3}
    assert Projection().of(row | {"secret": 1}, Outline.of(CONDITIONAL)) == row
    assert Shape(Outline.of(CONDITIONAL)).convert(row | {"n": "3", "secret": 1}) == row


@pytest.mark.parametrize(
    ("field", "is_kept"),
    [
        ({}, True),
        ({"type": "string"}, False),
        ({"const": "a"}, False),
        ({"type": ["string", "null"], "enum": ["a"]}, False),
        ({"anyOf": [{"type": "string"}, {}]}, True),
        ({"allOf": [{"type": ["string", "null"]}, {"type": "string"}]}, False),
    ],
)
def test_a_null_is_kept_only_where_it_is_allowed(field, is_kept):
    assert (
        "a" in Projection().of({"a": None}, Outline.of({"properties": {"a": field}}))
    ) is is_kept


def test_a_recursive_schema_has_a_finite_outline():
    outline = Outline.of({"type": "object", "properties": {"next": {"$ref": "#"}}})
    assert outline.field("next").field("next") is outline.field("next")
    assert outline.field("next").kinds == {"object"}
