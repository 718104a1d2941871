"""A build that fails leaves everything as it was."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support.exams import EXAM, build, files, save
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
        while not any(Path("out").glob(".building-*/exam/*/*")):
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
