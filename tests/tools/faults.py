"""Runs a command on copies of the current folder, with a fault at each write, sync, rename and
removal, its own and git's. Each copy must end all old or all new, at the latest after a recovery.

usage: faults.py LIBINJECT STRIDE COMMAND...
Each fault is tried at every STRIDEth place, or with TDREFACTOR_ALL_FAULTS set at all of them.
"""
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FAULTS = ("no-space", "full-disk", "read-only", "interrupt", "kill-all", "kill-one")
RECOVERIES = (("recover", "--undo"), ("recover", "--finish"), ("apply", "-i", "../nothing.yaml"))
GIT_STATE = "git rev-parse --symbolic-full-name HEAD; git log --format='%T %s'; git ls-files -s"
LIBRARY, STRIDE, *COMMAND = sys.argv[1:]


def state_of(tree):
    """All that a user could see: the files and folders, the index, the branch and its commits."""
    paths = [path for path in tree.rglob("*")
             if ".git" not in path.parts and not path.name.startswith(".tdrefactor-journal")]
    state = {str(path.relative_to(tree)): path.is_dir() or (path.stat().st_mode, path.read_bytes())
             for path in paths}
    if (tree / ".git").exists():
        state["git"] = subprocess.run(GIT_STATE, shell=True, cwd=tree, capture_output=True).stdout
        state["rebasing"] = (tree / ".git/rebase-merge").exists()
    return state


def inject(scratch, fault, at):
    tree, counter = scratch / "tree", scratch / "counter"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(".", tree)
    counter.write_text("")
    environment = dict(os.environ, LD_PRELOAD=LIBRARY, INJECT_COUNTER=str(counter),
                       INJECT_AT=str(at), INJECT_FAULT=fault)
    environment["ASAN_OPTIONS"] += ":verify_asan_link_order=0"
    done = subprocess.run(COMMAND, cwd=tree, env=environment, capture_output=True, text=True,
                          start_new_session=True, timeout=60)
    # A git that has outlived the command still has the tree's lock.
    subprocess.run(["flock", tree, "true"], check=True, timeout=60)
    return tree, done, counter.stat().st_size


def tdrefactor(tree, *arguments):
    return subprocess.run(["tdrefactor", *arguments], cwd=tree, capture_output=True, text=True,
                          timeout=60)


def judge(tree, done, recovery, old, new):
    assert done.returncode in (0, 1, 2, -2, -9), done.stderr
    assert done.returncode <= 0 or "error: " in done.stderr, done.stderr
    assert done.returncode or state_of(tree) == new, done.stderr
    # A git that was killed leaves its locks, and tells the user to remove them.
    for lock in tree.glob(".git/**/*.lock"):
        lock.unlink()
    is_pending = tdrefactor(tree, "recover").returncode == 1
    assert is_pending or state_of(tree) in (old, new), done.stderr
    again = tdrefactor(tree, *recovery)
    said, found = f"{recovery}: {done.stderr}{again.stderr}", state_of(tree)
    assert again.returncode == 0 and is_pending == ("recovered from" in said), said
    assert found in (old, new), (said, found.items() - old.items(), found.items() - new.items())
    if is_pending and recovery[0] == "recover":
        assert found == (old if "--undo" in recovery else new), said
    assert not any(tree.glob(".git/tdrefactor-*")) and not any(tree.glob(".tdrefactor-*")), said


def main():
    stride = 1 if "TDREFACTOR_ALL_FAULTS" in os.environ else int(STRIDE)
    old = state_of(Path("."))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nothing.yaml").write_text("version: 1\nsteps: []\n")
        tree, done, places = inject(Path(folder), "none", 0)
        new = state_of(tree)
        assert done.returncode == 0 and new != old and places, done.stderr
        trials = [(fault, at) for number, fault in enumerate(FAULTS)
                  for at in range(1 + number * stride // len(FAULTS), places + 1, stride)]
        failures = 0
        for number, (fault, at) in enumerate(trials):
            try:
                judge(*inject(Path(folder), fault, at)[:2], RECOVERIES[number % 3], old, new)
            except AssertionError as error:
                failures += 1
                print(f"{fault} at {at}: {error}")
    print(f"{len(trials)} faults at {places} places, {failures} failed")
    sys.exit(failures > 0)


main()
