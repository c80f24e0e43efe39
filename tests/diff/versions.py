"""Runs `mcpgen diff` on two versions of a spec or a tool list."""

import json

from tests.support import cli, write_files, write_spec


def written(folder, version):
    if not isinstance(version, list):
        return write_spec(folder, version)
    write_files(folder, {"tools.json": json.dumps({"tools": version}, indent=1)})
    return folder / "tools.json"


def diff(folder, old, new, *options):
    paths = written(folder / "old", old), written(folder / "new", new)
    return cli("diff", *paths, *options)


def changes(folder, old, new, *options):
    result = diff(folder, old, new, "--format", "json", *options)
    assert result.stdout, result.stderr
    found = json.loads(result.stdout)
    assert result.exit_code == bool(rules(found, "error"))
    return found


def rules(found, severity=None):
    return sorted(
        {each["rule"] for each in found if severity in (None, each["severity"])}
    )
