"""`mcpgen eval`"""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mcpgen.cli.endpoint import KEY_VARIABLE, chat_endpoint, timeout_option
from mcpgen.cli.paths import files_in, specs_argument
from mcpgen.cli.terminal import counted, echo, printable, progress, show_findings

if TYPE_CHECKING:
    from mcpgen.model.spec import Spec
    from mcpgen.runtime.discovery.encoder import Encoder, Vector
    from mcpgen.selection.exam import Picker
    from mcpgen.selection.search import MeaningsOf

_NO_EXTRA = """\
an embedding model needs mcpgen's `eval` extra. In a checkout of mcpgen, run:

  pip install '.[eval]'

Or ask a real model, with --endpoint and --model."""


def _share(ctx: click.Context, param: click.Parameter, text: str | None) -> float:
    try:
        number = float((text or "0").removesuffix("%"))
    except ValueError:
        number = -1
    if not 0 <= number <= 100:
        raise click.BadParameter("write a share such as 0.9 or 90%")
    # Rounded, so that 28.6% is 0.286 and not a hair above.
    is_percentage = number > 1 or "%" in (text or "")
    return round(number / 100, 12) if is_percentage else number


@click.command("eval")
@specs_argument
@click.option(
    "--min",
    "least",
    metavar="SHARE",
    callback=_share,
    help="Fail below this accuracy, such as 0.9 or 90%.",
)
@click.option(
    "--search",
    is_flag=True,
    help="Score `search_tools` instead: how often the tool is among the first five.",
)
@click.option(
    "--endpoint",
    metavar="URL",
    help="Ask a tool-calling model at this OpenAI-compatible base address. "
    f"Its key, if it needs one, is read from {KEY_VARIABLE}.",
)
@click.option(
    "--model",
    metavar="NAME",
    help="The endpoint's model. Without --endpoint, an ONNX embedding model: "
    "a Hugging Face name or a folder.",
)
@timeout_option
@click.option(
    "--format", type=click.Choice(["text", "json"]), default="text", show_default=True
)
def command(
    specs: tuple[Path, ...],
    least: float,
    search: bool,
    endpoint: str | None,
    model: str | None,
    timeout: float,
    format: str,
) -> None:
    """Score how often each example's `ask` leads to its own tool.

    The picker sees the tools as they are listed, and never the examples. The tools of
    all SPECs compete. By default a small local embedding model picks, which is only a
    proxy for the model that will use your server.

    \b
    Examples:
      mcpgen eval specs/ --min 0.9
      mcpgen eval shop.yaml --search
      mcpgen eval shop.yaml --endpoint http://localhost:11434/v1 --model qwen3
    """
    if search and endpoint:
        raise click.UsageError(
            "--search asks no chat model, so it takes no --endpoint."
        )
    read = [_read(path) for path in files_in(specs)]
    if search:
        accuracy = _score_search(read, model, format)
    else:
        accuracy = _score_picks(read, endpoint, model, timeout, format)
    if accuracy < least:
        raise click.ClickException(
            f"accuracy {accuracy:.2%} is below the minimum of {least:.2%}"
        )


def _score_picks(
    specs: list["Spec"],
    endpoint: str | None,
    model: str | None,
    timeout: float,
    format: str,
) -> float:
    from mcpgen.selection.exam import exam_of, quoted_requests, quoted_warnings
    from mcpgen.selection.score import Score, as_json, confusion_table, miss_findings

    exam = exam_of(specs)
    show_findings(quoted_warnings(quoted_requests(exam), "which flatters the score"))
    with _picker(endpoint, model, exam.instructions, timeout) as picker:
        requests = progress(exam.requests, "Picking tools")
        picks = [picker.pick(request.ask, exam.candidates) for request in requests]
    score = Score(exam, picks)
    if format == "json":
        click.echo(json.dumps(as_json(score), indent=2))
    else:
        show_findings(miss_findings(score), err=False)
        echo(f"{printable(confusion_table(score))}\n")
        by = model if endpoint else "an embedding model, which is a proxy"
        echo(
            f"Accuracy {score.accuracy:.1%}: {score.correct:,} of "
            f"{counted(len(picks), 'request')}, among "
            f"{counted(len(exam.candidates), 'tool')}, picked by {by}."
        )
    return score.accuracy


def _score_search(specs: list["Spec"], model: str | None, format: str) -> float:
    """Each server searches its own tools, so specs do not compete here."""
    from mcpgen.selection.exam import quoted_warnings
    from mcpgen.selection.search import FIRST, SearchScore, score_search
    from mcpgen.spec.discovery_checks import model_folder

    score, rankers = SearchScore([], []), set()
    # If no spec has an ask, scoring the first says so.
    asking = [spec for spec in specs if any(t.example_asks for t in spec.tools)]
    for spec in asking or specs:
        name = model or str(model_folder(spec) or spec.search_model or "")
        score += score_search(spec, _meanings_by(name) if name else None)
        rankers.add(f"words and {name}" if name else "words")
    show_findings(quoted_warnings(score.not_counted, "so it is not counted"))
    if not score.outcomes:
        raise click.ClickException("no request is left to score")
    if format == "json":
        click.echo(json.dumps(score.as_json(), indent=2))
    else:
        show_findings([each.finding() for each in score.misses], err=False)
        echo(
            f"Accuracy {score.accuracy:.1%}: the tool is among the first {FIRST} for "
            f"{score.correct:,} of {counted(len(score.outcomes), 'request')}, and first "
            f"for {score.first:,}, ranked by {printable(', or by '.join(sorted(rankers)))}."
        )
    return score.accuracy


def _meanings_by(model: str) -> "MeaningsOf":
    encoder = _encoder(model)
    from mcpgen.runtime.discovery.by_meaning import MeaningIndex

    known: dict[str, Vector] = {}

    def vectors(texts: Collection[str]) -> dict[str, "Vector"]:
        known.update(encoder.vectors(text for text in texts if text not in known))
        return known

    return lambda entries: MeaningIndex(entries, encoder, vectors)


def _read(path: Path) -> "Spec":
    from mcpgen.model.document import Document
    from mcpgen.spec.reader import read_spec

    spec, _ = read_spec(Document.read(path), path.parent, check_data=False)
    return spec


def _encoder(model: str) -> "Encoder":
    from mcpgen.runtime.discovery.model import MODEL_FILES

    try:
        from mcpgen.runtime.discovery.encoder import Encoder, ModelError
    except ImportError:
        raise click.ClickException(_NO_EXTRA) from None
    try:
        return Encoder(model)
    except ModelError as error:
        raise click.ClickException(
            f"{printable(str(error))}\n--model takes a Hugging Face name, "
            f"or a folder with {' and '.join(MODEL_FILES)}."
        ) from None


@contextmanager
def _picker(
    endpoint: str | None, model: str | None, instructions: str, timeout: float
) -> Iterator["Picker"]:
    from mcpgen.selection.embedding import DEFAULT_MODEL, EmbeddingPicker
    from mcpgen.selection.endpoint import EndpointPicker

    if endpoint is None:
        yield EmbeddingPicker(_encoder(model or DEFAULT_MODEL))
    else:
        with chat_endpoint(endpoint, model, timeout) as chat:
            yield EndpointPicker(chat, instructions)
