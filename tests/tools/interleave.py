"""Interleaves what a user does with our commands, which fail or are killed at random points.

After each command, every line that the user wrote must still be in the files, the index or a commit
on a branch; a staged line must still be staged or committed; and a committed one still committed.
A command that only reads must have changed no byte, in git's folder either.

usage: interleave.py LIBINJECT FIRST_SEED COUNT
"""
import collections
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

LIBRARY, FIRST_SEED, COUNT = sys.argv[1:]
STEPS = 14
FAULTS = ("kill-all", "kill-all", "kill-one", "interrupt", "no-space", "full-disk")
HOOKS = ("pre-commit", "commit-msg", "post-commit", "pre-rebase", "post-checkout", "post-rewrite")
FILES = {
    "Root.td": 'class Old;\ninclude "Uses.td"\ninclude "Own.td"\n',
    "Uses.td": "def A : Old;\n",
    "Own.td": "def B;\n",
    "notes.txt": "To do:\n",
}
RULE = "version: 1\nsteps:\n  - {rename: Old, to: New}\n"
# Each with a guess at how many writes it makes.
WRITERS = (
    ("apply -i ../rule.yaml", 16),
    ("apply --commit ../rule.yaml", 70),
    ("apply --commit ../rule.yaml", 70),
    ("rebase upstream --rules ../rule.yaml", 200),
    ("rebase upstream --rules ../rule.yaml", 200),
    ("check --staged --fix --rules ../rule.yaml", 20),
)
RECOVERIES = (("recover --undo", 30), ("recover --finish", 70))
READERS = ("refs A", "check", "check --staged", "records Root.td", "rename A Z", "recover",
           "rebase upstream --dry-run --rules ../rule.yaml")
seen = collections.Counter()


class Scenario:
    def __init__(self, folder, seed):
        self.folder, self.tree = folder, folder / "tree"
        self.random = random.Random(seed)
        self.log, self.lines = [], 0
        self.tree.mkdir()
        (folder / "rule.yaml").write_text(RULE)
        for name, text in FILES.items():
            (self.tree / name).write_text(text)
        # Newer git would tidy up in the background, after the user's own commands.
        self.shell("git init -qb upstream && git config maintenance.auto false")
        self.shell("git add . && git commit -qm Start && git branch work"
                   " && git branch side && sed -i s/Old/New/ *.td && git commit -qam Rename"
                   " && git switch -q work")
        for name in "Own.td", "Uses.td", "notes.txt":
            self.shell(f"{self.edit(name)} && git commit -qam Work")

    def shell(self, script):
        self.log.append(script)
        return subprocess.run(script, shell=True, cwd=self.tree, capture_output=True,
                              text=True).stdout

    def edit(self, name=None):
        self.lines += 1
        name = name or self.random.choice([*FILES, "new.txt"])
        base = self.random.choice(["", " : Old"]) if name == "Own.td" else ""
        return f"echo 'def Mine{self.lines}{base};' >> {name}"

    def act(self):
        branch = self.random.choice(["work", "side"])
        self.shell(self.random.choice([
            self.edit(), self.edit(), f"{self.edit()} && git add .", "git commit -qm Staged",
            f"{self.edit()} && git add . && git commit -qm More", "git commit -qam All",
            f"git switch -q {branch}", "git stash -q", "git stash pop -q",
        ]))

    def lines_in(self):
        """The user's lines in the files, the index and the commits; each holds the later ones."""
        self.log, log = [], self.log
        found = [self.shell(script) for script in
                 ("cat *.td *.txt", "git grep --cached -h Mine", "git log -p --branches HEAD")]
        self.log = log
        files, index, commits = (set(re.findall(r"Mine\d+", text)) for text in found)
        return files | index | commits, index | commits, commits

    def bytes_in(self):
        return {path: path.read_bytes() for path in self.tree.rglob("*") if path.is_file()}

    def tdrefactor(self, command, **variables):
        environment = {**os.environ, **variables}
        environment["ASAN_OPTIONS"] = f"{os.getenv('ASAN_OPTIONS', '')}:verify_asan_link_order=0"
        done = subprocess.run(["tdrefactor", *command.split()], cwd=self.tree, env=environment,
                              capture_output=True, text=True, start_new_session=True, timeout=60)
        # A git that has outlived the command still has the tree's lock.
        subprocess.run(["flock", self.tree, "true"], check=True, timeout=60)
        self.log.append(f"tdrefactor {command} {variables}: {done.returncode}\n{done.stderr}")
        assert done.returncode in (0, 1, 2, -2, -9), "the program crashed"
        seen["killed"] += done.returncode == -9
        seen["recovered"] += "recovered from" in done.stderr
        seen["held back"] += "error: a run was killed" in done.stderr
        return done

    def read(self):
        before = self.bytes_in()
        self.tdrefactor(self.random.choice(READERS))
        assert self.bytes_in() == before, "a command that only reads has changed something"

    def add_hook(self):
        """Stands for a user who saves a file in the midst of the run."""
        hook = self.tree / ".git/hooks" / self.random.choice(HOOKS)
        end = self.random.choice(["exit 0", "exit 1", "kill -9 0"])
        hook.write_text(f"#!/bin/sh\nrm $0\nunset LD_PRELOAD\n{self.edit()}\n{end}\n")
        hook.chmod(0o755)
        self.log.append(f"{hook.name}: {hook.read_text()}")
        return hook

    def write(self, command, places):
        before = self.lines_in()
        trouble = self.random.choice(["fault"] * 4 + ["hook", "hook", "lock", "none"])
        lock = self.tree / ".git/index.lock"
        if trouble == "fault":
            (self.folder / "counter").write_text("")
            self.tdrefactor(command, LD_PRELOAD=LIBRARY, INJECT_COUNTER=f"{self.folder}/counter",
                            INJECT_AT=str(self.random.randint(1, places)),
                            INJECT_FAULT=self.random.choice(FAULTS))
        elif trouble == "hook":
            hook = self.add_hook()
            self.tdrefactor(command)
            if not hook.exists():
                before[0].add(f"Mine{self.lines}")
            hook.unlink(missing_ok=True)
        elif trouble == "lock":
            lock.touch()
            self.tdrefactor(command)
            assert lock.exists(), "another program's lock was removed"
        else:
            self.tdrefactor(command)
        # A git that was killed leaves its locks, and tells the user to remove them.
        for stale in self.tree.glob(".git/**/*.lock"):
            stale.unlink()
        places = ("the tree", "the index", "the commits")
        for place, old, new in zip(places, before, self.lines_in()):
            assert old <= new, f"{sorted(old - new)} went missing from {place}"

    def run(self):
        for _ in range(STEPS):
            is_pending = any(self.tree.glob(".git/tdrefactor-[jr]*"))
            if not is_pending and self.random.random() < 0.6:
                self.start_afresh()
            self.write(*self.random.choice(WRITERS + RECOVERIES * (4 if is_pending else 0)))
            for _ in range(self.random.choice([0, 1, 2])):
                self.act()
            if self.random.random() < 0.5:
                self.read()

    def start_afresh(self):
        """Gives the commands work again, as after they have succeeded or stopped at a conflict."""
        self.shell("git rebase --abort; git add .; git commit -qm Tidy; git grep -q New"
                   " && git switch -qC work side; git grep -q New && git switch -qC work upstream~")


def main():
    failures = 0
    for seed in range(int(FIRST_SEED), int(FIRST_SEED) + int(COUNT)):
        with tempfile.TemporaryDirectory() as folder:
            scenario = Scenario(Path(folder), seed)
            try:
                scenario.run()
            except AssertionError as error:
                failures += 1
                print(*scenario.log[-8:], f"seed {seed}: {error}", sep="\n")
    print(f"{COUNT} seeds, {failures} failed; {dict(seen)}")
    sys.exit(failures > 0 or not all(seen.values()))


main()
