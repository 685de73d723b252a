import logging
from types import SimpleNamespace

from cards.management.channel import Channel
from warsite import log


def test_the_log_takes_so_many_lines_a_minute_from_each_logger(monkeypatch):
    def kept(name, count):
        return sum(brief.filter(logging.makeLogRecord({"name": name})) for _ in range(count))

    brief, clock = log.Brief(), SimpleNamespace(monotonic=lambda: 100)
    monkeypatch.setattr(log, "time", clock)
    assert [kept("refusals", 500), kept("faults", 1)] == [log.LINES_A_MINUTE, 1]
    clock.monotonic = lambda: 160
    assert kept("refusals", 1) == 1


def test_a_waiting_threads_answer_is_sent_until_it_is_below_the_high_water_mark():
    channel = Channel.__new__(Channel)
    channel.adj, channel.requests = SimpleNamespace(outbuf_high_watermark=100), ["one"]
    channel.total_outbufs_len = 100
    assert channel.writable()
    channel.total_outbufs_len = 99
    assert not channel.writable()
