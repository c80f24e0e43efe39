"""A spec with markup, other scripts and endless words wherever it takes text."""

MARKUP = "</script></title></pre><!-- <img src=//x.invalid onerror=alert(1)> &amp; \"' "
ARABIC = "ابحث عن الفاتورة برقمها (مثل INV-1)، ثم أعد المبلغ."
JAPANESE = "請求書を番号で検索し、金額と支払期日を返します。"
LONG = "very_long_" * 12
PLACES = set()


def marked(place):
    PLACES.add(place)
    return f"{MARKUP}{place}"


def nested(levels):
    inner = nested(levels - 1) if levels else {"enum": [LONG, marked("choice")]}
    return {"type": "object", "properties": {f"level_{levels}_{LONG[:30]}": inner}}


SPEC = {
    "name": "h" * 64,
    "title": f"{marked('title')} {LONG}",
    "version": "<b>1</b>" + LONG,
    "description": marked("description"),
    "instructions": ARABIC,
    "auth": {"keys": [{"env": LONG, "subject": marked("subject"), "scopes": ["<i>"]}]},
    "tools": {
        "show": {
            "title": marked("tool title"),
            "description": f"{marked('tool')}\n\nSee `{marked('code')}`.\u202e\x1b",
            "scopes": ["<i>"],
            "approval": marked("approval"),
            "claims": {marked("claimed"): marked("claim")},
            "input": {
                "properties": {
                    marked("field"): {
                        "description": marked("field description"),
                        "default": marked("default"),
                        "pattern": "<b>|",
                    },
                    "deep": nested(7),
                }
            },
            "output": {"properties": {"text": {"type": "string"}}},
            "examples": [
                {
                    "ask": marked("ask"),
                    "arguments": {marked("field"): marked("argument")},
                    "result": {"text": marked("result")},
                },
                {"ask": ARABIC, "arguments": {}, "error": marked("error")},
            ],
        },
        "arabic": {"title": ARABIC, "description": f"{ARABIC}\n{JAPANESE}"},
        LONG: {"description": LONG * 3, "scopes": [LONG]},
    },
    "resources": {
        "page": {
            "uri": "docs://pages/{name}",
            "description": marked("resource"),
            "arguments": {"name": {"complete": [marked("suggestion")]}},
        }
    },
    "prompts": {
        "greet": {
            "arguments": {"who": {"default": marked("prompt default")}},
            "messages": [{"text": marked("message")}],
        }
    },
    "apps": {
        "view": {"file": "view.html", "opened_by": "show", "title": marked("app")}
    },
}
FILES = {"view.html": "<p>Hello"}
