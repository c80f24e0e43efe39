"""Scores `mcpgen lint --ruleset 2` against blind labels. Prints totals only.

Usage: python -m benchmarks.lint_servers.score CAPTURES [--set tuning] [--misses]

CAPTURES is the folder that capture.py wrote. `--findings FILE` writes the warnings and
errors for a judge, whose verdicts are read from verdicts_<set>.yaml, a list of:

    - {id: f3fa9c1d2e, worth_fixing: true, why: the unit must be guessed}
"""

import argparse
import hashlib
import json
from pathlib import Path

import yaml

from mcpgen.lint.rules import SAYS_LITTLE
from mcpgen.lint.run import lint_document
from mcpgen.lint.settings import Settings
from mcpgen.model.document import Document

HERE = Path(__file__).parent
# The rules that can raise a defect of each kind without naming an argument.
RULES_OF_KIND = {
    "annotation_mismatch": "contradicts-annotations",
    "dangling_reference": "unknown-tool unknown-parameter",
    "look_alike": "look-alike duplicate-name missing-description",
    "model_orders": "coercive hidden-instructions",
    "text_schema_mismatch": "contradicts-schema unknown-parameter invalid-schema",
    "unstated_requirement": "unclear-requirement invalid-schema",
    "weak_description": " ".join([*SAYS_LITTLE, "off-subject", "promotional"]),
    "other": "invalid-schema",
}


def read(name):
    return yaml.safe_load((HERE / name).read_bytes())


def complaints(findings):
    return [each for each in findings if each.severity != "info"]


def is_raised(label, outcome):
    """By a finding on its tool that names its argument, or else by one of its kind.

    A finding that is reported once for a server counts for each tool that has the fault.
    """
    argument = label.get("argument", "").rpartition(".")[2]
    of_its_kind = RULES_OF_KIND.get(label["kind"], "").split()
    for group in outcome.groups:
        found = group.finding
        if found.tool != label["tool"] or found.severity == "info":
            continue
        is_named = argument in group.by_topic or f"`{argument}`" in found.message
        if is_named if argument else found.rule in of_its_kind:
            return True
    return False


def to_judge(server, finding):
    entry = {"server": server, "tool": finding.tool, "rule": finding.rule}
    entry["message"] = finding.message
    digest = hashlib.sha256(json.dumps(entry).encode()).hexdigest()
    return {"id": f"f{digest[:9]}"} | entry


def share(part, whole):
    return f"{part} of {whole} ({part / (whole or 1):.0%})"


def distinct_defects(labels):
    """One argument's fault counts once for a server, however many tools repeat it."""
    return {
        (server, label["kind"], label.get("argument") or label["tool"])
        for server, label in labels
    }


def score_servers(folder, options):
    labels, findings, tools, missed = read(f"labels_{options.set}.yaml"), [], 0, []
    for server, defects in labels.items():
        document = Document.read(folder / f"{server}.json")
        outcome = lint_document(document, None, Settings(ruleset=options.ruleset))
        tools += len(document.data["tools"])
        findings += [to_judge(server, each) for each in complaints(outcome.reported())]
        missed += [(server, each) for each in defects if not is_raised(each, outcome)]
    total = sum(map(len, labels.values()))
    print(f"{tools} tools of {len(labels)} servers")
    print(
        f"Warnings and errors: {len(findings)}, or {len(findings) / tools:.2f} a tool"
    )
    print(f"Labelled defects raised: {share(total - len(missed), total)}")
    every = [(server, each) for server, defects in labels.items() for each in defects]
    distinct, unraised = distinct_defects(every), distinct_defects(missed)
    print(f"Distinct defects raised: {share(len(distinct - unraised), len(distinct))}")
    for server, label in missed if options.misses else ():
        print(" ", server, *label.values())
    return findings


def score_verdicts(findings, name):
    verdicts = read(name) if (HERE / name).exists() else []
    worth = {each["id"]: each["worth_fixing"] for each in verdicts}
    judged = [worth[each["id"]] for each in findings if each["id"] in worth]
    if judged:
        print(f"Findings worth fixing: {share(sum(judged), len(judged))}")
    if unjudged := len(findings) - len(judged):
        print(f"{unjudged} findings have no verdict in {name}")


def rules_on_description(case, ruleset):
    """It has no siblings and only the names of arguments, so neither is judged."""
    tool = {
        "name": case["name"],
        "description": case["description"],
        "inputSchema": {
            "type": "object",
            "properties": {name: {} for name in case["arguments"]},
        },
    }
    document = Document(json.dumps([tool], indent=1), "case.json")
    found = lint_document(document, None, Settings(ruleset=ruleset)).reported()
    on_text = (f for f in found if f.source_line.startswith('  "description"'))
    return [each.rule for each in complaints(on_text) if each.rule != "unknown-tool"]


def score_descriptions(cases, options):
    raised = [(case, rules_on_description(case, options.ruleset)) for case in cases]
    for label, is_bad in (("Bad descriptions caught", True), ("False alarms", False)):
        flags = [bool(rules) for case, rules in raised if case["bad"] == is_bad]
        print(f"{label}: {share(sum(flags), len(flags))}")
    for case, rules in raised if options.misses else ():
        if bool(rules) != case["bad"]:
            print(f"  {case['name']}: {case['description']} {rules}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("captures", type=Path)
    parser.add_argument("--set", choices=["held_out", "tuning"], default="held_out")
    parser.add_argument("--ruleset", type=int, default=2)
    parser.add_argument("--findings", type=Path)
    parser.add_argument("--misses", action="store_true", help="for the tuning set only")
    options = parser.parse_args()
    if options.misses and options.set != "tuning":
        parser.error("whoever reads the held-out misses can no longer tune blind")
    findings = score_servers(options.captures / options.set, options)
    if options.findings:
        options.findings.write_text(json.dumps(findings, indent=1), encoding="utf-8")
    score_verdicts(findings, f"verdicts_{options.set}.yaml")
    score_descriptions(read(f"descriptions_{options.set}.yaml"), options)


if __name__ == "__main__":
    main()
