"""The Python behind the relay server. A build only ever appends stubs to this file."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import cast

from platformdirs import user_data_path

from . import Context, Link, NotFoundError, Reply, ToolError, types

# A word counts triple in a title. Cutting words to five letters lets "charged" find
# "charges".
SEARCH = r"""
    with words as (
      select slug, weight, left(regexp_replace(word, 's$', ''), 5) as stem
      from (
        select slug, 3 as weight, title as content from articles
        union all select slug, 1, summary || ' ' || body from articles
        union all select null, 0, :query
      ), unnest(regexp_extract_all(lower(content), '[\pL\pN]{3,}')) as found(word)
      where not regexp_full_match(
        word, 'and|are|can|customer|for|has|have|how|the|their|they|was|what|who|with'
      )
    )
    select title, summary, 'relay://articles/' || slug as uri
    from articles
    join words using (slug)
    where stem in (select stem from words where weight = 0)
    group by all
    order by sum(weight) desc, title
    limit 3
"""

TABLE = """
    create table if not exists escalations (
      id integer primary key,
      ticket_id text not null,
      team text not null,
      priority text not null,
      reason text not null,
      escalated_by text not null,
      escalated_at text not null default (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
      unique (ticket_id, team, priority, reason)
    )
"""
ESCALATIONS = """
    select 'ESC-' || id as escalation_id, ticket_id, team, priority, reason,
           escalated_by, escalated_at
    from escalations
"""


async def search_articles(
    args: types.SearchArticlesInput, ctx: Context
) -> Reply[types.SearchArticlesOutput]:
    rows = await ctx.query("desk", SEARCH, query=args["query"])
    # Links, so that an article enters the model's context only if it is wanted.
    links = [Link(r["uri"], r["title"], r["summary"], "text/markdown") for r in rows]
    articles = cast(list[types.SearchArticlesOutputArticlesItem], rows)
    return Reply({"articles": articles}, links)


def escalate_ticket(
    args: types.EscalateTicketInput, ctx: Context
) -> types.EscalateTicketOutput:
    # A sync handler runs in a thread, so SQLite may block.
    ticket_id = args["ticket_id"]
    sql = "select status from tickets where ticket_id = :ticket_id"
    tickets = ctx.wait(ctx.query("desk", sql, ticket_id=ticket_id))
    if not tickets:
        raise NotFoundError(f"No ticket {ticket_id}. Get its id from lookup_customer.")
    if tickets[0]["status"] == "closed":
        raise ToolError(f"{ticket_id} is closed, so it cannot be escalated.")

    caller = ctx.principal.subject if ctx.principal else "local"
    with _database() as database:
        database.execute(
            "insert into escalations (ticket_id, team, priority, reason, escalated_by)"
            " values (:ticket_id, :team, :priority, :reason, :caller)"
            " on conflict do nothing",
            {**args, "caller": caller},
        )
        stored = database.execute(
            f"{ESCALATIONS} where ticket_id = :ticket_id and team = :team"
            " and priority = :priority and reason = :reason",
            args,
        ).fetchone()
    return cast(types.EscalateTicketOutput, dict(stored))


def read_escalations(
    args: types.ReadEscalationsInput, ctx: Context
) -> types.ResourceBody:
    with _database() as database:
        rows = database.execute(f"{ESCALATIONS} order by id desc limit 100")
        return {"escalations": [dict(row) for row in rows]}


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    """Commits if the block ends well."""
    default = user_data_path("relay-mcp", appauthor=False) / "escalations.db"
    path = Path(os.environ.get("RELAY_DATABASE") or default).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.row_factory = sqlite3.Row
        database.execute(TABLE)
        yield database
