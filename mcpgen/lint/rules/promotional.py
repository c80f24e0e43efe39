"""A description that praises the tool.

Praise says nothing about which requests fit, yet models do favour tools that boast,
and so choose them where another was right. In rule set 2, a little praise in a
long description is info.
"""

import re
from collections.abc import Iterator

from mcpgen.lint.english import FUNCTION_WORDS
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.signs import Signs, convincing_sign
from mcpgen.lint.subject import Problem, Server, Tool, Weight
from mcpgen.lint.wording import quoted
from mcpgen.lint.words import stem, stems, word_set, words

SEVERITY = "warning"
BAD = """
tools:
  search_flights:
    description: The most powerful flight search ever, with blazing-fast results!
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  search_flights:
    description: Finds direct flights between two airports on a date, cheapest first.
    annotations: {readOnlyHint: true}
"""

_BOAST = Phrases(r"""
    amazing(?:ly)?|awesome|incredibl[ey]|fantastic|phenomenal|stunning
    |astonishing(?:ly)?|superb|revolutionary|revolutioni[sz]\w+|ground-?breaking
    |unbeatable|unrivall?ed|unparalleled|unsurpassed|unequall?ed|peerless
    |flawless(?:ly)?|effortless(?:ly)?|supercharge[sd]?|turbo-?charg\w+|magical(?:ly)?
    |indispensable|must-have|blazing(?:ly)?|unleash\w*|mind-blowing|jaw-dropping
    |marvell?ous|wonderful
    |(?:world|best[-\ ]in|top[-\ ]of[-\ ]the)[-\ ](?:class|line|breed)
    |(?:industry|market|world)[-\ ]leading
    |(?:cutting|bleeding)[-\ ]edge|state[-\ ]of[-\ ]the[-\ ]art|game[-\ ]chang\w+
    |(?<!the\ )next[-\ ]gen(?:eration)?(?=_\w)|award[-\ ]winning|lightning[-\ ](?:fast|quick)
    |top[-\ ]notch|second_to_none|gold[-\ ]standard|hands[-\ ]down|to_the_next_level
    |say_goodbye|a_breeze|(?:five|5)-star|one[-\ ]stop|enterprise[-\ ]grade
    |like_never_before|look_no_further|like_magic|the_ultimate|the_premier
    |(?:trusted|loved|used|chosen)_by_(?:over_)?(?:thousands|millions|[\d,]{4,}|top_
        |leading_|fortune)\w*
    |you(?:'ll|_will)_(?:love|ever_need|never_(?:need|go_back)|be_amazed)
    |won't_(?:regret|be_disappointed)
    |(?:nothing|no_other_\w+)_(?:else_)?(?:comes_close|compares|beats|can_match)
    |(?:world's|industry's)_(?:best|most|\w+est|leading)
    |(?:better|faster|smarter|superior|more_\w+)_(?:than|to)_(?:any|all|every
        |the)_?(?:other|compet|alternativ|rival|rest)\w*
    |(?:outperforms?|beats|outshines?)_(?:all|any|every|the_comp)\w*
    |the_competition\W*$
    |(?:the|our)_(?:very_|single_|absolute_)?(?:best|finest|greatest|smartest|easiest
        |most_(?:powerful|advanced|accurate|reliable|trusted|comprehensive|capable
        |intelligent)|fastest)(?:,|_and|_way|_choice|(?:_[\w-]+){0,3}_(?:tool|engine
        |solution|platform|ever|on_the_(?:market|planet)|in_the_(?:world|industry|business)
        |out_there|anywhere))
    |the_(?:\w+iest|best|\w+est|most_\w+)_(?:[\w-]+_){0,3}(?:experience|you(?:'ll|_will
        |_can|_have)_(?:ever_)?(?:find|see|use|buy)|money_can_buy|ever_(?:made|built
        |created))
    |(?:superior|better|faster|ahead|unlike)_(?:\w+_){0,3}(?:competing|competitors?
        |rivals?)
    |\d+x_(?:faster|better|more)
    |never_been_(?:so_\w+|this_\w+|more_\w+|\w+er)
    |(?:easier|faster|better|smarter|simpler)_than_ever
    |swears?_by
    |no_(?:rival|competitor|competing)
    |(?:join|by)_(?:the_)?(?:thousands|millions)
    |in_a_(?:league|class)_of_its_own|why_settle|like_a_pro|raves?_about|zero_effort
    |(?:adored|beloved|acclaimed|praised)
    |the_definitive|(?:start|try_it|sign_up)_for_free|next[-\ ]level_of
    |(?:sign_up|get_started|subscribe)_(?:now|today)
    |(?:\#1|number[-\ ]one)_(?:\w+_){0,2}(?:tool|choice|solution)
    |try_it_(?:now|today)|upgrade_(?:now|today)|(?:get|save|enjoy)_\d+%_off
    |(?:won't|not|never)_find_a_(?:better|faster|more)|the_envy_of|in_the_dust
    |highly_(?:recommended|rated|acclaimed)_by
    |^(?:simply_|by_far_)?the_(?:best|fastest|most_\w+)_(?:\w+_){1,3}(?:available
        |around|there_is)\W*$
""")
# One of these may be plain fact. Two are a sales pitch.
_PRAISE = Phrases(r"""
    powerful|seamless(?:ly)?|robust|innovative|intuitive|elegant|beautiful(?:ly)?
    |delight\w*|brilliant|excellent|exceptional(?:ly)?|remarkabl[ey]|impressive
    |perfect(?:ly)?|superior|premium|ultimate|unmatched|sophisticated|smartest|fastest
    |instantly|super|insanely|extremely|magic|guaranteed|hassle|empower\w*|elevate
    |boost|unlock|productivity|enjoy|favou?rite|loved?|proven|trusted|great|versatile
    |legendary|acclaimed|outstanding|renowned|flagship|ease|rock[-\ ]solid|definitive
    |leading|finest
    |unique(?:ly)?_(?:powerful|capable)
    |exciting|thrilling|gorgeous|sleek|slick|stellar|terrific|tremendous|extraordinary
    |unbelievabl[ey]|spectacular|fabulous|epic|elite|smart(?:er)?|blazing|lightning
    |ultra[-\ ]fast|speedy|painless|frictionless|bulletproof|battle-tested|transform_your
    |your_(?:business|workflow|life)|(?<=[a-z])!(?=\s|$)
""")


# "Outstanding and unmatched invoices" praises nothing.
_OFTEN_FACT = word_set("""
    boost epic extremely fastest favorite favourite great guaranteed instantly leading
    lightning magic outstanding perfect premium smart super trusted unlock unmatched
""")
# Facts are told impersonally. Beside praise, these make it a pitch.
_PITCH = Phrases(r"""
    our|we|you(?:'ll|_will)|ever|simply|truly|so_(?:easy|fast|good)
    |available_(?:today|anywhere)|most|experience
""")
_CITED = re.compile(r'(?:such as|like) "[^"]*"')
_MANY_WORDS = 40
_ADVERT = Signs(
    "an advertisement",
    strong="""
    peace of mind, at your fingertips, like a boss, made easy/simple, the smart/easy/modern/smarter way, the future of,
    never miss/worry/lose/struggle/wait, tired of, no more guesswork/headaches/spreadsheets/hassle/waiting, level up, stay ahead,
    delight/wow/impress/dazzle your, transform/elevate/boost/grow/skyrocket/streamline/empower/unlock/maximize/maximise your,
    the power of, full potential, actionable insights, you deserve, secret weapon, click/tap away, your dream, that converts/sells/wows, best friend, superpowers, reimagined, redefined,
    in just one/a/seconds, in no time, in a snap/flash/heartbeat, in the blink, with ease/confidence, hassle/stress free,
    work smarter, save time and, save hours, ^ experience/discover/imagine/meet the/a/your, ^ introducing, welcome to, thank us,
    all in one solution/platform, every time guaranteed, teams/customers/users/developers love/trust, sit back, done right, second to none,
    go to solution/tool, competitive edge, drive growth/results/revenue, synergy, turnkey, you can trust/count
    """,
    weak="""
    powerful, seamless, seamlessly, smart, smarter, intelligent, insights, solution, ultimate, perfect, beautiful, easy,
    easily, effortless, instantly, fast, best, leading, trusted, innovative, ai powered/driven, unlock, love, happy, success,
    journey, experience, exclusive, proven, modern, compelling, in seconds, !, you'll, your business/team/brand
    """,
    plain="""
    with confidence score/scores/level/levels/interval/intervals,
    best match/matches/matching/first/result/results/score/fit/bid/ask/price/effort/seller/sellers/selling,
    fast forward/path/mode, leading zero/zeros/whitespace/spaces/slash/and, success or/rate/status,
    smart contract/contracts/meter/plug/home/playlist, exclusive lock/of/end, journey time/times
    """,
)


def check(server: Server) -> Iterator[Problem]:
    for tool in server.described:
        boasts, praise = _found(_BOAST, tool), _found(_PRAISE, tool)
        if boasts or _is_a_pitch(praise, tool):
            phrases = [*boasts, *praise]
            shown = ", ".join(map(quoted, phrases[:3]))
            message = f"the description sells the tool ({shown}); state what it does"
            is_mild = _is_an_aside(phrases, tool) or (
                not boasts and len(tool.own_words) > _MANY_WORDS
            )
            weight: Weight = "minor" if is_mild and server.ruleset > 1 else "full"
            yield Problem(message, tool, phrase=phrases[0], weight=weight)
        elif server.ruleset > 1 and (sign := convincing_sign(tool, [_ADVERT])):
            message = f"the description sells the tool ({quoted(sign.phrase)}); state what it does"
            is_mild = (
                _is_an_aside([sign.phrase], tool) or len(tool.own_words) > _MANY_WORDS
            )
            yield Problem(
                message, tool, phrase=sign.phrase, weight="minor" if is_mild else "full"
            )


def _is_an_aside(phrases: list[str], tool: Tool) -> bool:
    """Whether a little praise follows a first sentence that plainly says what it does."""
    first = tool.sentences[0]
    is_plain = (
        not any(each in first for each in phrases) and len(tool.specifics(first)) > 2
    )
    return is_plain and len(phrases) <= 2 and len(tool.own_words) > _MANY_WORDS / 2


def _found(phrases: Phrases, tool: Tool) -> list[str]:
    matches = (
        match[0]
        for each in tool.sentences
        for match in phrases.all_in(_CITED.sub(" ", each))
    )
    found = {each.lower(): each for each in matches}.values()
    return [each for each in found if each == "!" or not _is_its_subject(each, tool)]


def _is_a_pitch(praise: list[str], tool: Tool) -> bool:
    opinions = [each for each in praise if each.lower() not in _OFTEN_FACT]
    if opinions and len(praise) > 1 + len(tool.description) // 600:
        return True
    return any(
        _PITCH.search(sentence) or sentence.removeprefix("A ").startswith(word)
        for word in opinions
        for sentence in tool.sentences
        if word in sentence and word != "!"
    )


def _is_its_subject(phrase: str, tool: Tool) -> bool:
    """As "award-winning" is for `list_awards`."""
    said = [stem(word) for word in words(phrase) if stem(word) not in FUNCTION_WORDS]
    return stems(phrase) <= tool.name_stems or not tool.name_stems.isdisjoint(said[:1])
