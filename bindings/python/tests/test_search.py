"""`search` on this machine, and `Findings`."""

import pickle
import shutil
from collections import Counter

import pytest

import sparselife as life


def test_the_census_is_the_sum_of_what_identify_finds():
    findings = life.search(8, seed="t", first=5, symmetry="C2_4")
    soups = {f"t{number}": life.identify(f"soup:C2_4:t{number}") for number in range(5, 13)}
    assert findings.census == sum((soup.census for soup in soups.values()), Counter())
    assert {soup.seed: soup.lifespan for soup in findings.longest} == {
        seed: soup.lifespan for seed, soup in soups.items()
    }
    assert findings.samples("xs4_33") == [seed for seed, soup in soups.items() if soup.census["xs4_33"]][:3]
    assert (findings.soups, findings.ranges, findings.symmetry) == (8, [("t", range(5, 13))], "C2_4")
    assert (findings.names["xs4_33"], findings.growing, findings.unknown) == ("block", [], [])


def test_parts_merge_to_the_whole_and_none_twice():
    findings = life.Findings()
    findings.merge(life.search(20, first=30))
    findings.merge(life.search(10))
    assert findings.gaps == [("sparselife", range(10, 30))]
    findings.merge(life.search(20, first=10, threads=1))
    with pytest.raises(ValueError, match="counted twice"):
        findings.merge(findings)
    assert findings == life.search(50) == pickle.loads(pickle.dumps(findings))


def test_a_search_that_is_stopped_carries_on_from_its_file(tmp_path):
    def stop(done, count):
        if done > 0:
            raise InterruptedError

    file = tmp_path / "census.json"
    with pytest.raises(InterruptedError):
        life.search(10**12, file=file, progress=stop, threads=1)
    count = life.Findings.open(file).ranges[-1][1].stop + 20

    reports = []
    findings = life.search(count, file=file, progress=lambda *report: reports.append(report))
    assert findings == life.search(count) == life.Findings.open(file)
    assert reports[-1] == (count, count)
    with pytest.raises(ValueError, match="would be lost"):
        life.search(1).save(file)


def test_a_file_is_locked_while_its_search_runs(tmp_path):
    file = tmp_path / "census.json"

    def search_again(done, count):
        if done > 0:
            life.search(1, seed="other", file=file)

    with pytest.raises(OSError, match="another search is using this file"):
        life.search(10**12, file=file, progress=search_again)
    assert life.search(1, seed="other", file=file).soups > 1


def test_a_last_save_that_fails_is_rescued(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out").mkdir()

    def remove_folder_and_stop(done, count):
        if done > 0:
            shutil.rmtree("out")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        life.search(10**12, file="out/census.json", progress=remove_folder_and_stop)
    [rescued] = tmp_path.glob("census.rescued.*.json")
    assert life.Findings.open(rescued) == caught.value.findings
    assert isinstance(caught.value.__cause__, FileNotFoundError)
    assert rescued.name in caught.value.__cause__.__notes__[0]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"count": -1}, ValueError, "negative"),
        ({"count": 1e3}, TypeError, "float"),
        ({"count": 2, "first": 2**64 - 2}, OverflowError, "add up"),
        ({"count": 1, "symmetry": "C3"}, ValueError, "C3"),
        ({"count": 1, "file": "no/such/folder.json"}, FileNotFoundError, "folder"),
        ({"count": 1, "progress": True}, TypeError, "function"),
        ({"count": 1, "client": "localhost"}, TypeError, "Client"),
    ],
)
def test_bad_options_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        life.search(**options)
