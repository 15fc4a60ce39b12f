"""Builds that are killed, interrupted or starved: no file is half-written, and the next run mends all."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sectorsmith.output.lock import SCRATCH_FOLDER, locked_scratch_folder
from tests.referee import contents, refused, run, write

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("here")]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc, signals or resource limits")


def build(seed, letter, out="out"):
    return f"generate --seed {seed} --subsector {letter} --format tab,sec,twodsix --out {out}"


def start(arguments, **options):
    command = [sys.executable, "-m", "sectorsmith", *arguments.split()]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def wait_for(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise AssertionError("it never happened")


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return [int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def start_region():
    write("c.toml", "seed = 1\n[region]\ngrid = [8, 8]")
    process = start(
        "generate c.toml --jobs 2 --format tab --out out",
        start_new_session=True,
        # A suite that is started in a shell's background ignores Ctrl+C, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for(lambda: list(Path("out").rglob("*.tab")))
    return process


@pytest.mark.parametrize(
    "fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device", "a file")]
)
def test_a_failure_at_any_step_is_mended_by_a_different_run(monkeypatch, fault):
    for seed, letter in ((1, "A"), (2, "B"), (3, "C")):
        run(build(seed, letter, f"clean-{seed}"))
    whole = {data for seed in (1, 2) for data in contents(f"clean-{seed}").values()}
    steps_left = 0

    def failing(action):
        def act(path, *arguments, **options):
            nonlocal steps_left
            is_cached = path.is_relative_to(os.environ["SECTORSMITH_CACHE"])  # whose faults stop no run
            if not is_cached and (steps_left := steps_left - 1) == -1 and path.name != "lock":
                raise fault
            return action(path, *arguments, **options)

        return act

    for name in ("write_bytes", "replace", "unlink"):
        monkeypatch.setattr(Path, name, failing(getattr(Path, name)))
    # Three files staged; then for each folder two manifests, the moves, and the pending one deleted.
    for step in range(17):
        shutil.rmtree("out", ignore_errors=True)
        shutil.copytree("clean-1", "out")
        write("out/sector_0_0/mine.txt", "mine")
        steps_left = step
        message = run(build(2, "B"), 2 if isinstance(fault, OSError) else 130).stderr
        assert message.startswith("error: ") and message.count("\n") == 1
        assert {data for path, data in contents("out").items() if "pending" not in path} <= whole | {b"mine"}
        run(build(3, "C"))
        assert contents("out") == contents("clean-3") | {"sector_0_0/mine.txt": b"mine"}


@linux_only
def test_a_killed_build_leaves_no_workers_and_the_next_run_cleans_up():
    process = start_region()
    workers = workers_of(process)
    process.kill()
    process.communicate(timeout=60)  # the pipes close only when the workers have gone too
    assert len(workers) == 2 and Path("out", SCRATCH_FOLDER).exists()
    run(build(1, "A"))
    run(build(1, "A", "clean"))
    assert contents("out") == contents("clean") and not Path("out", SCRATCH_FOLDER).exists()


@linux_only
@pytest.mark.parametrize(
    ("victim", "code", "words"), [("all", 130, "interrupted"), ("worker", 2, "a worker process died")]
)
def test_ctrl_c_or_a_lost_worker_is_one_message(victim, code, words):
    process = start_region()
    if victim == "all":
        os.killpg(process.pid, signal.SIGINT)
    else:
        os.kill(workers_of(process)[0], signal.SIGKILL)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == code and words in errors and errors.count("\n") == 1
    assert not Path("out").exists()


@linux_only
def test_a_write_that_the_system_refuses_changes_nothing():
    import resource

    run(build(1, "A"))
    before = contents("out")
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}  # or the limit would cut .pyc files short
    process = start(
        build(2, "B"),
        env=environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )
    _, errors = process.communicate()
    assert process.returncode == 2 and "out" in errors and "too large" in errors and errors.count("\n") == 1
    assert contents("out") == before


def test_a_read_only_folder_is_one_message(monkeypatch):
    def refuse(path, *arguments, **options):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(Path, "mkdir", refuse)  # since permissions do not bind root
    assert "out" in (message := refused(build(1, "A"))) and "Permission denied" in message


def test_a_file_where_a_folder_must_go():
    write("out/sector_0_0", "mine")
    assert "is a file" in refused(build(1, "A") + " --force") and "is a file" in refused(
        build(1, "A", "out/sector_0_0/x")
    )
    assert contents("out") == {"sector_0_0": b"mine"}


def test_two_builds_cannot_share_a_folder():
    with locked_scratch_folder(Path("out")) as folder:
        assert "another build" in refused(build(1, "A"))
        assert folder.is_dir()
    run(build(1, "A"))


@linux_only
@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        ("generate huge.toml", "1024"),
        ("generate /dev/zero", "32 MB"),
        ("convert /dev/zero", "32 MB"),
        ("survey --seeds 1-999999999999", "1024"),
        ("route 0101 9000,9000:0101 --seed 1", "1024"),
    ],
)
def test_what_is_past_a_limit_is_refused_under_a_cap_on_memory_and_time(arguments, limit):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    write("huge.toml", "[region]\ngrid = [1024, 1024]")
    process = start(arguments, preexec_fn=cap)
    _, errors = process.communicate()
    assert process.returncode == 2 and f"limit of {limit}" in errors


def test_a_cp1252_console_shows_what_it_can():
    write("c.toml", 'seed = 1\n[[world]]\nhex = "0101"\nname = "Łódź 霧"')
    process = start(
        "show 0101 --campaign c.toml", env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="cp1252"
    )
    output, errors = process.communicate()
    assert (process.returncode, errors) == (0, "") and "ód" in output.splitlines()[0]
