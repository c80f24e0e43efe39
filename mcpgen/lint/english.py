"""The English that rules know: words that say little, and verbs by their effect."""

import re

from mcpgen.lint.words import stem, stems, word_set, words

FUNCTION_WORDS = stems("""
    a about above across after against all along also am an and another any are around
    as at back be because been before being behind below between both but by can could
    d did do does doing done down during each either else even ever every few for from
    had has have having he her here him his how i if in inside into is it its itself
    just let ll m many may me might more most much must my of off on once one ones onto
    or other our out over own per re s same shall she should so some such t than that
    the their them then there these they this those through to too under up upon us ve
    very via was we well were what when whenever where whether which while who whose
    why will with within would yet you your
""")

READ_VERBS = stems("""
    get fetch retrieve retrieval read load obtain show display view return give look
    lookup pull grab see access bring list enumerate browse search find query locate
    describe inspect check
""")
DESTROYING_VERBS = stems("""
    delete remove erase purge wipe destroy drop truncate overwrite discard revoke
    terminate kill uninstall shred expunge void
""")
WRITING_VERBS = DESTROYING_VERBS | stems("""
    create add insert update modify edit change alter set write save store persist
    send post publish submit upload cancel refund charge pay transfer move rename
    merge close reopen archive assign reassign approve reject book reserve schedule
    reschedule register enroll invite deploy restart reset install enable disable
    activate deactivate suspend grant append replace mark clear commit push record
    issue place debit credit deduct increment decrement email notify escalate lock
    unlock block ban subscribe unsubscribe buy purchase sign forward ship bill mute flag reply provision restore apply attach rotate
""")

OTHER_VERBS = stems("""
    validate verify confirm calculate compute estimate convert translate generate make
    open start stop run execute export import download sync track trace resolve compare
    analyze analyse summarize summarise count quote request claim redeem renew extend
    split copy clone link unlink share render preview scan test simulate forecast
    recommend suggest explain review audit watch poll wait retry reroute redirect
    dispatch release hold pause resume finish complete reorder print select choose
    match filter rank score classify extract parse format prepare draft log
""")
VERBS = READ_VERBS | WRITING_VERBS | OTHER_VERBS

HEDGES = word_set("""
    stuff thing things something anything everything whatever whichever somehow various
    variety assorted misc miscellaneous several certain sort sorts kind kinds generic
    related relevant appropriate appropriately accordingly necessary needed needs
    suitable applicable usual etc functionality capabilities utility utilities helper
    operations activities actions tasks matters aspects purpose purposes multipurpose
    situations scenarios circumstances useful helpful handy sometimes maybe possibly
    probably perhaps basically needful bunch bits
""")
VAGUE_VERBS = stems("""
    handle manage process deal work help assist interact facilitate support
    care tackle operate cover
""")

FILLER = (
    FUNCTION_WORDS
    | READ_VERBS
    | frozenset(map(stem, HEDGES))
    | VAGUE_VERBS
    | stems("""
    ability able accept accomplish achieve act action actual additional agent ai allow
    already api app application area argument ask assistance assistant associated
    available based basic best better business call caller capable carry case chosen
    come common complete concern connect content context convenient core correct
    correctly corresponding current currently data database default depend designed
    desired detail detailed different directly easily easy element enable end endpoint
    entity entry everyday exactly execute exist expect feature fine fit full function
    general generally given go goes going good got great happen id identified identifier
    important include indicated individual info information input intended interface
    invoke involve item job keep kick know like logic lot made main make match management manner mcp
    mean meant mention method module multiple name need new nice normal now number
    object occur offer okay option order output overall parameter part particular pass
    perform pertain piece place platform please point possible proper properly provide
    put quick quickly range really record regard regarding regular relate request
    require requirement respective respond response responsible resource result right
    routine run said say scene selected serve server service set side simple simply
    single solution specific specified specify standard start step subject successfully
    suggest supplied sure system take target task tell time tool topic trigger try type
    typical underlying use used user using usually value want way whole wide wish
    according achieve aim approach attempt behalf behavior behaviour
    broad broadly circumstance come comprehensive consider efficient efficiently
    effective effectively ensure essential etc expose final further gather goal hand
    instance interest kind level likely manipulate mechanism moment nature often outcome
    ordinary pertinent potential produce receive reference reflect relation rely
    routinely seem sense sort straight suit supply surface thing treat
    understand unique usage valid whatever wherever
    workflow anytime allows capability carries entire essentially follow overview
    present primary straightforward thereof utilize utilise whenever exactly literally
""")
)
"""Words that could stand in the description of any tool at all."""

_SYNONYMS = {
    stem(word): stem(group.split()[0])
    for group in (
        "create add make insert register generate open raise",
        "update edit modify change alter patch amend adjust revise",
        "delete remove erase destroy drop",
        "send post dispatch deliver transmit submit",
        "cancel abort stop cancellation",
        "calculate compute",
        "customer client",
        "directory folder dir",
        "repository repo",
        "document doc",
        "configuration config setting",
    )
    for word in group.split()
}

_KNOWN = FILLER | VERBS
# Short, frequent words of other languages that are written in Latin letters.
_FOREIGN = word_set("""
    el la los las del de un una uno unos por para con que y en es su sus al se
    le les des du une et est pour dans avec sur par aux au ce cette ou qui ne pas
    der die das den dem ein eine einen einer eines und oder mit von zu zum zur für ist
    nicht nach auf aus im wird gibt il lo gli di della dei che non uma um os dos da
    não em com ao het een van voor naar op och att för av som og til fra ett
    na nie dla się jest oraz ve bir için ile dan yang untuk dari dengan ja tai
""")
_ACCENTED = re.compile(r"[^\x00-\x7f]")


def meaning(word_stem: str) -> str:
    """One stem for words that mean much the same in a description."""
    return _SYNONYMS.get(word_stem, word_stem)


def is_foreign(text: str) -> bool:
    """Whether the text shows signs of another language. A few bare nouns show none."""
    found = words(text)
    foreign = sum(
        word in _FOREIGN or (len(word) // 4 + 1 if _ACCENTED.search(word) else 0)
        for word in found
    )
    return foreign > 0 and foreign * 2 >= _known(found)


def is_english(text: str) -> bool:
    found = words(text)
    return _known(found) * 4 >= len(found) > 0 and not is_foreign(text)


def _known(found: list[str]) -> int:
    return sum(len(w) > 1 and w not in _FOREIGN and stem(w) in _KNOWN for w in found)
