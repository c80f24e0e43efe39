"""A description of how the tool is built, not of what it answers.

A model matches a request against the description, and requests do not mention
endpoints, tables or classes. A note on these beside a real description is fine.
"""

import re
from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.patterns import Phrases
from mcpgen.lint.rules import SAYS_NOTHING
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.words import quoted, stems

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
    api endpoint service microservice backend upstream downstream handler controller
    wrapper shim adapter facade proxy passthrough middleware gateway sdk library orm dao
    rpc grpc soap rest restful graphql resolver http https json xml protobuf payload
    serialize serialise deserialize deserialise unmarshal marshal parse dto struct dict
    sql select join procedure table db database replica shard cursor postgres postgresql
    mysql sqlite mongo mongodb redis memcached dynamodb elasticsearch kafka rabbitmq sqs
    s3 lambda celery cron daemon worker queue cache pool connection socket thread mutex
    async asynchronous coroutine callback class method function module subprocess script
    binary instantiate singleton implemented implementation internal internally legacy
    layer hood python java javascript typescript rust golang django flask fastapi axios
    sqlalchemy prisma pandas dataframe boto3 httpx curl regex hashmap loop iterate index
    invoke wrap delegate stub codebase refactor monolith column connector solr lucene pydantic stdout webhook lambda
    enqueue bytecode constructor dependency framework singleton svc sproc cluster backoff retry
""")
# These count for half, since they have everyday meanings too.
_ALSO_PLAIN = stems("""
    call request response query row column message topic publish consume execute commit
    transaction client server key hash token header body object instance map field job
    insert update lookup engine store bucket lock stream buffer event route flag
    build pass fire emit string array model bus await spawn cast variable pipeline
""")
_RUNS_CODE = stems("query sql execute exec eval evaluate http request api")
_CODE = re.compile(
    r"\b(?:GET|POST|PUT|PATCH|DELETE|SELECT|INSERT|UPDATE|JOIN|WHERE|FROM)\b"
    r"|(?<![\w:/])/[\w{}:.-]+/[\w{}:./-]+|\b[\w.]{1,80}\(\w*\)|\b\w{1,80}\.(?:py|js|ts|go|rb|java|sh)\b"
    r"|\b[A-Z]\w{1,80}(?:Service|Client|Repository|Controller|Manager|Handler|Dao|DAO|Impl)\b"
    r"|\b[A-Za-z]\w{1,80}(?:\.|::)[a-z]+(?:_|[A-Z])\w+"
)
# Identifiers, acronyms and proper names, which beside machinery are products' names.
_TECHNICAL = re.compile(r"(?<= )(?:[A-Z]\w+|[a-z0-9]+_\w+)")
_MECHANISM = Phrases(r"""
    ^\W*(?:(?:this|the)_(?:tool|function|method|handler)_|it_|just_|simply_|internally,?_|is_|an?_
        |thin_|simple_|light\w*_)*
    (?:(?:call|invoke|leverage|utili[sz]e|wrap|hit|ping|delegate|instantiate)s?|prox(?:y|ies)|wrapper|shim|pass-?through
    |(?:forward|relay|route|pass|hand|dispatch)(?:e?s)?_(?:\w+_){0,4}(?:to|through)
    |(?:talk|connect|map)s?_to|shells?_out|reaches_out|implemented|backed_by|built_(?:on|with)|written_in
    |(?:send|make|issue|fire|perform|do|run|execute)(?:e?s)?_(?:off_)?an?_(?:\w+_){0,2}(?:request|call|get|post|select|join)
    |quer(?:y|ies)_(?:the|our)_[\w-]+_(?:table|database|db|service|api|backend|index|collection)\W*$
    |under_the_hood|internally|uses)
""")
_ENOUGH = 4


def check(server: Server) -> Iterator[Problem]:
    # On a server for databases or queues, those words are the subject.
    subject = stems(" ".join(server.tool_names))
    for tool in server.described:
        own = subject | stems(" ".join(each.name for each in tool.parameters))
        if not tool.sentences or tool.name_stems & _RUNS_CODE:
            continue
        machinery = _MACHINERY - own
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


def _is_plumbing(sentence: str, machinery: frozenset[str]) -> bool:
    prose, code = _CODE.subn(" ", sentence)
    content = stems(prose) - english.FUNCTION_WORDS
    marks = code + len(content & machinery)
    if _MECHANISM.search(sentence):
        return marks > 0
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
