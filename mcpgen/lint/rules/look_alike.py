"""Two tools that read alike and do not say how they differ.

The model will pick between them by chance. Sentences and words that most tools
share are left out of the comparison. It is enough for one to name the other.
In rule set 2 it is info for tools that require different arguments, and for a variant
whose text says much that the other's does not.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from mcpgen.lint import english
from mcpgen.lint.rules import SAYS_NOTHING
from mcpgen.lint.subject import Problem, Server, Tool, Weight
from mcpgen.lint.words import stem, stems, word_set, words

SEVERITY = "warning"
YIELDS_TO = SAYS_NOTHING
BAD = """
tools:
  find_orders:
    description: Finds a customer's orders by date and status.
    annotations: {readOnlyHint: true}
  search_orders:
    description: Searches the orders of a customer by status or date.
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  find_orders:
    description: Finds a customer's orders by date and status. For words in them, use search_orders.
    annotations: {readOnlyHint: true}
  search_orders:
    description: Finds orders whose notes or product names hold a keyword.
    annotations: {readOnlyHint: true}
"""

# The share of words in common that is too much, by whether the names mean the same
# and whether the parameters are the same.
_NEEDED = {
    (True, True): 0.35,
    (True, False): 0.5,
    (False, True): 0.6,
    (False, False): 0.7,
}
_MOST_SCORED = 24
_MOST_COMPARED = 3
# A text with this many words in common with a longer one may be contained in it.
_MUCH = 5
_DISCOUNT = 0.1
# A word is rare if at most this many tools use it.
_RARE = 3
_DIRECTION = re.compile(" (?:in)?to ")
_GIVES_MANY = word_set("list search query")
_PLURAL = re.compile(r"[^su]s$")
_VERBS = english.READ_VERBS | english.WRITING_VERBS
_FILLER_OR_VERBS = english.FILLER | _VERBS
_EMPTY_IN_A_NAME = (
    english.READ_VERBS
    | english.FUNCTION_WORDS
    | stems("info information data detail record v2 v3 2 new")
)
# These count as filler in other rules, but often are what sets two tools apart.
_TELLING = stems(
    "all one single multiple many id name user order task job type time current"
)
# These share a stem with a verb for reading.
_PLURAL_NOUNS = word_set("lists views checks queries searches returns")
_RUNS = dict.fromkeys(stems("execute exec evaluate eval invoke"), "run")
_BETTER = stems("enhanced improved robust")
_EFFECTS = stems("create update delete")
_CONTRASTS = [
    set(pair.split("/"))
    for pair in word_set("""
        left/right first/last head/tail start/end beginning/end top/bottom in/out into/out
        into/over out/over up/down on/off before/after next/previous forward/back min/max
        minimum/maximum highest/lowest ascending/descending names/values keys/values
        incoming/outgoing inbound/outbound sent/received row/column rows/columns
        public/private open/closed local/remote increment/decrement upper/lower
        horizontal/vertical followers/following enable/disable hourly/daily
        quick/detailed light/full basic/full basic/detailed essential/comprehensive brief/detailed
    """)
]
_CONTRASTING = frozenset(word for pair in _CONTRASTS for word in pair)


def check(server: Server) -> Iterator[Problem]:
    said = {tool: _said(tool) for tool in server.offered if tool.description}
    namesakes = _namesakes(said) if server.ruleset > 1 else {}
    for tool, rivals in _rivals(said).items():
        alike = (each for each in rivals if _confusable(tool, each, said))
        twin = next(alike, namesakes.get(tool))
        if twin is None:
            continue
        message = (
            f"the description reads like that of `{twin.name}`;"
            " say how they differ, and when to use the other"
        )
        if server.ruleset == 1:
            yield Problem(message, tool)
            continue
        weight: Weight = "minor" if _is_harmless(tool, twin, said) else "full"
        yield Problem(message, tool, topic=_pair(tool, twin), weight=weight)


def _is_harmless(one: Tool, other: Tool, said: dict[Tool, frozenset[str]]) -> bool:
    """Whether something other than the wording tells them apart."""
    if one.sentences[:1] == other.sentences[:1]:
        return False
    mine, theirs = (frozenset(words(each.sentences[0])) for each in (one, other))
    has_numbers = any(map(str.isdigit, mine ^ theirs))
    has_directions = {"to", "from"} <= one.name_words ^ other.name_words
    if has_numbers or has_directions or _required(one) != _required(other):
        return True
    is_variant = one.name_words < other.name_words or other.name_words < one.name_words
    return (
        is_variant
        and min(len(said[one] - said[other]), len(said[other] - said[one])) >= _MUCH
    )


def _namesakes(tools: Iterable[Tool]) -> dict[Tool, Tool]:
    """Briefly described tools whose names mean the same and that need the same inputs."""
    first_with: dict[object, Tool] = {}
    found: dict[Tool, Tool] = {}
    for tool in tools:
        if len(tool.sentences) > 2 or not _has_own_topic(tool):
            continue
        topic = tuple(
            _RUNS.get(word, word) for word in _topic(tool) if word not in _BETTER
        )
        key = topic, _required(tool), _gives_many(tool), _reads(tool)
        other = first_with.setdefault(key, tool)
        is_told_apart = _names(tool, other) or _names(other, tool)
        if other.name != tool.name and not (
            is_told_apart or _are_parallel(tool, other)
        ):
            found |= {tool: other, other: tool}
    return found


def _has_own_topic(tool: Tool) -> bool:
    """Whether its name says more than a word that many of the server's tools have."""
    topic, server = _topic(tool), tool.server
    is_common = len(server.tools) > _RARE and server.subject_stems.issuperset(topic)
    return len(topic) > 1 or (bool(topic) and not is_common)


def _pair(one: Tool, other: Tool) -> str:
    """The same for both tools, and for all that are listed twice under one prefix."""
    shorter, longer = sorted((one.name, other.name), key=lambda name: (len(name), name))
    if one.description == other.description and longer.endswith(shorter):
        return longer.removesuffix(shorter)
    return f"{shorter} {longer}"


def _said(tool: Tool) -> frozenset[str]:
    found = stems(tool.own_text)
    kept = (found - english.FILLER - tool.server.shared_stems) | (
        found & (_TELLING | tool.name_stems)
    )
    return frozenset(
        map(
            english.meaning,
            kept - english.READ_VERBS - (english.FUNCTION_WORDS - _TELLING),
        )
    )


def _topic(tool: Tool) -> tuple[str, ...]:
    """The telling words of its name, in order: `tags_for_task` is not `tasks_for_tag`."""
    return _telling_words(tool.name)


@lru_cache(maxsize=1 << 12)
def _telling_words(name: str) -> tuple[str, ...]:
    return tuple(
        english.meaning(stem(word))
        for word in words(name)
        if stem(word) not in _EMPTY_IN_A_NAME or word in _PLURAL_NOUNS
    )


def _rivals(said: dict[Tool, frozenset[str]]) -> dict[Tool, list[Tool]]:
    """For each tool, the few that read most like it. The work for each is bounded."""
    counts = Counter(word for found in said.values() for word in found)
    groups: dict[object, list[Tool]] = defaultdict(list)
    for tool, found in said.items():
        # Texts that are alike must share one of their rarer words.
        rarest = sorted(found, key=lambda word: (counts[word], word))
        needed = rarest[: int(len(rarest) * (1 - _NEEDED[False, True])) + 1] or [""]
        rare = (word for word in rarest if counts[word] <= _RARE)
        same_text = [(0, tool.description)] if tool.server.ruleset > 1 else []
        for key in dict.fromkeys([*same_text, _topic(tool), *needed, *rare]):
            groups[key].append(tool)
    near: dict[Tool, dict[Tool, None]] = {tool: {} for tool in said}
    for group in sorted(groups.values(), key=len):
        for index, tool in enumerate(group):
            if len(near[tool]) < _MOST_SCORED:
                start = max(0, index - _MOST_SCORED // 2)
                near[tool] |= dict.fromkeys(group[start : start + _MOST_SCORED])
    return {tool: _most_alike(tool, others, said) for tool, others in near.items()}


def _most_alike(
    tool: Tool, others: Iterable[Tool], said: dict[Tool, frozenset[str]]
) -> list[Tool]:
    scores = {
        other: 2
        if other.description == tool.description
        else _likeness(said[tool], said[other])
        for other in others
        if other.name != tool.name
    }
    alike = [other for other, score in scores.items() if score >= _NEEDED[True, True]]
    return sorted(alike, key=scores.__getitem__, reverse=True)[:_MOST_COMPARED]


def _confusable(one: Tool, other: Tool, said: dict[Tool, frozenset[str]]) -> bool:
    if one.description == other.description:
        return True
    if _names(one, other) or _names(other, one) or _are_parallel(one, other):
        return False
    if one.server.ruleset > 1 and _open_alike(one, other):
        return True
    common = said[one] & said[other]
    likeness = _likeness(said[one], said[other])
    if english.is_foreign(one.description):
        return stems(one.own_text) == stems(other.own_text)
    same_inputs = _inputs(one) == _inputs(other)
    same_topic = _topic(one) == _topic(other)
    if _gives_many(one) != _gives_many(other) or _reads(one) != _reads(other):
        return stems(one.own_text) == stems(other.own_text) and same_inputs
    beyond_names = common - {*_topic(one), *_topic(other)}
    if likeness < _NEEDED[same_topic, same_inputs]:
        return False
    if same_topic:
        # Where both say little, the inputs are what sets them apart.
        return same_inputs or len(beyond_names) >= 2
    if _are_opposites(one, other) or _is_qualified(one, other):
        return False
    return len(beyond_names) >= 3 and not _spell_out_their_names(one, other)


def _open_alike(one: Tool, other: Tool) -> bool:
    """Whether they begin with the same sentence, and need the same arguments."""
    first = one.own_text.partition("\n")[0]
    is_same = first == other.own_text.partition("\n")[0] and len(words(first)) > 3
    return is_same and _required(one) == _required(other)


def _likeness(mine: frozenset[str], theirs: frozenset[str]) -> float:
    """The share of words in common, or of the shorter text's words that the longer has."""
    common = len(mine & theirs)
    shorter = min(len(mine), len(theirs))
    # Long texts share their sections on arguments and errors, and that is harmless.
    of_shorter = common / shorter if _MUCH <= common <= shorter <= 3 * _MUCH else 0
    return max(common / (len(mine | theirs) or 1), of_shorter - _DISCOUNT)


def _are_parallel(one: Tool, other: Tool) -> bool:
    """Whether they are worded alike on purpose, and differ in the word that matters."""
    mine, theirs = one.own_words, other.own_words
    only_mine, only_theirs = mine - theirs, theirs - mine
    if _contrast(only_mine, only_theirs) or _contrast(
        one.name_words - other.name_words, other.name_words - one.name_words
    ):
        return True
    differing = only_mine | only_theirs
    if any(word[:2] == "un" and word[2:] in mine | theirs for word in differing):
        return True
    if _topic(one) == _topic(other):
        return False
    effects = [_EFFECTS.intersection(_topic(tool)) for tool in (one, other)]
    if all(effects) and effects[0] != effects[1]:
        return True
    if _opens_with_its_own(one, other) and _opens_with_its_own(other, one):
        return True
    return _tells_its_name(only_mine, one, other) and _tells_its_name(
        only_theirs, other, one
    )


def _opens_with_its_own(tool: Tool, rival: Tool) -> bool:
    """Whether a word of its name is in its first sentence, and nowhere in the rival's."""
    mine, theirs = (" ".join(each.sentences[:1]).lower() for each in (tool, rival))
    own = tool.name_words - rival.name_words
    nouns = (
        each for each in own if len(each) > 3 and stem(each) not in _FILLER_OR_VERBS
    )
    return any(each in mine and stem(each) not in theirs for each in nouns)


def _contrast(mine: frozenset[str], theirs: frozenset[str]) -> bool:
    may_contrast = not _CONTRASTING.isdisjoint(mine)
    return may_contrast and any(pair & mine and pair & theirs for pair in _CONTRASTS)


def _tells_its_name(said: frozenset[str], tool: Tool, rival: Tool) -> bool:
    """Whether `said` has a word in which the tool's name differs from its rival's."""
    differing = tuple(tool.name_stems - rival.name_stems - _VERBS)
    telling = (word for word in said if word not in english.FUNCTION_WORDS)
    return any(stem(word).startswith(differing) for word in telling)


def _are_opposites(one: Tool, other: Tool) -> bool:
    """As "an address into coordinates" and "coordinates into an address" are."""
    mine, theirs = (
        [tool.specifics(half) for half in _DIRECTION.split(tool.own_text, maxsplit=1)]
        for tool in (one, other)
    )
    return bool(mine[0] & theirs[-1] - theirs[0] and theirs[0] & mine[-1] - mine[0])


def _is_qualified(one: Tool, other: Tool) -> bool:
    """Whether one is the other with a telling word put in: "double moving average"."""
    mine, theirs = stems(one.own_text), stems(other.own_text)
    is_within = mine < theirs or theirs < mine
    is_within &= len(one.sentences) == len(other.sentences)
    return is_within and 0 < len((mine ^ theirs) - english.FILLER) <= 2


def _spell_out_their_names(one: Tool, other: Tool) -> bool:
    """Whether the descriptions hold the very words in which the names differ."""
    differences = [
        (_says(tool, word), _says(rival, word))
        for tool, rival in ((one, other), (other, one))
        for word in {*_topic(tool)} - {*_topic(rival)}
    ]
    return (True, False) in differences or all(own for own, _ in differences)


def _says(tool: Tool, name_word: str) -> bool:
    """Names abbreviate: `app` is "application"."""
    said = map(english.meaning, stems(tool.own_text))
    return any(each.startswith(name_word[:5]) for each in said)


def _reads(tool: Tool) -> bool:
    verbs = (w for w in map(stem, words(tool.name)) if english.meaning(w) in _VERBS)
    return next(verbs, "get") in english.READ_VERBS


def _gives_many(tool: Tool) -> bool:
    name = words(tool.name)
    if _GIVES_MANY.intersection(name):
        return True
    plurals = [w for w in name if _PLURAL.search(w) and stem(w) not in _EMPTY_IN_A_NAME]
    # `sites_get` is named for its group, and says "Gets a site".
    text = tool.description.lower()
    return any(word in text or stem(word) not in text for word in plurals)


def _required(tool: Tool) -> frozenset[str]:
    return frozenset(tool.required)


def _inputs(tool: Tool) -> set[str]:
    return {each.name for each in tool.parameters}


def _names(tool: Tool, other: Tool) -> bool:
    text = tool.description
    return other.name in text and other.name in tool.siblings_in(text)
