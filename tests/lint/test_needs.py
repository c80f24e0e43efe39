"""What rule set 2 asks of an argument depends on its tool and its neighbours."""

import pytest

from tests.lint.linting import described, raised, tool

TEXT, NUMBER, OBJECT = {"type": "string"}, {"type": "number"}, {"type": "object"}
WORD = described("As printed on the bill.")


def taking(properties, *required, name="get_invoice", **rest):
    """It requires `number` too, so that nothing else is taken for its subject."""
    entry = tool(name, properties={"number": WORD} | properties, **rest)
    entry["inputSchema"]["required"] = ["number", *required]
    return entry


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({"created_before": TEXT}, "unstated-format"),
        ({"paid_time_gte": TEXT}, "unstated-format"),
        ({"paid_date": TEXT}, None),
        ({"schedule": described("The schedule's name.")}, None),
        ({"local": described("Local file path.")}, None),
        ({"locale": described("The locale.")}, None),
        ({"rules": described("Rule IDs.", type="array", items=TEXT)}, None),
        ({"launch": described("Advanced overrides.", type="object")}, None),
        ({"input": OBJECT | {"additionalProperties": False}}, None),
        ({"flagged": described("Flag it.", type="boolean")}, None),
        ({"start": TEXT, "limit": {"type": "integer"}}, None),
        ({"name_pattern": TEXT}, "unstated-format"),
        ({"domains": TEXT}, "unstated-format"),
        ({"file": TEXT, "filename": TEXT}, "unstated-format"),
        ({"formula": described("Computes the total.")}, "unstated-format"),
        ({"formula": described("The molecule's formula.")}, None),
        ({"where": TEXT, "table": TEXT}, None),
        ({"until": described("The latest date, in the same form as `number`.")}, None),
        ({"paid_after": described("A timestamp.", type="number")}, "missing-unit"),
        ({"max_fee": described("The most to spend.")}, "missing-unit"),
        ({"angle": NUMBER}, "missing-unit"),
        ({"timeout": NUMBER}, "missing-unit"),
        ({"timeout": NUMBER | {"default": 60000}}, None),
        ({"width": NUMBER, "x": NUMBER, "y": NUMBER}, None),
        ({"option_code": described("An add-on code.")}, "unlisted-values"),
        ({"country_code": described("Where it was issued.")}, None),
        ({"archived": described("Whether to add old bills.")}, "unlisted-values"),
        ({"fields": described("Comma-separated fields.")}, "unlisted-values"),
        ({"fields": described("Comma-separated fields."), "table": TEXT}, None),
        ({"typeId": {"type": "integer", "enum": [1, 2, 14]}}, "unlisted-values"),
        ({"method": TEXT, "url": TEXT}, None),
        ({"to_state": TEXT, "to_postcode": TEXT}, None),
        ({"filter": {"type": ["object", "string"]}}, "shapeless-object"),
        ({"plugins": OBJECT | {"properties": {"_meta": TEXT}}}, "shapeless-object"),
        ({"params": OBJECT, "script": WORD}, "shapeless-object"),
        ({"params": OBJECT, "sql": WORD}, "shapeless-object"),
        ({"params": described("For :name.", type="object"), "sql": WORD}, None),
        ({"area": described("A GeoJSON polygon.", type="object")}, None),
        ({"icon": described("An [icon](https://x.test).", type="object")}, "shapeless-object"),
        ({"meta": described("Use null values to drop keys.", type="object")}, None),
        ({"record": OBJECT, "collection": WORD}, None),
        ({"variables": {"type": "array", "items": OBJECT}}, "shapeless-object"),
        ({"rec": described("Recommendation parameter.")}, "restated-parameter"),
        ({"code": TEXT, "language": described("Such as Python.")}, None),
        ({"ledger": described("The ledger's name (required)")}, "contradicts-schema"),
    ],
)  # fmt: skip
def test_optional_arguments(properties, expected):
    assert raised(taking(properties)) == ([expected] if expected else [])


def test_a_form_that_the_server_shows_once_is_info_elsewhere():
    bare = {"end_date": described("The last day.")}
    shown = {"start_date": described("The first day.", format="date")}
    assert raised(taking(bare, "end_date")) == ["unstated-format"]
    assert raised(taking(bare | shown, "end_date")) == []
    assert "unstated-format" in raised(taking(bare | shown, "end_date"), info=True)


@pytest.mark.parametrize(
    ("name", "bare", "shown", "rule"),
    [
        ("tag_names", TEXT, described("Such as `red;blue`."), "unstated-format"),
        ("bill_layout", TEXT, TEXT | {"enum": ["short", "long"]}, "unlisted-values"),
        ("bill_parts", OBJECT, OBJECT | {"properties": {"title": TEXT}}, "shapeless-object"),
    ],
)  # fmt: skip
def test_what_a_namesake_shows_is_info(name, bare, shown, rule):
    entry = taking({name: bare})
    other = tool("count_vendors", "Counts suppliers by their terms.", {name: shown})
    assert raised(entry) == [rule]
    assert raised(entry, other) == []
    assert rule in raised(entry, other, info=True)


@pytest.mark.parametrize(
    ("text", "properties", "is_needed"),
    [
        ("Returns the holders of a specific token.", {"symbol": TEXT}, True),
        ("Returns the balance of a wallet address.", {"address": TEXT}, True),
        ("Returns the assets of an exchange.", {"id": TEXT, "slug": TEXT}, True),
        ("Returns the assets of an exchange.", {"id": described("If omitted, yours.")}, False),
        ("Returns a list of holders.", {"symbol": TEXT}, False),
        ("Returns the holders of a coin.", {"api_key": TEXT, "page": NUMBER}, False),
    ],
)  # fmt: skip
def test_a_schema_that_requires_nothing(text, properties, is_needed):
    found = raised(tool("show_holdings", text, properties))
    assert ("unclear-requirement" in found) == is_needed


def test_a_server_that_forgot_required_gets_one_finding():
    facts = {"ad": "clicks", "page": "fans", "lead": "answers", "post": "shares"}
    tools = [
        tool(f"get_{thing}", f"Counts the {thing}'s {fact}.", {f"{thing}_id": described("Such as 7.")})
        for thing, fact in facts.items()
    ]  # fmt: skip
    assert raised(*tools) == ["unclear-requirement"]
    assert raised(*tools[:3]) == ["unclear-requirement"] * 3


def test_a_number_that_no_tool_gives_for_a_name():
    games = taking({"team_id": {"type": "integer"}}, name="get_schedule")
    others = [
        tool("get_weather", "Returns rain."),
        tool("get_time", "Returns UTC now."),
    ]
    assert "unsourced-id" in raised(games, *others)
    teams = tool("list_teams", "Lists this season's clubs.")
    assert "unsourced-id" not in raised(games, teams, *others)


@pytest.mark.parametrize(
    ("text", "properties", "expected"),
    [
        ("Returns a paginated list of unpaid bills.", {"limit": NUMBER}, True),
        ("Returns a paginated list of unpaid bills.", {"limit": NUMBER, "cursor": TEXT}, False),
        ("Returns unpaid bills, filtered by vendor.", {}, True),
    ],
)  # fmt: skip
def test_promises_that_the_input_cannot_keep(text, properties, expected):
    tools = tool("list_bills", text, properties), taking({})
    assert ("contradicts-schema" in raised(*tools)) == expected
    assert raised(*tools, ruleset=1) == []


def test_a_missing_tool_is_reported_once_and_a_near_one_is_info():
    def naming(name):
        return [
            tool(f"get_{thing}", f"Returns a {thing}'s {fact}. Call {name} first.")
            for thing, fact in (("bill", "due date"), ("vendor", "payment terms"))
        ]

    assert raised(*naming("find_records")) == ["unknown-tool"]
    assert raised(*naming("find_records"), ruleset=1) == ["unknown-tool"] * 2
    near = tool("find-records", "Searches the ledger by keyword.")
    assert raised(*naming("find_records"), near) == []


def test_a_missing_tool_is_info_unless_a_model_would_call_it():
    def saying(text):
        return tool(description=f"Returns a bill's due date. {text}")

    advised = saying("For totals, use get_totals.")
    runner = tool("execute_tool", "Runs any tool of the catalogue, given its name.")
    assert raised(advised) == ["unknown-tool"]
    assert raised(advised, runner) == []
    assert raised(saying("(Formerly `get_bill`.)")) == []


def test_the_next_cursor_goes_into_the_cursor():
    text = "Lists bills with their due dates. Pass next_cursor to paginate."
    assert raised(tool("list_bills", text, {"cursor": TEXT})) == []
    assert raised(tool("list_bills", text, {"limit": NUMBER})) == ["unknown-parameter"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The bills to settle. Each amount defaults to its balance.", []),
        ("The bills to settle. Defaults to the oldest.", ["contradicts-schema"]),
    ],
)
def test_a_default_of_a_part_is_not_the_arguments(text, expected):
    assert raised(taking({"note": described(text)}, "note")) == expected


def test_an_argument_in_another_case_is_no_tool():
    hint = described("How to call `hold_url`: GET or POST.")
    assert raised(taking({"HoldUrl": TEXT, "HoldMethod": hint}), ruleset=1) == []


@pytest.mark.parametrize(
    ("end", "expected"),
    [("Totals too.", []), ("Never use it for refunds.", ["too-long"])],
)
def test_a_cut_is_an_error_if_it_loses_guidance(end, expected):
    entry = tool(description="Returns invoices and due dates, in order. " * 50 + end)
    assert raised(entry) == expected
    assert raised(entry, ruleset=1) == ["too-long"]


@pytest.mark.parametrize(
    "text",
    [
        "[Billing operations] Get an invoice by number.",
        "Export invoices in various formats.",
        "Reads a private invoice and its notes. Rejects public ones.",
        "Trigger a report of all connected invoices via Plaid.",
        "Lists invoices carrying a DO NOT EDIT stamp.",
        'Flags invoices with claims such as "best-in-class" in their notes.',
    ],
)
def test_words_that_only_look_like_faults(text):
    assert raised(taking({}, name="invoice_report", description=text)) == []


def test_tools_for_different_sources_are_no_twins():
    text = "Search academic papers from {}. Returns titles, authors and abstracts."
    tools = [tool(f"search_{n.lower()}", text.format(n)) for n in ("arXiv", "PubMed")]
    assert raised(*tools) == raised(*tools, ruleset=1) == []


def test_a_short_word_can_tell_tools_apart():
    text = "Creates a DNS record for a website. Only {} records are supported."
    hints = {"annotations": {"destructiveHint": False}}
    tools = [
        tool(f"create_{kind.lower()}_record", text.format(kind), **hints)
        for kind in ("MX", "TXT")
    ]
    assert raised(*tools) == []


def test_a_better_version_must_say_when_to_use_it():
    plain = tool("get_summary", "Sums a month's sales.")
    better = tool("get_summary_enhanced", "Totals with tidy formatting.")
    assert raised(plain, better) == ["look-alike"]
