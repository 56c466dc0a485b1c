"""usage: caches.py FIRST_SEED COUNT

Edits a small tree at random and switches its branch. After each change, a rename must print the
same with a warm cache, with none, and with a damaged one.
"""
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

NAMES = ["HasSpool", "HasCrank", "HasBrake"]
TARGETS = ["Kite", "Sail", "Sled", "Punt"]
LONG_AGO = 1_000_000_000


def git(tree, *arguments):
    subprocess.run(["git", "-C", tree, *arguments], check=True, capture_output=True)


def text_of(path, chance):
    """Texts of one path have one length, so only the stamp can tell them apart."""
    name = chance.choice(NAMES)
    if path.name == "Shared.td":
        return "class Feature;\n" + "".join(f"def {each} : Feature;\n" for each in NAMES)
    if path.suffix == ".td":
        first, rest = name[:chance.choice([0, 3])], chance.choice([name, "Feature?"])
        own = f'!cast<Feature>("{first}" # "{name[len(first):]}")' if rest == name else "?"
        return f'include "Shared.td"\ndef Use {{ Feature F = {own:40}; }}\n'
    if path.suffix == ".hpp":
        scopes = chance.sample(["Near", "Away"], 2)
        return (f"struct {scopes[0]} {{ bool isUp(); }};\n"
                f"struct {scopes[1]} {{ bool {chance.choice(['isUp', 'isUP'])}(); }};\n")
    if path.name == "Call.cpp":
        return f'#include "Own.hpp"\nbool f({chance.choice(["Near", "Away"])} x) {{ x.isUp(); }}\n'
    if path.suffix == ".cpp":
        return f'#include "{chance.choice(["Gen.inc", "Own.hpp"])}"\nint a = k{name};\n'
    return f"; RUN: opt -{name}\n"


def write(tree, path, chance, is_fresh=False):
    (tree / path).parent.mkdir(parents=True, exist_ok=True)
    (tree / path).write_text(text_of(path, chance))
    if not is_fresh:
        os.utime(tree / path, (LONG_AGO, LONG_AGO))


def command(tree, name):
    options = ["isUP", "--in", "Near"] if name == "isUp" else [name + "Now"]
    return ["tdrefactor", "-C", tree, "rename", name, *options, "--json", "--timings"]


def rename(tree, cache, name):
    """The report without its timings, and the number of files read."""
    run = subprocess.run(command(tree, name), capture_output=True, text=True,
                         env={**os.environ, "XDG_CACHE_HOME": str(cache)})
    assert run.returncode in (0, 1), run.stderr
    report = json.loads(run.stdout)
    return report, report.pop("timings")["reads"]["count"]


def damage(file, chance):
    data = bytearray(file.read_bytes())
    kind = chance.randrange(3)
    if kind == 0:
        del data[chance.randrange(len(data)):]
    filled = [at for at, byte in enumerate(data) if byte]
    for at in chance.sample(filled, min(len(filled), [0, 1, 50][kind])):
        data[at] ^= 1 << chance.randrange(8)
    file.write_bytes(data)


def kill_some_runs(tree, cache, chance):
    runs = [subprocess.Popen(command(tree, name), stdout=subprocess.DEVNULL,
                             stderr=subprocess.DEVNULL,
                             env={**os.environ, "XDG_CACHE_HOME": str(cache)}) for name in NAMES]
    time.sleep(chance.random() / 10)
    runs[0].kill()
    assert all(run.wait() in (0, 1, -9) for run in runs)


def change(tree, paths, chance):
    kind = chance.randrange(4)
    if kind == 0:
        git(tree, "commit", "-qam", "Work", "--allow-empty")
        git(tree, "checkout", "-q", "-")
        for path in paths:
            if (tree / path).stat().st_mtime != LONG_AGO:
                os.utime(tree / path, (LONG_AGO, LONG_AGO))
    for path in chance.sample(paths, kind):
        write(tree, path, chance, is_fresh=chance.random() < 0.3)


def try_seed(seed, folder):
    chance, tree, warm = random.Random(seed), folder / "tree", folder / "warm"
    paths = [Path("include/Shared.td"), *(Path(f"lib/Target/{t}/{t}.td") for t in TARGETS),
             Path("include/Own.hpp"), Path("include/Call.cpp"),
             *(Path(f"include/Use{n}.cpp") for n in range(3)),
             *(Path(f"test/use{n}.ll") for n in range(3))]
    for path in paths:
        write(tree, path, chance)
    for path, text in [("include/CMakeLists.txt", "set(LLVM_TARGET_DEFINITIONS Shared.td)\n"),
                       *((f"docs/{n}.rst", "Nothing to see.\n") for n in range(30))]:
        (tree / path).parent.mkdir(exist_ok=True)
        (tree / path).write_text(text)
        os.utime(tree / path, (LONG_AGO, LONG_AGO))
    git(tree, "init", "-q")
    git(tree, "add", "-A")
    git(tree, "commit", "-qm", "Start")
    git(tree, "checkout", "-qb", "other")
    kill_some_runs(tree, warm, chance)
    rename(tree, warm, NAMES[0])
    spared = 0
    for step in range(8):
        change(tree, paths, chance)
        name = chance.choice(NAMES) if step % 2 else "isUp"
        shutil.copytree(warm, damaged := folder / f"damaged{step}")
        damage(damaged / "tdrefactor/results.sqlite", chance)
        cold, all_reads = rename(tree, folder / f"absent{step}", name)
        report, reads = rename(tree, warm, name)
        assert report == cold, f"seed {seed}, step {step}: the warm cache changes the report"
        spared += all_reads - reads
        assert rename(tree, damaged, name)[0] == cold, f"seed {seed}, step {step}: damage shows"
    assert spared > 100, f"seed {seed}: the cache spares only {spared} reads"


def main():
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        with tempfile.TemporaryDirectory() as folder:
            try_seed(seed, Path(folder))


if __name__ == "__main__":
    main()
