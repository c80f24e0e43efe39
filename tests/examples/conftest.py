import sqlite3
from contextlib import closing

import pytest

from tests.examples.servers import build_example


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    names = ("relay", "weather", "flights", "calendar")
    return {name: build_example(folder, name) for name in names}


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    """Gives each test empty databases, and reads them behind the servers' backs."""
    for name in ("relay", "flights", "calendar"):
        monkeypatch.setenv(f"{name.upper()}_DATABASE", str(tmp_path / f"{name}.db"))

    def rows(name, sql):
        if not (path := tmp_path / f"{name}.db").exists():
            return []
        with closing(sqlite3.connect(path)) as database:
            return database.execute(sql).fetchall()

    return rows
