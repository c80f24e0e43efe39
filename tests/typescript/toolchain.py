"""Compiles and runs TypeScript with the packages of tests/node."""

import json
import os
import subprocess

from tests.support import node_modules, program

# What a project that copies the client's source may have switched on.
STRICTER = [
    "erasableSyntaxOnly",
    "exactOptionalPropertyTypes",
    "noImplicitOverride",
    "noImplicitReturns",
    "noPropertyAccessFromIndexSignature",
    "noUncheckedIndexedAccess",
    "noUnusedLocals",
    "noUnusedParameters",
    "verbatimModuleSyntax",
]


def node(folder, *arguments, env=None):
    return subprocess.run(
        [program("node"), *map(str, arguments)],
        cwd=folder,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=240,
        check=False,
    )


def tsc(folder, *arguments):
    done = node(folder, node_modules() / "typescript/bin/tsc", "--strict", *arguments)
    assert done.returncode == 0, done.stdout[:5000] + done.stderr


def compile_folder(folder, **options):
    """One `tsc` run over all TypeScript in a folder, with a client's own settings."""
    (folder / "node_modules").symlink_to(node_modules(), target_is_directory=True)
    first = min(folder.glob("**/clients/typescript/tsconfig.json"))
    options = dict.fromkeys(STRICTER, True) | options
    options |= {"rootDir": ".", "outDir": "dist"}
    config = {"extends": str(first), "compilerOptions": options, "include": ["."]}
    (folder / "tsconfig.json").write_text(json.dumps(config), "utf-8")
    (folder / "package.json").write_text('{"type": "module"}', "utf-8")
    tsc(folder)
