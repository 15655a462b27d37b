"""Starting processes that outlive us, finding them again, and ending them.

No pid is ever written down, so none can go stale or be reused. A process is ours if it belongs to
this user and has our tag among its arguments.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

STOP_SECONDS = 120

# A go-between that exits at once, so that the process is no child of ours: it leaves no zombie,
# and neither Ctrl-C nor a tool that ends our process tree reaches it.
_GO_BETWEEN = """
import json, subprocess as s, sys
job = json.load(sys.stdin)
flags = s.CREATE_NO_WINDOW | s.CREATE_NEW_PROCESS_GROUP if sys.platform == "win32" else 0
log = open(job.pop("log"), "ab")
s.Popen(**job, stdin=s.DEVNULL, stdout=log, stderr=log, start_new_session=True, creationflags=flags)
"""


def spawn(command: Sequence[str], cwd: Path, env: Mapping[str, str], log: Path) -> None:
    """Start `command` detached. It inherits no open file, and appends its output to `log`."""
    job = {"args": command, "cwd": str(cwd), "env": env, "log": str(log)}
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", _GO_BETWEEN],
        input=json.dumps(job).encode(),
        capture_output=True,
    )
    if done.returncode:
        raise OSError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])


def spawn_module(module: str, arguments: Sequence[str], log: Path) -> None:
    """Run one of our modules detached, importing from wherever this process does."""
    path = os.pathsep.join(str(Path(entry).resolve()) for entry in sys.path if entry)
    command = [sys.executable, "-P", "-m", module, *arguments]
    spawn(command, Path(log.anchor), {**environment(), "PYTHONPATH": path}, log)


def environment() -> dict[str, str]:
    """Our environment without the user's keys, or options meant for another Java or Neo4j."""
    needed = ("PATH", "HOME", "TMPDIR", "TEMP", "TMP", "SYSTEMROOT", "LD_LIBRARY_PATH")
    kept = {name: os.environ[name] for name in needed if name in os.environ}
    # In any other locale Java cannot open a path that is not ASCII.
    return {**kept, "LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"}


def tag(role: str, mark: str | None) -> str:
    """The argument by which a process is found. It has a form that Java accepts."""
    return f"-Drescind.{role}={mark}"


def find(role: str, mark: str | None) -> list[psutil.Process]:
    """The other processes that have this tag."""
    wanted, user = tag(role, mark), psutil.Process().username()
    found = []
    for pid in set(psutil.pids()) - {os.getpid()}:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if wanted in process.cmdline() and process.username() == user:
                found.append(process)
    return found


def alive(process: psutil.Process) -> bool:
    try:
        # In a container there may be nobody to reap an orphan.
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def end(processes: Iterable[psutil.Process], grace: float = STOP_SECONDS) -> None:
    """Ask each process to stop, kill it if it has not after `grace` seconds, and wait for it."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if grace:
                process.terminate()
                _wait(process, grace)
            if alive(process):
                process.kill()
                _wait(process, STOP_SECONDS)


def _wait(process: psutil.Process, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while alive(process) and time.monotonic() < deadline:
        time.sleep(0.02)
