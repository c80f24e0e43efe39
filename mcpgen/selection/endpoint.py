"""Asks a model, through an OpenAI-compatible chat endpoint."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import sleep
from typing import Any

import httpx2

from mcpgen.model.schemas import JsonObject
from mcpgen.selection.exam import Candidate

_ATTEMPTS = 5
_LONGEST_WAIT_SECONDS = 60
_TEMPORARY_STATUSES = frozenset({408, 429, 500, 502, 503, 504})
_LONGEST_NAME = 64
_PATH = "/chat/completions"


class EndpointError(Exception):
    """The endpoint gave no usable answer, for a reason that the message gives."""


class EndpointPicker:
    def __init__(self, chat: "Chat", instructions: str) -> None:
        self._chat = chat
        self._instructions = instructions

    def pick(self, ask: str, candidates: Sequence[Candidate]) -> str | None:
        functions = _by_function_name(candidates)
        tools = [_function(name, tool) for name, tool in functions.items()]
        name = self._chat.choose(self._instructions, ask, tools)
        return functions[name].name if name in functions else name


class Chat:
    """One model at one endpoint. Its methods raise EndpointError if the endpoint fails."""

    def __init__(
        self, url: str, model: str, *, key: str | None, timeout_seconds: float
    ) -> None:
        self.model = model
        self._url = _completions_url(url)
        self._key = key
        self._timeout_seconds = timeout_seconds
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._client = httpx2.Client(headers=headers, timeout=timeout_seconds)

    def close(self) -> None:
        self._client.close()

    def answer(self, instructions: str, question: str) -> str:
        """The text of the model's reply."""
        with self._reply(instructions, question) as message:
            content = message.get("content")
        return content if isinstance(content, str) else ""

    def choose(
        self, instructions: str, ask: str, tools: list[JsonObject]
    ) -> str | None:
        """The name of the function that the model calls."""
        with self._reply(
            instructions, ask, tools=tools, tool_choice="required"
        ) as message:
            calls = message.get("tool_calls")
            return str(calls[0]["function"]["name"]) if calls else None

    @contextmanager
    def _reply(self, instructions: str, ask: str, **more: Any) -> Iterator[Any]:
        """The model's message. Failing to read it is reported as the endpoint's fault."""
        turns = (("system", instructions), ("user", ask))
        messages = [{"role": role, "content": text} for role, text in turns if text]
        reply = self._post({"model": self.model, "messages": messages, **more})
        try:
            yield reply.json()["choices"][0]["message"]
        except (ValueError, LookupError, TypeError, AttributeError):
            problem = f"the endpoint's answer is not a chat completion: {self._excerpt(reply)}"
            raise EndpointError(problem) from None

    def _post(self, body: JsonObject) -> httpx2.Response:
        attempt = 0
        while True:
            attempt += 1
            wait = 2 ** (attempt - 1)
            try:
                reply = self._client.post(self._url, json=body)
            except httpx2.TimeoutException:
                problem = f"the endpoint did not answer within {self._timeout_seconds:g} s; raise --timeout"
                raise EndpointError(problem) from None
            except httpx2.ConnectError as error:
                raise EndpointError(
                    f"cannot reach {self._url.netloc.decode()}: {error}"
                ) from None
            except httpx2.RequestError as error:
                problem = f"the endpoint's answer broke off: {error}"
            else:
                if reply.is_success:
                    return reply
                problem = (
                    f"the endpoint answered {reply.status_code}: {self._excerpt(reply)}"
                )
                if reply.status_code not in _TEMPORARY_STATUSES:
                    raise EndpointError(problem)
                if (asked := reply.headers.get("Retry-After", "")).isdecimal():
                    wait = int(asked)
            if attempt == _ATTEMPTS:
                raise EndpointError(f"after {_ATTEMPTS} attempts, {problem}")
            sleep(min(wait, _LONGEST_WAIT_SECONDS))

    def _excerpt(self, reply: httpx2.Response) -> str:
        text = reply.text.replace(self._key, "***") if self._key else reply.text
        return " ".join(text.split())[:300]


def _completions_url(base: str) -> httpx2.URL:
    try:
        url = httpx2.URL(base)
    except httpx2.InvalidURL as error:
        raise ValueError(str(error)) from None
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("write an address such as http://localhost:11434/v1")
    return url.copy_with(path=url.path.rstrip("/").removesuffix(_PATH) + _PATH)


def _by_function_name(candidates: Sequence[Candidate]) -> dict[str, Candidate]:
    """These endpoints allow fewer names than MCP does."""
    named: dict[str, Candidate] = {}
    for candidate in candidates:
        name = stem = re.sub(r"[^A-Za-z0-9_-]", "_", candidate.name)[:_LONGEST_NAME]
        number = 1
        while name in named:
            number += 1
            name = f"{stem[: _LONGEST_NAME - len(str(number)) - 1]}_{number}"
        named[name] = candidate
    return named


def _function(name: str, tool: Candidate) -> dict[str, Any]:
    function = {
        "name": name,
        "description": tool.description,
        "parameters": tool.input_schema,
    }
    return {"type": "function", "function": function}
