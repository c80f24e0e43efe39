"""A description of how the tool is built, not of what it answers.

A model matches a request against the description, and requests do not mention
endpoints, tables or classes. A note on these beside a real description is fine.
"""

import re
from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.rules import SAYS_NOTHING
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.wording import quoted
from mcpgen.lint.words import stems

SEVERITY = "warning"
YIELDS_TO = SAYS_NOTHING
BAD = """
tools:
  get_customer:
    description: Calls the customers service.
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  get_customer:
    description: Returns a customer's plan, billing address and renewal date.
    annotations: {readOnlyHint: true}
"""

_MACHINERY = stems("""
    adapter api async asynchronous axios backend backoff binary boto3 bytecode cache
    callback celery class cluster codebase column connection connector constructor
    controller coroutine cron curl cursor daemon dao database dataframe db delegate
    dependency deserialise deserialize dict django downstream dto dynamodb elasticsearch
    endpoint enqueue facade fastapi flask framework frontend upsert function gateway golang graphql grpc
    handler hashmap hood http https httpx implementation implemented index instantiate
    internal internally invoke iterate java javascript join json kafka lambda layer
    legacy library loop lucene marshal memcached method microservice middleware module
    mongo mongodb monolith mutex mysql orm pandas parse passthrough persistence payload pool
    postgres postgresql prisma procedure protobuf proxy pydantic python queue rabbitmq
    redis refactor regex replica resolver rest restful retry rpc rust s3 script sdk
    select serialise serialize service shard shim singleton soap socket solr sproc sql
    sqlalchemy sqlite sqs stdout struct stub subprocess svc table thread typescript
    unmarshal upstream webhook worker wrap wrapper xml
""")
# These count for half, since they have everyday meanings too.
_ALSO_PLAIN = stems("""
    array await body bucket buffer build bus call cast client column commit consume emit
    engine event execute field fire flag hash header insert instance job key lock lookup
    map message model object pass pipeline publish query request response route row
    server spawn store stream string token topic transaction update variable
""")
_RUNS_CODE = stems("query sql execute exec eval evaluate http request api invoke")
_HANDLED_DIRECTLY = stems("""
    cache cluster collection connection connector database db endpoint function index
    lambda pipe queue schema table uri webhook
""")
_CODE = re.compile(
    r"\b(?:GET|POST|PUT|PATCH|DELETE|SELECT|INSERT|UPDATE|JOIN|WHERE|FROM)\b"
    r"|(?<![\w:/])/[\w{}:.-]+/[\w{}:./-]+|\b[\w.]{1,80}\((?!e?s\))\w*\)|\b\w{1,80}\.(?:py|js|ts|go|rb|java|sh)\b"
    r"|\b[A-Z]\w{1,80}(?:DTO|Dto|Mapper|Factory|Service|Client"
    r"|Repository|Controller|Manager|Handler|Dao|DAO|Impl)\b"
    r"|\b[A-Za-z]\w{1,80}(?:\.|::)[a-z]+(?:_|[A-Z])\w+"
)
# Identifiers, acronyms and proper names, which beside machinery are products' names.
_TECHNICAL = re.compile(r"(?<= )(?:[A-Z]\w+|[a-z0-9]+_\w+)")
_MECHANISM = Phrases(r"""
    ^\W*(?:(?:this|the)_(?:tool|function|method|handler)_|it_|just_|simply_
        |internally,?_|is_|an?_|thin_|simple_|light\w*_)*(?:(?:call|invoke|leverage
        |utili[sz]e|wrap|hit|ping|trigger|delegate|instantiate)s?|prox(?:y|ies)|wrapper|front-?end|interface|binding|client|shim
        |pass-?through|(?:forward|relay|route|pass|hand
        |dispatch)(?:e?s)?_(?:\w+_){0,4}(?:to|through)|(?:talk|connect|map|write)s?_to
        |(?:read|select|pull)s?_from|shells?_out|reaches_out|implemented|backed_by
        |built_(?:on|with)|written_in|(?:send|make|issue|fire|perform|do|run
        |execute)(?:e?s)?_(?:off_)?an?_(?:\w+_){0,2}(?:request|call|get|post|select
        |join)|quer(?:y|ies)_(?:the|our)_[\w-]+_(?:table|database|db|service|api|backend
        |index|collection)\W*$|under_the_hood|internally|uses)
""")
_CALLS_A_PRODUCT = re.compile(r"(?:Calls|Wraps|Invokes)(?: the)?(?: [A-Z]\w+)+\.?")
_ENOUGH = 4


def check(server: Server) -> Iterator[Problem]:
    for tool in server.described:
        if not tool.sentences or _is_for_machinery(tool):
            continue
        # On a server for databases or queues, those words are the subject.
        machinery = _MACHINERY - server.name_stems - tool.parameter_stems
        if not _is_plumbing(tool.sentences[0], machinery):
            continue
        rest = [each for each in tool.sentences if not _is_plumbing(each, machinery)]
        told = tool.specifics(" ".join(rest)) - machinery - _ALSO_PLAIN
        if len(told) < _ENOUGH and not _tells_result(tool, machinery):
            message = (
                f"the description is about the code, {quoted(tool.sentences[0])};"
                " say what a caller learns or changes"
            )
            yield Problem(message, tool)


def _is_for_machinery(tool: Tool) -> bool:
    """Whether its callers themselves ask for tables, queues or requests."""
    names, opening = tool.name_stems | tool.parameter_stems, tool.sentences[0]
    if tool.name_stems & _RUNS_CODE or ("url" in names and "HTTP" in opening):
        return True
    is_technical = names & _HANDLED_DIRECTLY
    return bool(is_technical) and not _MECHANISM.search(opening)


def _is_plumbing(sentence: str, machinery: frozenset[str]) -> bool:
    prose, code = _CODE.subn(" ", sentence)
    content = stems(prose) - english.FUNCTION_WORDS
    marks = code + len(content & machinery)
    if _MECHANISM.search(sentence):
        return marks > 0 or bool(_CALLS_A_PRODUCT.fullmatch(sentence))
    weight = marks + len(content & _ALSO_PLAIN) / 2
    names = [n for n in _TECHNICAL.findall(prose) if stems(n).isdisjoint(machinery)]
    density = (weight + len(names) / 2) / (len(content) + code or 1)
    return marks > 0 and weight >= 2 and density >= 0.4


def _tells_result(tool: Tool, machinery: frozenset[str]) -> bool:
    """As in "Calls the weather API to get tomorrow's rain, wind and temperature"."""
    parts = re.split(
        r"\b(?:to (?:get|fetch|find|list|retrieve)|returns?|returning)\b",
        tool.sentences[0],
        maxsplit=1,
    )
    return len(tool.specifics(" ".join(parts[1:])) - machinery) >= _ENOUGH
