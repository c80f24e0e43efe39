"""A short run of the soak, whose long run is a benchmark."""

from benchmarks.soak import measure


def test_concurrent_reads_each_get_their_own_rows():
    # With a database, a wrong reply fails the test here, by ending the run.
    soak = measure(calls=200, database=True)
    assert (soak.wrong_replies, len(soak.resident_mib)) == (0, 10)
