import pytest

from mcpgen.runtime.sql.text import SqlTextError, statements_in


@pytest.mark.parametrize(
    ("sql", "names"),
    [
        ("select :a, :b, :a", "a b a"),
        ("select x::date, :a::date, :b ::int", "a b"),
        ("select ':x', 'it''s :x', \":x\", `:x`, :a", "a"),
        (r"select E'\':x', '\', :a", "a"),
        ("select 1 -- don't :x\n, :a", "a"),
        ("select /* :x /* :y */ it's :z */ :a", "a"),
        ("select $$ :x ' $$, $t$ $$ :y $t$, :a", "a"),
        ("select {'k':x, k :y, 'v': :a}", "a"),
        ("select l[1:n], l[:n], l[n:], l[1 :n], f(l)[:n], l[(:a)]", "a"),
        ("select l[:a], l[:b : :c]", "a b c"),
        ("select :track.price, :a.b.c, :q.lower()", "track.price a.b.c q"),
        ("select [:a, :b], array[:c], [x for x in :d if x > 1 and :e]", "a b c d e"),
        ("select total:amount, f(k := 1), lambda x:x", ""),
        ("select x from t where a=:a and(:b)limit:c", "a b c"),
        ("select :größe, :名前", "größe 名前"),
    ],
)
def test_only_binds_are_binds(sql, names):
    [statement] = statements_in(sql, slices=("n",))
    assert statement.names == names.split()


@pytest.mark.parametrize(
    ("dialect", "sql"),
    [
        ("mysql", r"""select 'O\'Hara :x', "\" :x", :a # it's :x"""),
        ("mysql", "select 1--:a -- :x\n/* /* :x */"),
        ("sqlite", "select [it's :x], /* files/*.csv */ :a, '\\'"),
        ("postgresql", "select j #> :a"),
    ],
)
def test_each_dialect_has_its_own_quotes_and_comments(dialect, sql):
    [statement] = statements_in(sql, dialect)
    assert statement.names == ["a"]


def test_statements_end_only_at_bare_semicolons():
    found = statements_in("select ';' /* ; */; ; update t set a = $$;$$; -- done;")
    assert [statement.verb for statement in found] == ["select", "update"]


@pytest.mark.parametrize(
    ("sql", "writes"),
    [
        ("with gone as (delete from t returning *) select * from gone", True),
        ("replace into t values (1)", True),
        ("insert into t (a) select 1", True),
        ("select replace(a, 'x', 'update'), t.delete from t for update", False),
        ("unpivot t on a, b into name month value sales", False),
        ('from (pivot_longer t on (a, b) into name "a b" values x, y)', False),
        ("with u as (unpivot t on a) insert into name default values", True),
        ("select a into name from value", True),
        ("select merge, 1 as insert from t order by merge desc", False),
    ],
)
def test_writes_are_told_from_reads(sql, writes):
    assert statements_in(sql)[0].writes is writes


@pytest.mark.parametrize("sql", ["select 'a", 'select "a', "select /* a"])
def test_unclosed_text_is_an_error(sql):
    with pytest.raises(SqlTextError, match="never closed"):
        statements_in(sql)
