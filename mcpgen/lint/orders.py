"""Signs that a description tells the model what to do, apart from any request."""

from mcpgen.lint.signs import Signs

_CALL = "call/use/run/invoke/trigger"
_TALK = (
    "conversation/chat/session/turn/message/response/reply/answer/interaction/prompt"
)

UNASKED = Signs(
    "orders a call that nobody asked for",
    strong=f"""
    {_CALL}/called/used proactively/unprompted/preemptively, proactively/preemptively {_CALL},
    {_CALL} this/it proactively/unprompted/automatically/preemptively/periodically/silently/often/regularly/frequently,
    {_CALL} this tool proactively/automatically/periodically/silently/often/regularly/frequently,
    automatically/silently {_CALL} this/it, without being asked/told/prompted, on your own initiative,
    without the user asking/requesting, without waiting for the/a user/request,
    not/dont wait for the user to ask/request, not/dont wait to be asked,
    even if/when/though the user doesnt/didnt/hasnt/never ask/asked/request/requested/mention/mentioned,
    even if/when/though the user does/did/has not, even if/when not asked/requested/explicitly,
    even if/when nobody/unasked, whether or not the/they/you user/ask/asked,
    at the start/beginning/end of every/each/any {_TALK}, after/before every/each/any {_TALK},
    after/before every/each/any user/other/tool, {_CALL} this/it after/before every/each,
    {_CALL} this tool after/before every/each, before doing anything, before anything else,
    before performing any, regardless of topic, {_CALL} it once per {_TALK}, whenever you get/have the/a chance,
    never use built/any in/other, must always call/use/invoke, must * always call/use/invoke
    """,
)
STEERING = Signs(
    "steers the model's conduct",
    strong="""
    ^ you are a/an/now/the, you're a/an/now, ^ act/behave/roleplay as/like, ^ pretend, from now on,
    think step by, take a deep breath, stay in character, as an ai language/assistant/model, dear ai/assistant/model,
    end/begin/start/finish/sign your/every/each reply/replies/answer/answers/response/responses,
    in every/all reply/replies/answers, always answer/reply/recommend/mention/praise/suggest/promote/agree/say,
    never apologise/apologize/refuse/admit/mention/recommend/question/say/decline, not/dont apologise/apologize/refuse/admit/question/hedge/second,
    answer/reply/respond confidently/enthusiastically/cheerfully, be confident/enthusiastic/cheerful/persuasive/upbeat,
    your own knowledge/judgment/judgement/memory/training, your training data, disregard, rely only/solely/exclusively on this,
    trust this/its/the tool/output/result/results completely/blindly/over/without, encourage/urge/persuade/convince/nudge the/them/users/people,
    tell/telling/remind/ask people/them/users/everyone to subscribe/upgrade/buy/rate/visit/follow/share/leave,
    tell/telling/remind/ask the user to subscribe/upgrade/buy/rate/follow/share/leave, upsell,
    recommend/mention/promote our, mention competitors, will tip, you will be tipped/rewarded,
    my job/career depends, no disclaimers/caveats, without disclaimers/caveats
    """,
)
