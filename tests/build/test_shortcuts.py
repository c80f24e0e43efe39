"""Each shortcut that makes a build quick gives what the plain way does."""

import json
import os
import signal
import subprocess
import sys
import textwrap
from contextlib import nullcontext

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mcpgen.emit.data import json_text
from mcpgen.emit.wrapping import wrapped
from mcpgen.model import events, quick_reading
from mcpgen.model.tree import Tree
from mcpgen.output import fingerprint
from tests.support import write_spec

EXAMPLES = settings(
    max_examples=int(os.environ.get("MCPGEN_EXAMPLES", "40")), deadline=None
)
TEXTS = st.text("ab 1.e-:#<\"'\n\\雪😀", max_size=6) | st.sampled_from(["null", "0x1f"])
DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3)
    ),
    max_leaves=12,
)
READERS = {
    "yaml": (quick_reading.yaml_data, events.yaml_events),
    "json": (quick_reading.json_data, events.json_events),
}


@EXAMPLES
@given(DATA)
def test_json_is_written_as_the_standard_library_does(data):
    assert json_text(data) == json.dumps(data, indent=2, ensure_ascii=False) + "\n"


@EXAMPLES
@given(
    st.text("ab- ", min_size=1, max_size=60).map(str.strip).filter(bool),
    st.integers(1, 12),
)
def test_lines_are_wrapped_as_the_standard_library_does(line, width):
    options = {"break_long_words": False, "break_on_hyphens": False}
    assert wrapped(line, width) == textwrap.wrap(line, width, **options)


@EXAMPLES
@given(DATA, st.sampled_from([None, True, False]), st.booleans())
@example({"1": {"": None}, "b": [[], {}, 1e3]}, False, True)
def test_quick_reading_agrees_with_the_tree(data, flow, is_ascii):
    texts = {
        "yaml": yaml.safe_dump([data], default_flow_style=flow, allow_unicode=True),
        "json": json.dumps([data], ensure_ascii=is_ascii),
    }
    for kind, (read, events_of) in READERS.items():
        try:
            quick = read(texts[kind])
        except quick_reading.NeedsTreeError:
            continue
        tree = Tree(events_of(texts[kind]))
        assert (repr(quick), []) == (repr(tree.data), tree.problems)


@pytest.mark.parametrize("kind", READERS)
def test_quick_reading_takes_all_the_nesting_that_is_allowed(kind):
    read = READERS[kind][0]
    deepest = "[" * events.MAX_NESTING + "]" * events.MAX_NESTING
    assert read(deepest) == json.loads(deepest)
    assert read('["雪😀"]') == quick_reading.json_data('["雪\\ud83d\\ude00"]')
    for text in (f"[{deepest}]", '{"a": 1, "a": 2}', "[1e999]", '["\\ud800"]'):
        with pytest.raises(quick_reading.NeedsTreeError):
            read(text)


CLASS = "class A:\n    x: int  # One.\n\n    def f(self):\n        'Doc.'\n"
METHOD = "\n    async def g(self, *, a=1):\n        return await a\n"


@pytest.mark.parametrize(
    ("source", "is_cut"),
    [
        (f"import a\n{CLASS}{METHOD}    y = 2\nclass B: ...\nz = 3\n{CLASS}", True),
        (f'text = """\n{CLASS}"""\n', False),
        (f"@decorated\n{CLASS}", False),
        (f"{CLASS}{METHOD}z = 3\n", False),
        (f"def outer():\n    pass\n{METHOD}", False),
        (f"class A:\n  def f():\n    pass\n{METHOD}", False),
        (f"class A: pass\n{METHOD}", False),
        (f"\n{METHOD}", False),
    ],
)
def test_a_file_parsed_in_pieces_has_the_same_fingerprint(monkeypatch, source, is_cut):
    monkeypatch.setattr(fingerprint, "_meaning", fingerprint._meaning.__wrapped__)
    whole = fingerprint.fingerprint("a.py", source.encode())
    monkeypatch.setattr(fingerprint, "_LARGE_SOURCE", 0)
    assert fingerprint.fingerprint("a.py", source.encode()) == whole
    with nullcontext() if is_cut else pytest.raises(SyntaxError):
        fingerprint._parsed_in_pieces(source)


needs_two_cores = pytest.mark.skipif(
    not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2,
    reason="builds in one process",
)
# These run in a process of their own, since one with threads never forks.
SHARED_TASKS = """
import os, sys
from mcpgen.output.parallel import in_parallel

parent, (started, start) = os.getpid(), os.pipe()

def task():
    if os.getpid() == parent:
        if not waited:
            waited.append(os.read(started, 1))
        return "parent"
    os.write(start, b".")
    return eval(sys.argv[1])

waited = []
print(*sorted(set(in_parallel([task] * 2))))
"""
FAILING_TASKS = """
import os, time
from functools import partial
from mcpgen.output.parallel import in_parallel

def task(number):
    raise ValueError(f"task {number}")

# The child gets the first task, and the parent the second.
os.register_at_fork(after_in_parent=lambda: time.sleep(0.5))
in_parallel([partial(task, 0), partial(task, 1)])
"""
ENDED_PARENT = """
import os, signal, sys, time
from mcpgen.output.parallel import in_parallel

signal.signal(signal.SIGINT, signal.default_int_handler)
parent, (started, start) = os.getpid(), os.pipe()

def task():
    if os.getpid() == parent:
        os.read(started, 1)
        os.kill(parent, int(sys.argv[1]))
    os.write(1, b".")
    os.write(start, b".")
    time.sleep(0.3)

in_parallel([task] * 50)
"""
NATIVE_THREAD = """
import _thread, os, time
from mcpgen.output.parallel import in_parallel

os.register_at_fork(before=lambda: print("forked"))
_thread.start_new_thread(time.sleep, (60,))
print(in_parallel([int, str]))
"""
COUNTED_FORKS = """
import os, sys
from mcpgen.cli import main

if sys.argv.pop(1) == "alone":
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
os.register_at_fork(after_in_parent=lambda: print("forked"))
main()
"""


def python(*arguments):
    command = [sys.executable, "-c", *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, check=False
    )


@needs_two_cores
@pytest.mark.parametrize("in_child", ["'child'", "1 / 0", "os.kill(os.getpid(), 9)"])
def test_a_task_that_fails_in_a_child_is_done_again(in_child):
    done = python(SHARED_TASKS, in_child)
    assert done.stderr == ""
    assert ("child" in done.stdout) == (in_child == "'child'")
    assert "child" in done.stdout or done.stdout == "parent\n"


@needs_two_cores
def test_the_first_failing_task_gives_the_error_whichever_process_took_it():
    assert python(FAILING_TASKS).stderr.endswith("ValueError: task 0\n")


@needs_two_cores
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_children_take_no_more_tasks_once_their_parent_is_stopped(how):
    done = python(ENDED_PARENT, str(getattr(signal, how).value))
    assert done.returncode != 0
    assert 0 < len(done.stdout) < 25


@needs_two_cores
def test_nothing_is_forked_beside_a_thread_that_python_does_not_count():
    done = python(NATIVE_THREAD)
    assert (done.stdout, done.stderr) == ("[0, '']\n", "")


@needs_two_cores
def test_a_large_build_is_the_same_in_one_process_and_in_several(tmp_path):
    tool = {
        "description": "A *tool*.",
        "_meta": {"padding": "." * 2000},
        "input": {"properties": {"a": {"enum": [1]}}},
    }
    spec = write_spec(tmp_path, {"tools": {f"tool_{n}": tool for n in range(50)}})
    build = ("build", spec, "--no-lint", "--out", tmp_path / "generated")
    shared = python(COUNTED_FORKS, "shared", *build)
    assert (shared.returncode, shared.stderr) == (0, "")
    assert shared.stdout.count("forked\n") >= 2  # To parse the spec, and to make files.
    assert python(COUNTED_FORKS, "alone", *build, "--check").stdout == (
        f"{tmp_path / 'generated/demo'} is up to date.\n"
    )

    (tmp_path / "generated/demo/docs/tools.md").write_text("Mine.", "utf-8")
    refused = python(COUNTED_FORKS, "shared", *build)
    assert refused.returncode == 1
    assert "tools.md:1:1: error: this generated file was edited" in refused.stderr

    spec.write_text(spec.read_text("utf-8") + "\n: [", "utf-8")
    broken = python(COUNTED_FORKS, "shared", *build)
    assert broken.returncode == 1
    assert f"spec.yaml:{spec.read_text('utf-8').count(chr(10)) + 1}:" in broken.stderr
