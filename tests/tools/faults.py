"""Runs a command on copies of the current folder, with a fault at each write, sync, rename and
removal, its own and git's. Each copy must end all old or all new, at the latest after another run.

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
NEXT_RUN = ("tdrefactor", "records", "--count", "Empty.td")
GIT_STATE = "git rev-parse --symbolic-full-name HEAD; git log --format='%T %s'; git ls-files -s"
LIBRARY, STRIDE, *COMMAND = sys.argv[1:]


def state_of(tree):
    """All that a user could see: the files and folders, the index, the branch and its commits."""
    paths = [path for path in tree.rglob("*") if ".git" not in path.parts]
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
    return tree, done, counter.stat().st_size


def judge(tree, done, old, new):
    assert done.returncode in (0, 1, 2, -2, -9), done.stderr
    assert done.returncode <= 0 or "error: " in done.stderr, done.stderr
    found = state_of(tree)
    if found not in (old, new) or any(tree.glob(".git/tdrefactor-*")):
        again = subprocess.run(NEXT_RUN, cwd=tree, capture_output=True, text=True, timeout=60)
        said = done.stderr + again.stderr
        assert again.returncode == 0, said
        left, found = found, state_of(tree)
        changed = {key for key in left.keys() | found.keys() if left.get(key) != found.get(key)}
        assert "recovered from" in said or all("tdrefactor-" in key for key in changed), said
        assert found in (old, new), (said, found.items() - old.items(), found.items() - new.items())
        assert not any(tree.glob(".git/tdrefactor-*")), said
    assert done.returncode or found == new, done.stderr


def main():
    stride = 1 if "TDREFACTOR_ALL_FAULTS" in os.environ else int(STRIDE)
    old = state_of(Path("."))
    with tempfile.TemporaryDirectory() as folder:
        tree, done, places = inject(Path(folder), "none", 0)
        new = state_of(tree)
        assert done.returncode == 0 and new != old and places, done.stderr
        trials = [(fault, at) for number, fault in enumerate(FAULTS)
                  for at in range(1 + number * stride // len(FAULTS), places + 1, stride)]
        failures = 0
        for fault, at in trials:
            try:
                judge(*inject(Path(folder), fault, at)[:2], old, new)
            except AssertionError as error:
                failures += 1
                print(f"{fault} at {at}: {error}")
    print(f"{len(trials)} faults at {places} places, {failures} failed")
    sys.exit(failures > 0)


main()
