"""`search` on a Dask cluster of worker processes, which listen on the loopback address only."""

import os
import shutil
import signal
import time
from concurrent.futures import CancelledError

import pytest
from distributed import Client, LocalCluster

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


@pytest.mark.usefixtures("small_tasks")
def test_the_error_of_a_lost_task_carries_the_other_tasks_findings(client, monkeypatch):
    submit = client.submit
    futures = []

    def lose_the_fifth(*arguments, **options):
        futures.append(submit(*arguments, **options))
        if len(futures) == 5:
            futures[-1].cancel()
        return futures[-1]

    monkeypatch.setattr(client, "submit", lose_the_fifth)
    with pytest.raises(CancelledError) as caught:
        life.search(10**9, client=client)
    expected = life.Findings()
    for _, numbers in caught.value.findings.ranges:
        expected.merge(life.search(len(numbers), first=numbers.start))
    assert expected.soups > 0
    assert caught.value.findings == expected


@pytest.mark.usefixtures("small_tasks")
def test_the_file_is_locked_and_a_failed_checkpoint_is_rescued(client, tmp_path, monkeypatch):
    monkeypatch.setattr(_cluster, "SAVE_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "out"
    folder.mkdir()
    file = folder / "census.json"
    reports = []

    def lose_the_folder_for_a_while(done, count):
        reports.append(done)
        if len(reports) == 1:
            with pytest.raises(OSError, match="another search"):
                life.search(1, file=file)
            shutil.rmtree(folder)
        else:
            folder.mkdir(exist_ok=True)

    with pytest.warns(UserWarning, match="a checkpoint failed: .* It is saved as"):
        findings = life.search(500, client=client, file=file, progress=lose_the_folder_for_a_while)
    assert findings == life.search(500) == life.Findings.open(file)
    [rescued] = tmp_path.glob("census.rescued.*.json")
    assert life.Findings.open(rescued).soups == reports[1]


def test_an_adaptive_cluster_grows(monkeypatch):
    # Dask wants a thread for each `target_duration` of work, so the tasks and that time are shortened alike.
    monkeypatch.setattr(_cluster, "TASK_SECONDS", 0.4)
    monkeypatch.setattr(_cluster, "LONG_TASK_SECONDS", 0.04)
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, **options) as cluster, Client(cluster, set_as_default=False) as client:
        cluster.adapt(minimum=1, maximum=3, interval="100ms", target_duration="200ms")
        deadline = time.monotonic() + 120

        def stop_when_grown(done, count):
            assert time.monotonic() < deadline
            if len(client.nthreads()) == 3:
                raise InterruptedError

        with pytest.raises(InterruptedError):
            life.search(10**12, client=client, progress=stop_when_grown)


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
