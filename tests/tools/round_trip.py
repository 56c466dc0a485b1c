"""Renames N seeded random symbols, one at a time, and renames each back.

usage: round_trip.py N FOLDER ROOT.td [-IDIR]...

After each rename the real tblgen must give the same records but for the name. After each return
the files must be as they were. The new name is as long as the old one, so no column has to move.
"""
import json
import random
import re
import subprocess
import sys
from pathlib import Path

DECLARATION = re.compile(
    r"\b(?:class|multiclass|defm?|defvar|foreach|int|bit|string|dag|bits<\d+>) +(\w+)\b")


def blank(match):
    return " " * len(match[0])


def records(folder, root, flags):
    command = ["llvm-tblgen-14", "--dump-json", f"-I{folder}", *flags, folder / root]
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout


def canonical(dump):
    loaded = json.loads(dump)
    loaded["!instanceof"] = {name: sorted(defs) for name, defs in loaded["!instanceof"].items()}
    return loaded


def rename(folder, flags, old, new, at):
    command = ["tdrefactor", "-C", folder, "rename", old, new, "--at", at, "--dialect=14", "-i",
               "--partial"]
    return subprocess.run([*command, *flags], capture_output=True, text=True)


def main():
    count, folder, root, *flags = sys.argv[1:]
    folder = Path(folder)
    files = {path: path.read_text() for path in sorted(folder.glob("*.td"))}
    before = records(folder, root, flags)
    # tblgen knows the target and `Inst` by name, so renaming those is refused.
    symbols = [(match[1], f"{path.name}:{number}:{match.start(1) + 1}")
               for path, text in files.items() for number, line in enumerate(text.split("\n"), 1)
               for match in DECLARATION.finditer(re.sub('"[^"]*"|//.*', blank, line))
               if len(match[1]) > 1 and ": Target " not in line and match[1] != "Inst"]
    for old, at in random.Random(1).sample(symbols, int(count)):
        new = "QZ" + old[2:]
        assert new not in before
        result = rename(folder, flags, old, new, at)
        assert result.returncode == 0, result.stderr
        after = records(folder, root, flags).replace(new, old)
        assert canonical(after) == canonical(before), f"renaming {old} at {at} changed a record"
        assert any(path.read_text() != text for path, text in files.items())
        result = rename(folder, flags, new, old, at)
        assert result.returncode == 0, result.stderr
        for path, text in files.items():
            assert path.read_text() == text, f"renaming {old} at {at} and back changed {path}"


main()
