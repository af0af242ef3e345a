import multiprocessing
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from unittest.mock import Mock

import pytest

from kermis_server.games.contract import Job
from kermis_server.jobs import Jobs
from tests.support.waiting import until

ENDLESS = partial(time.sleep, 10**6)


@pytest.fixture
def jobs():
    yield (jobs := Jobs())
    jobs.close()


async def test_one_other_process_serves_any_number_of_requests_for_the_same_work(jobs):
    done, last = [], []
    for _ in range(100):
        jobs.start(lambda: None if done else Job(os.getpid, done.append))
    jobs.start(lambda: Job(os.getpid, last.append))
    await until(lambda: last)
    assert len(done) == 1
    assert os.getpid() not in done


async def test_where_no_process_can_be_started_the_work_is_done_all_the_same(jobs, monkeypatch, caplog):
    monkeypatch.setattr("multiprocessing.context.SpawnProcess._Popen", Mock(side_effect=BlockingIOError))
    done = []
    jobs.start(lambda: Job(os.getpid, done.append))
    assert await until(lambda: done) == [os.getpid()]
    assert "no process of its own" in caplog.text


async def test_a_fault_in_the_work_is_logged(jobs, caplog):
    jobs.start(lambda: Job(partial(divmod, 1, 0), pytest.fail))
    await until(lambda: "ZeroDivisionError" in caplog.text)


async def test_closing_does_not_wait_for_the_work(jobs, caplog):
    jobs.start(lambda: Job(ENDLESS, pytest.fail))
    await until(multiprocessing.active_children)
    jobs.close()
    assert (multiprocessing.active_children(), caplog.messages) == ([], [])


def test_a_worker_ends_when_its_server_is_killed():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        work = f"import socket, time; line = socket.create_connection({listener.getsockname()}); time.sleep(10**6)"
        script = (
            "import functools, time; from kermis_server.jobs import Job, Jobs;"
            f"(jobs := Jobs()).start(lambda: Job(functools.partial(exec, {work!r}, {{}}), print)); time.sleep(10**6)"
        )
        with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as server:
            line, _ = listener.accept()
            server.kill()
    with line, suppress(ConnectionResetError):  # that is how Windows ends it
        assert line.recv(1) == b"", "the line ends only when the worker has"
