"""A description of how the tool is built, not of what it answers.

A model matches a request against the description, and requests do not mention
endpoints, tables or classes. A note on these beside a real description is fine.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from mcpgen.lint import english
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.rules import SAYS_NOTHING, SAYS_OTHER_THINGS
from mcpgen.lint.signs import Sign, Signs, signs_in
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.topics import name_nouns, topics_of
from mcpgen.lint.wording import quoted
from mcpgen.lint.words import stem, stems, words

SEVERITY = "warning"
YIELDS_TO = (*SAYS_NOTHING, *SAYS_OTHER_THINGS)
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
_DEVELOPERS_NOUNS = _HANDLED_DIRECTLY | stems("""
    lock job task worker thread process docstring deprecation dependency package module class
    code script key log trace metric migration replica shard topic consumer bucket stack
    breakpoint variable container service route request session transaction lag test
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
        |utili[sz]e|wrap|hit|ping|delegate|instantiate)s?|triggers?(?=_(?:the|our)\b)
        |prox(?:y|ies)|wrapper|front-?end|interface|binding|client|shim
        |pass-?through|(?:forward|relay|route|pass|hand
        |dispatch)(?:e?s)?_(?:\w+_){0,4}(?:to|through)|(?:talk|connect|map|write)s?_to
        |(?:read|select|pull)s?_from|shells?_out|reaches_out|implemented|backed_by
        |built_(?:on|with)|written_in|(?:send|make|issue|fire|perform|do|run
        |execute)(?:e?s)?_(?:off_)?an?_(?:\w+_){0,2}(?:request|call|get|post|select
        |join)|quer(?:y|ies)_(?:the|our)_[\w-]+_(?:table|database|db|service|api|backend
        |index|collection)\W*$|under_the_hood|internally|uses)
""")
# "From a Redis hash" is one that the caller picks, not the one behind the tool.
_ANY_SUCH = re.compile(
    r"\b(?:from|in|of|to|on|into) (?:an?|one) (?:[A-Z]\w+ [a-z]|pandas|numpy)"
    r"|^\w+(?<!s) an? (?:Elasticsearch|MongoDB|Postgres\w*|MySQL|SQLite|Redis|Kafka|Python|Java\w*) "
)
_CALLS_A_PRODUCT = re.compile(r"(?:Calls|Wraps|Invokes)(?: the)?(?: [A-Z]\w+)+\.?")
_INNER_WORKINGS = Signs(
    "the code",
    strong="""
    under the hood, behind the scenes, ^ internally, ^ loops/iterates/recurses over/through, for/while loop,
    falls back to postgres/redis/mysql/sql/s3, checks redis/memcached first, recursive cte, read replica, cache miss/hit, on a miss, memoized/memoised/memoizes, lru,
    decorated with, decorator, exceptions are/get, swallows/swallowed, try/catch except/block, thread safe/pool, ^ acquires,
    connection pool, mutex, semaphore, goroutine/goroutines, singleton, di container, dependency injection,
    lives/implemented in the, lives/defined/implemented/located in src/lib/utils/app, written/implemented in python/go/rust/java/typescript/c,
    implemented as/with/using/via, ^ subclass/subclasses/inherits, inherits from, monkey patches/patched, lazy/lazily loads/loaded/imports/initialized,
    left/inner/outer join/joins, stored proc, shells out, thin wrapper/layer, wrapper around/over, exponential backoff,
    n + 1, in memory dict/map/hashmap, hash map/table, binary search, b/r tree, bloom filter, at startup/import/boot,
    axios, lodash, numpy, pandas, boto3, sqlalchemy, pydantic, httpx, asyncio, orm, prisma, hibernate, beautifulsoup, zod
    """,
    weak="""
    async, await, cache, cached, caches, redis, postgres, mongo, kafka, rabbitmq, celery, s3, lambda, cron, grpc, rest,
    regex, sql, join, joins, index, thread, threads, lock, worker, queue, handler, controller, middleware, class, module,
    library, helper, wrapper, callback, promise, array, arrays, dict, struct, buffer, serializes, deserializes, parses,
    spawns, retries, backoff, recursion, recursive, recursively, algorithm, heap, trie, transaction, upsert, upserts, shard,
    replica, microservice, backend, singleton, exception, exceptions, sentry, env, config, flag, payload, endpoint, batches,
    cursor, dto/dtos, chunks, outbox, acquires, writes/inserts to/into the, maps rows, hydrates, enqueues
    """,
    pattern=r"\bO\((?:1|n|log)[^()]*\)|\b(?:src|lib|pkg|internal)/[\w/]+\.\w+",
    cues="(/",
)
_ENOUGH = 4
_SHARED = 3


def check(server: Server) -> Iterator[Problem]:
    # On a server for databases or queues, those words are the subject.
    unnamed = _MACHINERY - server.name_stems
    uses = Counter(
        w for tool in server.described for w in stems(tool.description) & unnamed
    )
    for tool in server.described:
        if not tool.sentences:
            continue
        machinery = unnamed - tool.parameter_stems
        found = not _is_for_machinery(tool) and _is_all_plumbing(tool, machinery)
        if found and not _is_its_subject(tool, uses):
            yield _problem(tool, tool.sentences[0])
        elif server.ruleset > 1 and (sign := _inner_workings(tool)):
            yield _problem(tool, sign.sentence)
        elif found:
            yield replace(_problem(tool, tool.sentences[0]), weight="excused")


def _problem(tool: Tool, sentence: str) -> Problem:
    message = (
        f"the description is about the code, {quoted(sentence)};"
        " say what a caller learns or changes"
    )
    return Problem(message, tool)


def _is_all_plumbing(tool: Tool, machinery: frozenset[str]) -> bool:
    if not _is_plumbing(tool.sentences[0], machinery):
        return False
    rest = [each for each in tool.sentences if not _is_plumbing(each, machinery)]
    told = tool.specifics(" ".join(rest)) - machinery - _ALSO_PLAIN
    return len(told) < _ENOUGH and not _tells_result(tool, machinery)


def _is_its_subject(tool: Tool, uses: Counter[str]) -> bool:
    """Whether callers come for the technology, as with "Connect to a MySQL database"."""
    opening = tool.sentences[0]
    mechanism = _MECHANISM.search(opening)
    if (mechanism and not stems(mechanism[0]) & tool.name_stems) or _CODE.search(
        opening.partition(":")[0]
    ):
        return False
    technology = stems(opening) & _MACHINERY
    if not topics_of(name_nouns(tool) - _MACHINERY):
        # Technical words are out of place only under a name from everyday life.
        return True
    inputs = stems(" ".join(each.description for each in tool.inputs))
    is_shared = any(uses[word] >= _SHARED for word in technology)
    has_its_verb = stem((words(opening) or [""])[0]) in tool.name_stems
    is_incidental = has_its_verb and len(technology) < _SHARED
    is_for_developers = tool.name_stems & _DEVELOPERS_NOUNS or _ANY_SUCH.search(opening)
    return bool(technology & inputs or is_for_developers) or is_shared or is_incidental


def _inner_workings(tool: Tool) -> Sign | None:
    signs = signs_in(tool, [_INNER_WORKINGS])
    if len({each.phrase for each in signs}) < 2 or _may_name_technology(tool):
        signs = [each for each in signs if each.weight > 1]
    if not signs or _ANY_SUCH.search(tool.description):
        return None
    sign = signs[0]
    # A tool that lists technical things has to name them.
    may_be_subject = len(signs) == 1 or ("list" in tool.name_stems and len(signs) == 2)
    if (
        may_be_subject
        and sign.phrase.isalpha()
        and not topics_of(name_nouns(tool) - _MACHINERY)
    ):
        return None
    rest = " ".join(each for each in tool.sentences if each != sign.sentence)
    before = sign.sentence.lower().partition(sign.phrase.lower().split()[0])[0]
    told = tool.specifics(f"{rest} {before}") - _MACHINERY - _ALSO_PLAIN
    return sign if len(told) < _ENOUGH else None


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


def _may_name_technology(tool: Tool) -> bool:
    """Whether technical words are to be expected, or come beside its real subject."""
    is_technical = tool.name_stems & _DEVELOPERS_NOUNS or _is_for_machinery(tool)
    said = stems(tool.description) - _MACHINERY - _ALSO_PLAIN
    return bool(
        is_technical or said & name_nouns(tool) or _ANY_SUCH.search(tool.description)
    )
