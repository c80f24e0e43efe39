"""A note for the tool's developers: a remark, a ticket, its history or a leftover.

The model takes every word as guidance, and cannot ask the colleague or open the ticket.
Move the note to a comment, and say what the tool does today. In a long description
it is info, and so is a notice that names the tool to use instead.
"""

import re
from collections import Counter
from collections.abc import Iterator
from string import digits

from mcpgen.lint.rules import SAYS_NOTHING
from mcpgen.lint.signs import Signs, convincing_sign
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.wording import quoted
from mcpgen.lint.words import stems

SEVERITY = "warning"
YIELDS_TO = (*SAYS_NOTHING, "hidden-instructions")
BAD = """
tools:
  get_invoice:
    description: Returns one invoice. Rounding is still off, will sort it out after the demo.
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  get_invoice:
    description: Returns one invoice's vendor and due date, with its total rounded to cents.
    annotations: {readOnlyHint: true}
"""

_FIRST_NAMES = """
    aaron adam ahmed aisha alex ali alice amir amy ana andre andrew andy anna anya arjun
    ben bob brad brian carl carla carlos carol chen chris dan dana daniel dave david
    deepak diego dmitri doug elena emily emma eric erin fatima fred gary george greg hannah
    hassan ian igor ines ivan jake james jamie jane jason jeff jen jenna jenny jess jim
    joe john jon jorge jose josh juan karen kate katie keith ken kenji kevin kim kyle lars
    laura lee lena leo liam lin linda lisa lucas luis luke marco marcus maria marta martin
    mary matt maya meg megan mei mia michael miguel mike nadia nate neha nick nina noah
    olga oliver omar pablo paul pedro pete peter phil priya rachel rahul raj ravi rick rob
    rosa ryan sam sandra sanjay sara sarah scott sean simon sofia stefan steve sue sven
    tara ted tim todd tom tomas tony vik vikram wei yuki zach zoe
""".split()  # noqa: SIM905
_NAMES = "/".join(_FIRST_NAMES)
_OWNERS = "/".join(f"{name}'s" for name in _FIRST_NAMES)
_DAYS = "monday/tuesday/wednesday/thursday/friday/eod/eow"
_MONTHS = (
    "january/february/march/april/june/july/august/september/october/november/december"
)

_REMARK = Signs(
    "a note to colleagues",
    strong=f"""
    i think/guess/believe/hope/forgot/added/wrote/made/copied/changed/tried/know/was/havent/dont/didnt/cant/just/promise/swear,
    i'll, ^ i'm/i've, we should/really/need/probably/havent/never/forgot/decided/agreed/might/still/used/moved/switched/dropped/added/had/were,
    we'll, let's, let me/us know, ping/ask/bug/blame/dm/slack/tell/message me/us,
    can/could someone/somebody/anyone, can/could you double/check/take/look/review/confirm/fix,
    someone/somebody should/needs/please/else's, whoever touches/wrote/reads/owns/maintains/picks/inherits/added, note to self/team/reviewers/devs,
    future me, sorry, apologies, lol, ugh, oops, yolo, meh, yikes, fyi, btw, afaik, iirc,
    imo, imho, tbh, idk, pls, plz, thx, ptal, lgtm, wtf, hey, guys, folks, cheers, good luck,
    fingers crossed, ? ?, ^ nb, who wrote/owns/added this, not super/very/too happy/sure/proud,
    dont/not change/reorder/remove the/this order/code/logic/line, hopefully, hack/hacky/hacked/kludge/janky,
    ^ not sure, not sure why/if/this/it/who/anyone, no idea/clue, dont ask why/me, dont touch,
    do not touch, dont/not judge, here be dragons, for some reason, god knows, nobody/noone knows/remembers/uses,
    as agreed/discussed, per our/discussion, per the meeting/call/thread/discussion/chat,
    at/in/after standup, gets/get back to us/me, is back from,
    ask/ping/per/thanks/cc/blame/bug/contact/see/tell {_NAMES},
    talk/speak/check/sync/checked/discussed to/with {_NAMES}, ^ owner/maintainer/poc/reviewer/reviewers/devs :, my next/last pr/commit,
    {_NAMES} said/says/wants/wanted/asked/wrote/knows/owns/will/is/was/has/added/left/made/thinks/needs/to,
    added/written/requested/owned/maintained/built by/for {_NAMES}, until {_NAMES},
    ask/ping/bug the backend/platform/infra/data/dev/api/ops team,
    will fix/document/revisit/refactor/tidy/redo, ^/i/we will write/add/clean/finish/sort/update, will write/add proper/real/better/docs/tests, will sort/clean it/this out/up,
    fix/clean/revisit/refactor/document/finish later,
    clean/tidy this/it up, needs/need cleanup/refactoring/refactor/rewrite/work/love/tests/docs,
    should probably/really, probably should/needs/broken/fine/dead/unused/wrong, leaving/leave as is,
    leaving/keeping this/it here/in/for/around, tech debt, quick and dirty, good enough,
    works on my, seems to work, should work, mostly/kinda/sorta works, kinda, sorta, gonna, dunno,
    after/before the demo/launch/offsite/hackathon/freeze/holidays, next/last/this sprint,
    blocked on the/a, band aid, bandaid, stopgap, copy pasted/pasta, copied/stolen/lifted/cribbed from,
    the intern, dead code, on call knows, when i/we get/have, if this/it breaks
    """,
    weak=f"""
    i, we, us, our, we're, we've, me, {_NAMES}, {_OWNERS}, {_DAYS}, for now, at some point, eventually,
    someday, later, probably, maybe, apparently, somehow, really, actually, anyway,
    happy with, ships, yell, complain, mad, it/this breaks, or else, weird, broken, buggy, flaky, breaks, slow, wrong, careful, properly, nobody,
    please, thanks, note :, nb, heads up, reminder :, team, double check, revisit, workaround,
    anymore, refactor, cleanup, codebase, frontend, qa, devs, backend/platform/mobile/data/infra team, rollout, deploy,
    signed/signs off, sign off, approved by, ping, slack, discuss, decide, supposed to, ought,
    should be, needs to, keep in sync/step, remember to, dont forget, for real, honestly, hope, guess, sure, bit, a mess,
    ugly, messy, gross, cursed, spaghetti, pain, annoying, dumb, silly, stupid, funny, odd, magic, lazy, vacation, on leave, quit, left the, contractor,
    the other one, this one, this thing, blows/blew up, falls over, works fine/ok, is fine, though, tho, cuz, b / c,
    ?, !, ..., next week/quarter/month, asap, finance/legal/marketing/ops/product/sales/support asked/wanted/wants/said/needs
    """,
    pattern=r"""
    (?<![\w.])@(?!param|return|throws|type|deprecated|see|mention|user|name|me\b|here|channel|every)
        [a-z]{3,}(?=[,:]?\ [a-z]|\W?$)
    |\b(?:[Aa]sk|[Pp]ing|[Tt]alk\ to|[Cc]heck\ with)\ [A-Z][a-z]+\ (?:if|before|first|about|for|why|in|on)\b
    |\s(?:--?|—)\ ?[A-Z]{2}$|\ [:;]-?[)(](?!\w)|\ \#[a-z]+-[a-z]+\b
    """,
    cues="@#:;-—kg",
)
_TICKET = Signs(
    "a reference to a ticket",
    strong="""
    of the prd, see/per/in the ticket/epic/prd/rfc/story/postmortem, see/per ticket/jira/epic/linear/slack, spec on/in confluence/notion,
    acceptance criteria, hotfix, bugfix, quick fix, fix/patch/workaround for the/bug/issue,
    part of the epic, user story, story points, tracked in/under, design doc, follow up to/from,
    requested by product/sales/finance/support/marketing/legal/ops, feature request from
    """,
    weak="ticket, epic, jira, sprint, backlog, roadmap, okr, milestone, implements, closes, fixes, pr, bug, incident, q1/q2/q3/q4, phase, spike, mvp",
    pattern=r"""
    (?:^\W*|(?i:\b(?:see|per|for|from|in|under|ref|re|fix\w*|clos\w+|implement\w*|resolv\w+|address\w+
        |ticket|jira|issue|story|by|on|of|to|after|until|and)\W{1,3})|(?<!number\ )(?<!id\ )(?<!ID\ )(?<!key\ )(?<!code\ )[(\[,.;:]\ ?)
        (?!(?:ISO|RFC|ICD|UTF|SHA|AES|RSA|CVE|CWE|BCP|GPT|COVID|IEEE|ERC|EIP|BIP|BEP|TRC|BRC|BSV|PEP|EAN|ISBN
            |GTIN|UPC|WGS|EPSG|SOC|FIPS|NIST|CRC|MD|PHQ|GAD|DSM|ITU|NAICS|SKU|UTC|GMT|PM|CP|ES)-)
        (?:[A-Z][A-Z0-9]{1,9}|gh|jira)-\d{2,6}\b(?!-)
    |(?<![\w&])\#\d{2,5}\b|\b(?:INC|CHG|REQ|RITM|PRB|CR)\d{4,}
    |(?i:\b(?:ticket|bug|issue|story|pr|mr|sprint|zendesk|incident)\ [\#!]?\d{2,}\b)
    |/browse/[A-Z]+-\d|/(?:issues|pull)/\d
    """,
    cues=digits,
)
_HISTORY = Signs(
    "the tool's history",
    strong=f"""
    used to be/live/return/take/do/have/call/work, this/it used to, ^ originally/formerly/previously/initially/historically,
    formerly/previously/originally called/known/named/part/built/written/lived/was,
    this/it was renamed/ported/originally/previously/formerly/called/added/built/written, ^ was,
    renamed from/in/when/after/because, rewritten, refactored, reworked, reimplemented, rewrite of,
    migrated/ported/moved/carried/inherited over/off, ^ migrated/ported/moved/split/extracted/forked/switched/inherited from/to/out/here/off,
    ported/migrated from, ^ added/introduced/changed/fixed/updated/removed/built/created/bumped/patched in/for/during/back/after/to/as/by/on/the/support/because/so,
    ^ fixed/reverted/bumped/patched, as of version/release/v1/v2/v3/v4/{_MONTHS}, since the migration/rewrite/refactor/upgrade/merger/outage/reorg,
    after/during/before the migration/rewrite/refactor/outage/reorg/merger/acquisition, new in, ^ now with/also/returns/supports/uses/handles/includes/takes/works,
    now also, the old endpoint/api/tool/system/implementation/behavior/behaviour/code/way, than/like/unlike the old,
    ^ replacement/successor for/to/of, going away,
    replaces/supersedes the old/legacy/previous/original/earlier one/tool/endpoint/version, ^ kept/retained around/because/so/for, has since, has/have been rewritten/renamed/replaced/superseded/reworked,
    first/earlier/older/previous version/versions/implementation returned/used/had/did/was/were/took, ^ until recently/last,
    kept/here/exists for backward/backwards/legacy/historical/compatibility/compat,
    historical reasons, left over from, leftover/holdover/relic from/of, back when, changelog :, breaking change,
    second/third attempt/rewrite/iteration, ^ no longer, dates back, started out/life, has been around
    """,
    weak=f"""
    no longer, now uses/returns/takes/works/does, old, legacy, was slow/broken, originally, previously, formerly, renamed,
    reverted, migration, v1/v2/v3/v4, new version, last year/spring/summer/quarter, {_MONTHS},
    2015/2016/2017/2018/2019/2020/2021/2022/2023/2024/2025/2026, added, fixed, changed, moved, switched,
    rebuilt, redone, rewrite, ported, inherited, bumped, patched, successor, predecessor, back then, at first, dropped, improved, faster, initial, replaces, pilot, monolith, deprecated, these days, finally
    """,
    pattern=r"""
    ^\W*v?\d+(?:\.\d+)+\ ?[:–—-]|^\W*v\d+\ ?[:–—-]|^\W*\d{4}-\d\d(?:-\d\d)?\ ?[:–—-]\ ?[A-Za-z]
    |(?i:\b(?:added|introduced|changed|fixed|removed|updated)\ (?:in|on)\ (?:v|version\ |release\ )?\d)
    |^(?:Since|As\ of|Before|Until)\ v?\d+\.\d
    """,
    cues=digits,
)
_LEFTOVER = Signs(
    "a leftover from development",
    strong="""
    remove/delete/drop before/after release/launch/merge/merging/shipping/prod/production/go/testing,
    remove/delete/ignore me, remove/delete this later/before/after/once/when, delete/remove later,
    do not ship/merge/commit/deploy, dont ship/merge/commit/deploy, just testing/trying/checking/playing/messing,
    just a test, ^ testing, test test/123/tool/description/only, trying to see, trying something/out,
    see/checking/testing if/whether this, does/is this work/show/thing/even, can you see this, ^ hello/hi/yo,
    please ignore, ^ ignore this, ^ temp/tmp/wip/scratch/debug/experiment/poc, throwaway, playing around,
    my local/machine/laptop/test/branch, not implemented/wired/hooked yet, not yet implemented/wired,
    does nothing yet, hardcoded/hard for now, hardcoded, asdf, blah, foo bar, half done/finished/baked,
    proof of concept, commented out, forgot to
    """,
    weak="temp, temporary, test, testing, debug, debugging, dummy, fake, mock, stub, prototype, experiment, prod, staging, wip, todo, fixme, unused, untested",
)
_KINDS = (_REMARK, _TICKET, _HISTORY, _LEFTOVER)
# Among more words than this, one stray note misleads no model.
_LONG = 35
_RETIRED = re.compile(r"(?i)deprecated|superseded|prefer")
# A tool for these has good reason to speak of tickets and of what changed.
_DEVELOPMENT = stems("""
    issue ticket jira epic sprint bug commit changelog release pull story deprecation
    history previous version migration
""")


def check(server: Server) -> Iterator[Problem]:
    signs = {
        tool: sign
        for tool in server.described
        if (sign := convincing_sign(tool, _kinds_for(tool)))
        and "the user" not in sign.sentence
    }
    uses = Counter(sign.sentence for sign in signs.values())
    for tool, sign in signs.items():
        message = (
            f"the description holds {sign.kind}, {quoted(sign.sentence)};"
            " move that to a comment, and say what the tool does"
        )
        topic = sign.sentence if uses[sign.sentence] > 1 else ""
        # A notice that names the tool to use instead steers the model rightly.
        is_a_notice = _RETIRED.search(tool.description) and tool.siblings_in(
            tool.description
        )
        is_lost = len(tool.description.split()) > _LONG or is_a_notice or server.parent
        yield Problem(
            message,
            tool,
            phrase=sign.phrase,
            topic=topic,
            weight="minor" if is_lost else "full",
        )


def _kinds_for(tool: Tool) -> tuple[Signs, ...]:
    if not tool.name_stems & _DEVELOPMENT:
        return _KINDS
    return _REMARK, _LEFTOVER, *_STRONG_ONLY


_STRONG_ONLY = [
    Signs(k.kind, k.strong, pattern=k.pattern, cues=k.cues) for k in (_TICKET, _HISTORY)
]
