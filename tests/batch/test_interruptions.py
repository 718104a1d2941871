"""A build that fails leaves everything as it was."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support.exams import EXAM, build, files, save
from support.site import SPECS, write_specs
from support.specs import worked
from support.tools import need


@pytest.fixture
def before(folder):
    build("--sets", 2, spec=save("exam.yaml", EXAM))
    return files()


@pytest.fixture
def running(before):
    """A large build, once its workers are writing."""
    need(Path("/proc/self/task").exists(), "Linux, to find the workers")
    command = [sys.executable, "-m", "worked", "build", "exam.yaml", "--sets", "200", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        while not any(Path("out").glob(".building-*/new/exam/*/*")):
            assert process.poll() is None
            time.sleep(0.02)
        yield process
        process.kill()


def test_ctrl_c(running, before):
    os.killpg(running.pid, signal.SIGINT)
    assert "Traceback" not in running.communicate()[1] and running.returncode
    assert files() == before


def test_a_killed_worker(running, before):
    children = Path(f"/proc/{running.pid}/task/{running.pid}/children").read_text().split()
    worker = next(pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes())
    os.kill(int(worker), signal.SIGKILL)
    assert "a worker was killed" in running.communicate()[1] and running.returncode
    assert files() == before


@pytest.mark.parametrize("failing", ["pathlib.Path.write_bytes", "os.fsync"], ids=["papers", "lock"])
def test_a_full_disk(before, monkeypatch, failing):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(failing, full)
    assert os.strerror(errno.ENOSPC) in build("--sets", 3, fails=True).stderr
    assert files() == before


def test_a_fault_in_the_last_format(before, folder):
    (folder / "mine").mkdir()
    save("mine/page.md", "{{ nothing }}")
    assert "page.md:1" in build("--sets", 3, "--templates", "mine", formats="json,md", fails=True).stderr
    assert files() == before | {"mine/page.md": b"{{ nothing }}"}


@pytest.mark.parametrize("failing", ["questions/B.json", "solutions/A.json", "solutions/C.json", "exam.lock"])
def test_a_file_that_cannot_be_replaced(before, monkeypatch, failing):
    def replace(source, target, *, really=os.replace):
        if any(
            Path(path).resolve() in (Path(failing).resolve(), Path("out/exam", failing).resolve())
            for path in (source, target)
        ):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(target))
        really(source, target)

    monkeypatch.setattr("os.replace", replace)
    assert os.strerror(errno.EACCES) in build("--sets", 3, "--redraw", "rare", fails=True).stderr
    assert files() == before


@pytest.mark.parametrize("then", [lambda: build("--sets", 2), lambda: worked("site", "specs", "-o", "out", fails=True)])
def test_the_keys_that_a_killed_build_leaves_are_removed(running, before, folder, then):
    os.killpg(running.pid, signal.SIGKILL)
    running.wait()
    write_specs(folder / "specs", SPECS)
    assert list(Path("out").glob(".building-*"))
    then()
    assert not list(Path("out").glob(".building-*"))


def test_two_builds_at_once_are_both_in_the_lock(folder):
    save("exam.yaml", EXAM)
    classes = {name: [f"{name}{number}" for number in range(40)] for name in "ab"}
    command = [sys.executable, "-m", "worked", "build", "exam.yaml", "-f", "html", "--roster"]
    builds = [
        subprocess.Popen(
            [*command, save(f"{name}.csv", "\n".join(["id", *ids])), "-o", name], stdout=subprocess.DEVNULL
        )
        for name, ids in classes.items()
    ]
    assert [process.wait() for process in builds] == [0, 0]
    assert json.loads(Path("exam.lock").read_bytes())["students"].keys() == {*classes["a"], *classes["b"]}
