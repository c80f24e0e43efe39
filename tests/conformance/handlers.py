"""The handlers of conformance.yaml. They use only what the package exports."""

import asyncio
import base64
import io
import json
import secrets
import wave
from collections.abc import Awaitable, Mapping
from typing import Any

from . import Answer, Audio, Context, Document, Image, ToolError

Arguments = Mapping[str, Any]

RED_PIXEL = Image(
    base64.b64decode(
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAA"
        "DElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"
    )
)
PAUSE_SECONDS = 0.05


def test_simple_text(args: Arguments, ctx: Context) -> str:
    return "This is a simple text response for testing."


def test_image_content(args: Arguments, ctx: Context) -> Image:
    return RED_PIXEL


def test_audio_content(args: Arguments, ctx: Context) -> Audio:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(160))
    return Audio(file.getvalue())


def test_embedded_resource(args: Arguments, ctx: Context) -> Document:
    return Document("test://embedded-resource", "This is an embedded resource content.")


def test_multiple_content_types(args: Arguments, ctx: Context) -> object:
    record = json.dumps({"test": "data", "value": 123})
    document = Document("test://mixed-content-resource", record, "application/json")
    return ["Multiple content types test:", RED_PIXEL, document]


def test_error_handling(args: Arguments, ctx: Context) -> str:
    raise ToolError("This tool intentionally returns an error for testing")


async def test_tool_with_progress(args: Arguments, ctx: Context) -> str:
    for done in (0, 50, 100):
        await ctx.progress(done, 100)
        await asyncio.sleep(PAUSE_SECONDS)
    return "Reported progress three times."


async def test_tool_with_logging(args: Arguments, ctx: Context) -> str:
    for step in ("execution started", "processing data", "execution completed"):
        await ctx.log("info", f"Tool {step}")
        await asyncio.sleep(PAUSE_SECONDS)
    return "Logged three messages."


async def test_logging_tool(args: Arguments, ctx: Context) -> str:
    await ctx.log("error", "Only for a client that named a level.")
    return "Logged one message."


async def test_trigger_tool_change(args: Arguments, ctx: Context) -> str:
    await ctx.notices.list_changed("tools")
    return "Told the listeners."


async def test_trigger_prompt_change(args: Arguments, ctx: Context) -> str:
    await ctx.notices.list_changed("prompts")
    return "Told the listeners."


async def test_sampling(args: Arguments, ctx: Context) -> str:
    return f"LLM response: {await ctx.sample(args['prompt'], max_tokens=100)}"


async def test_elicitation(args: Arguments, ctx: Context) -> str:
    answer = await ctx.elicit(args["message"], _form(username="string", email="string"))
    return f"User response: {_told(answer)}"


async def test_elicitation_sep1034_defaults(args: Arguments, ctx: Context) -> str:
    statuses = ["active", "inactive", "pending"]
    fields = {
        "name": {"type": "string", "default": "John Doe"},
        "age": {"type": "integer", "default": 30},
        "score": {"type": "number", "default": 95.5},
        "status": {"type": "string", "enum": statuses, "default": "active"},
        "verified": {"type": "boolean", "default": True},
    }
    answer = await ctx.elicit("Are these details right?", {"properties": fields})
    return f"Elicitation completed: {_told(answer)}"


async def test_elicitation_sep1330_enums(args: Arguments, ctx: Context) -> str:
    untitled = {"type": "string", "enum": ["option1", "option2", "option3"]}
    titled = [{"const": f"value{n}", "title": f"Choice {n}"} for n in (1, 2, 3)]
    fields = {
        "untitledSingle": untitled,
        "titledSingle": {"type": "string", "oneOf": titled},
        "legacyEnum": {
            "type": "string",
            "enum": ["opt1", "opt2", "opt3"],
            "enumNames": ["Option One", "Option Two", "Option Three"],
        },
        "untitledMulti": {"type": "array", "items": untitled},
        "titledMulti": {"type": "array", "items": {"anyOf": titled}},
    }
    answer = await ctx.elicit("Choose from each list.", {"properties": fields})
    return f"Elicitation completed: {_told(answer)}"


async def test_missing_capability(args: Arguments, ctx: Context) -> str:
    return await ctx.sample("Say one word.")


async def test_streaming_elicitation(args: Arguments, ctx: Context) -> str:
    await ctx.progress(1, 2)
    return f"Hello, {await _name(ctx)}!"


async def test_input_required_result_elicitation(args: Arguments, ctx: Context) -> str:
    return f"Hello, {await _name(ctx)}!"


async def test_input_required_result_sampling(args: Arguments, ctx: Context) -> str:
    question = "What is the capital of France?"
    return await ctx.sample(question, max_tokens=100, key="capital_question")


async def test_input_required_result_list_roots(args: Arguments, ctx: Context) -> str:
    return f"Roots: {', '.join(await ctx.roots(key='client_roots'))}"


async def test_input_required_result_request_state(
    args: Arguments, ctx: Context
) -> str:
    fresh = secrets.token_hex(8)
    kept = await ctx.once("token", lambda: fresh)
    answer = await ctx.elicit("Please confirm", _form(ok="boolean"), key="confirm")
    # Only the state can have brought a token from an earlier run.
    return f"{'state-unused' if kept == fresh else 'state-ok'}: {_told(answer)}"


async def test_input_required_result_multiple_inputs(
    args: Arguments, ctx: Context
) -> str:
    name, greeting, roots = await asyncio.gather(
        _name(ctx), _greeting(ctx), ctx.roots(key="client_roots")
    )
    return f"{greeting} {name}, you have {len(roots)} folders open."


async def test_input_required_result_multi_round(args: Arguments, ctx: Context) -> str:
    name = await _text(ctx, "Step 1: What is your name?", "name", key="step1")
    color = await _text(
        ctx, "Step 2: What is your favorite color?", "color", key="step2"
    )
    return f"{name} likes {color}."


async def test_input_required_result_tampered_state(
    args: Arguments, ctx: Context
) -> str:
    return _told(await ctx.elicit("Please confirm", _form(ok="boolean"), key="confirm"))


async def test_input_required_result_capabilities(args: Arguments, ctx: Context) -> str:
    questions: list[Awaitable[object]] = []
    if ctx.can_ask("elicitation"):
        questions.append(_name(ctx))
    if ctx.can_ask("sampling"):
        questions.append(_greeting(ctx))
    if ctx.can_ask("roots"):
        questions.append(ctx.roots())
    return f"Got {len(await asyncio.gather(*questions))} answers."


def test_custom_headers(args: Arguments, ctx: Context) -> str:
    return f"Region: {args['region']}"


def json_schema_2020_12_tool(args: Arguments, ctx: Context) -> Arguments:
    return args


def read_static_binary(args: Arguments, ctx: Context) -> Image:
    return RED_PIXEL


def read_template(args: Arguments, ctx: Context) -> dict[str, object]:
    return {
        "id": args["id"],
        "templateTest": True,
        "data": f"Data for ID: {args['id']}",
    }


def prompt_test_prompt_with_embedded_resource(
    args: Arguments, ctx: Context
) -> list[Document | str]:
    document = Document(args["resourceUri"], "Embedded resource content for testing.")
    return [document, "Please process the embedded resource above."]


def prompt_test_prompt_with_image(args: Arguments, ctx: Context) -> list[Image | str]:
    return [RED_PIXEL, "Please analyze the image above."]


async def prompt_test_input_required_result_prompt(
    args: Arguments, ctx: Context
) -> str:
    question = "What context should the prompt use?"
    return f"Bear in mind: {await _text(ctx, question, 'context', key='user_context')}"


def _form(**types: str) -> dict[str, Any]:
    fields = {name: {"type": kind} for name, kind in types.items()}
    return {"properties": fields, "required": list(fields)}


def _told(answer: Answer) -> str:
    return f"action={answer.action}, content={json.dumps(answer.content)}"


async def _text(ctx: Context, question: str, field: str, *, key: str) -> str:
    if not (answer := await ctx.elicit(question, _form(**{field: "string"}), key=key)):
        raise ToolError(f"The person gave no {field}.")
    return str(answer.content[field])


async def _name(ctx: Context) -> str:
    return await _text(ctx, "What is your name?", "name", key="user_name")


async def _greeting(ctx: Context) -> str:
    return await ctx.sample("Generate a greeting", max_tokens=50, key="greeting")
