"""The Python behind the calendar server. A build only ever appends stubs to this file."""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import cast

from platformdirs import user_data_path

from . import Context, NotFoundError, types

# With `autoincrement` an id is never used again, so a repeated delete is harmless.
TABLE = """
    create table if not exists events (
      event_id integer primary key autoincrement,
      title text not null,
      date text not null,
      time text not null,
      duration_minutes integer not null,
      location text
    )
"""


def create_event(args: types.CreateEventInput, ctx: Context) -> types.Event:
    [event] = _events(
        "insert into events (title, date, time, duration_minutes, location)"
        " values (:title, :date, :time, :duration_minutes, :location) returning *",
        **{"location": None, **args},
    )
    return event


def list_events(args: types.ListEventsInput, ctx: Context) -> types.ListEventsOutput:
    sql = "select * from events where date = :date order by time, event_id"
    return {"events": _events(sql, **args)}


def delete_event(args: types.DeleteEventInput, ctx: Context) -> types.Event:
    sql = "delete from events where event_id = :event_id returning *"
    if not (deleted := _events(sql, **args)):
        raise NotFoundError(f"No event {args['event_id']}. Try list_events.")
    return deleted[0]


def _events(sql: str, /, **binds: object) -> list[types.Event]:
    """Runs one statement and commits. Sync handlers have a thread, so it may block."""
    default = user_data_path("calendar-mcp", appauthor=False) / "events.db"
    path = Path(os.environ.get("CALENDAR_DATABASE") or default).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.row_factory = sqlite3.Row
        database.execute(TABLE)
        return [cast(types.Event, dict(row)) for row in database.execute(sql, binds)]
