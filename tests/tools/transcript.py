"""Runs the `console` blocks of each page in one shell. Each line that a command is shown to print
must be among those that it prints, where `...` stands for any text. A command that is shown to
print nothing must succeed.

usage: transcript.py PAGE...
"""
import re
import subprocess
import sys
from pathlib import Path


def run(page):
    blocks = re.findall(r"```console\n(.*?)```", page.read_text(), re.S)
    steps = [step.splitlines() for step in re.split(r"(?m)^\$ ", "".join(blocks))[1:]]
    script = "".join(f'{{ {command}; }} 2>&1\nprintf "\\0%s\\0" $?\n' for command, *_ in steps)
    # After a `cd` that fails, the commands would change the project itself.
    script = 'cd() { test -d "$1" && builtin cd "$1" || exit; }\n' + script
    said = subprocess.run(["bash", "-c", script], stdout=subprocess.PIPE, text=True).stdout
    parts = said.split("\0")
    assert steps and len(parts) == 2 * len(steps) + 1, said
    for (command, *shown), output, status in zip(steps, parts[::2], parts[1::2]):
        lines = [re.escape(line).replace(re.escape("..."), ".*") for line in shown]
        if not all(re.search(f"(?m)^{line}$", output) for line in lines) or (
                not shown and status != "0"):
            sys.exit(f"{page}: $ {command}\nexits with {status}, and prints:\n{output}")


for name in sys.argv[1:]:
    run(Path(name))
