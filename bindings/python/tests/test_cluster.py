"""`search` on a Dask cluster of worker processes, which listen on the loopback address only."""

import os
import signal
import time

import pytest
from distributed import Client

import sparselife as life
from sparselife import _cluster


@pytest.fixture(scope="module")
def client():
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        yield client


@pytest.fixture
def small_tasks(monkeypatch):
    """Makes many tasks of few soups, however fast the machine is."""
    monkeypatch.setattr(_cluster, "FIRST_TASK_SOUPS", 10)
    monkeypatch.setattr(_cluster, "TASK_SECONDS", 0.05)


def task_count(client):
    return client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_cluster_finds_what_one_machine_does(client):
    options = {"seed": "c", "first": 2**63, "symmetry": "D2_+1", "rule": "B38/S23"}
    reports = []
    findings = life.search(60, client=client, progress=lambda *report: reports.append(report), **options)
    assert findings == life.search(60, **options)
    assert len(reports) > 1
    assert reports == sorted(set(reports))
    assert reports[-1] == (60, 60)
    assert life.search(0, client=client).soups == 0


@pytest.mark.usefixtures("small_tasks")
def test_an_endless_search_has_few_tasks_and_carries_on_from_its_file(client, tmp_path, monkeypatch):
    submitted = []
    in_flight = []
    submit = client.submit

    def counting_submit(function, soups, first, count, **options):
        submitted.append(range(first, first + count))
        return submit(function, soups, first, count, **options)

    def stop_soon(done, count):
        in_flight.append(len(submitted) - len(in_flight))
        if len(in_flight) == 8:
            raise KeyboardInterrupt

    monkeypatch.setattr(client, "submit", counting_submit)
    file = tmp_path / "census.json"
    with pytest.raises(KeyboardInterrupt):
        life.search(2**64 - 1, client=client, file=file, progress=stop_soon)
    assert max(in_flight) == 2
    wait_until(lambda: task_count(client) == 0)

    kept = life.Findings.open(file).soups
    count = submitted[-1].stop + 5
    submitted.clear()
    assert life.search(count, client=client, file=file) == life.search(count) == life.Findings.open(file)
    assert 0 < sum(map(len, submitted)) == count - kept < count


def test_errors_keep_their_type_and_text(client, tmp_path):
    with pytest.raises(OverflowError, match="does not fit the grid"):
        life.search(10, rule="B3/S23:P5,5", client=client)
    with pytest.raises(ValueError, match="threads"):
        life.search(10, threads=2, client=client)
    life.search(1, file=tmp_path / "life.json")
    with pytest.raises(ValueError, match="rules differ"):
        life.search(10, rule="B36/S23", file=tmp_path / "life.json", client=client)


@pytest.mark.usefixtures("small_tasks")
def test_a_worker_that_is_killed_midway_changes_nothing(client):
    process_ids = client.run(os.getpid)
    killed = []

    def kill_a_busy_worker(done, count):
        busy = [worker for worker, tasks in client.processing().items() if tasks]
        if busy and not killed:
            os.kill(process_ids[busy[0]], getattr(signal, "SIGKILL", signal.SIGTERM))
            killed.append(done)

    findings = life.search(1000, seed="k", client=client, progress=kill_a_busy_worker)
    assert 0 < killed[0] < 1000
    assert findings == life.search(1000, seed="k")
