"""Runs the `console` blocks of a page in one shell. Each line that a command is shown to print must
be among those that it prints, and a command that is shown to print nothing must succeed.

usage: transcript.py PAGE
"""
import re
import subprocess
import sys
from pathlib import Path

blocks = re.findall(r"```console\n(.*?)```", Path(sys.argv[1]).read_text(), re.S)
steps = [step.splitlines() for step in re.split(r"(?m)^\$ ", "".join(blocks))[1:]]
script = "".join(f'{{ {command}; }} 2>&1\nprintf "\\0%s\\0" $?\n' for command, *_ in steps)
parts = subprocess.run(["bash", "-c", script], stdout=subprocess.PIPE, text=True).stdout.split("\0")
assert steps and len(parts) == 2 * len(steps) + 1
for (command, *shown), output, status in zip(steps, parts[::2], parts[1::2]):
    if set(shown) - set(output.splitlines()) or (not shown and status != "0"):
        sys.exit(f"$ {command}\nexits with {status}, and prints:\n{output}")
