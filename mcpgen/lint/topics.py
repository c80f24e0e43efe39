"""What a text is about, so that a description can be compared with its tool's name."""

from collections import defaultdict
from functools import cache

from mcpgen.lint import english
from mcpgen.lint.subject import Tool
from mcpgen.lint.words import stems

# Each line is one topic. A word may be in several, and most words are in none.
_TOPICS = """
weather forecast temperature wind rain humidity snow storm climate precipitation uv tide
invoice bill payment refund charge receipt ledger expense payout tax balance transaction subscription card money fee price cost credit wallet budget billing checkout statement plan
currency exchange stock share ticker dividend portfolio trade quote price crypto fund bond market equity
loan mortgage interest bank account balance deposit withdrawal transfer credit statement fund money
order cart basket checkout purchase coupon discount product sku catalog catalogue shop sale price voucher promo
inventory stock warehouse depot sku product pallet shelf supplier vendor asset equipment
shipment parcel package delivery carrier courier tracking postage label freight shipping order
customer client contact lead deal account prospect company opportunity subscriber buyer shopper crm organisation organization
user member account profile person people role permission team group password login session token credential admin
employee staff payroll salary payslip shift timesheet leave vacation holiday candidate applicant hire worker roster department
email mail inbox message newsletter sms notification chat thread channel recipient draft conversation reminder alert
calendar meeting event appointment schedule attendee slot availability invite agenda booking reminder
booking reservation hotel room guest stay cabin seat table check
flight airport airline trip itinerary passenger seat travel boarding fare ticket luggage
train bus station route timetable departure transit stop journey fare
vehicle car truck driver fleet fuel trip mileage parking ride odometer
address location coordinate route direction distance place city geocode latitude postcode
patient doctor appointment clinic diagnosis hospital symptom allergy lab chart visit
prescription medication drug pharmacy dose medicine refill
student course grade teacher class lesson exam enrollment school assignment quiz
book author library loan isbn patron chapter
song music playlist album artist track audio podcast episode
movie film video episode show actor subtitle stream
image photo picture thumbnail screenshot album logo avatar pixel resize
recipe ingredient meal dish food menu restaurant calorie nutrition wine fridge kitchen
file folder directory document attachment pdf upload path archive backup bucket disk spreadsheet
article post blog page comment news headline wiki note document story feed review
translate translation language text word sentence dictionary spelling grammar definition
repository repo project commit branch pull merge code issue diff release build pipeline tag
ticket issue bug task incident case todo project sprint support card board complaint
server container pod cluster deployment service instance node host machine process restart
database table query sql row column schema index cache key
log metric alert monitor trace dashboard uptime error incident alarm
dns domain certificate ip network firewall host url website
device sensor light thermostat lock door camera battery printer lamp temperature firmware
campaign ad advert audience newsletter marketing subscriber impression
contract agreement signature policy claim insurance lease clause
property tenant lease rent apartment unit listing house
game player score match team league tournament leaderboard
workout exercise step sleep heart fitness
crop harvest farm soil irrigation plant
number sum multiply divide integer arithmetic calculator math factorial
joke riddle greeting hello
survey poll vote question answer response feedback form
"""
_PLAIN_VERBS = english.READ_VERBS | stems(
    "create add update edit set delete remove cancel send run make"
)


@cache
def _topics_by_word() -> dict[str, set[int]]:
    index = defaultdict(set)
    for number, line in enumerate(_TOPICS.splitlines()):
        for word in stems(line):
            index[word].add(number)
    return index


def topics_of(word_stems: frozenset[str]) -> set[int]:
    """Numbers that stand for the topics in which any of the words is at home."""
    index = _topics_by_word()
    return {topic for word in word_stems for topic in index.get(word, ())}


def name_nouns(tool: Tool) -> frozenset[str]:
    """The words of its name that say what it is about."""
    return tool.name_stems - english.FUNCTION_WORDS - _PLAIN_VERBS


def mentions_its_subject(tool: Tool) -> bool:
    """Whether the description has a word of the name, or one that begins like it."""
    said = set(map(english.meaning, stems(tool.description)))
    openings = {word[:5] for word in said}
    return any(
        word[:5] in openings or any(each.startswith(word) for each in said)
        for word in map(english.meaning, name_nouns(tool))
    )


def touches_its_subject(tool: Tool) -> bool:
    """Whether the description has a word of the name, of an argument, or of their topic."""
    said = stems(tool.description) - english.FUNCTION_WORDS
    return mentions_its_subject(tool) or bool(
        said & tool.parameter_stems or topics_of(said) & topics_of(name_nouns(tool))
    )
