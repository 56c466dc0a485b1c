"""Compares `tdrefactor records` with `llvm-tblgen --dump-json`, record by record, apart from !locs.

usage: compare.py VERSION [--like=OTHER.td] [-IDIR | -DNAME]... ROOT.td...

With --like, a root is read in the newest dialect, and tblgen reads the other file in its place.

Each root's own folder is searched too. A root that tblgen rejects is counted and passed over.
Both dumps are streamed, since those of the large targets run to gigabytes.
"""
import itertools
import json
import os
import re
import subprocess
import sys

START = b':{"!anonymous":'
LOCATIONS = re.compile(rb'"!locs":\[.*?\],"!name"')


def chunks(stream):
    """The text between the starts of records: the body of one, and the name of the next."""
    rest = b""
    while block := stream.read(1 << 24):
        *whole, rest = (rest + block).split(START)
        yield from whole
    yield rest


def normal(chunk):
    return LOCATIONS.sub(b'"!name"', chunk.replace(b"\n", b""), 1)


def parse(chunk):
    text = chunk.decode(errors="replace")
    if text.startswith("{"):
        text = text.rpartition(',"!tablegen_json_version"')[0] + "}"
        return json.loads(text)["!instanceof"] if len(text) > 1 else {}
    return json.JSONDecoder().raw_decode('{"!anonymous":' + text)[0] if text else {}


def differences(ours, theirs):
    keys = [key for key in {**ours, **theirs} if ours.get(key, ...) != theirs.get(key, ...)]
    return [f"{theirs.get('!name', '!instanceof')}.{key}:\n    ours   {ours.get(key)!s:.400}\n"
            f"    tblgen {theirs.get(key)!s:.400}" for key in keys]


def compare(version, flags, root, like):
    """The numbers of records and of differing ones; None if tblgen rejects the root."""
    flags = [f"-I{os.path.dirname(root) or '.'}", *flags]
    dialect = [] if like else [f"--dialect={version}"]
    commands = (["tdrefactor", "records", *dialect, *flags, root],
                [f"llvm-tblgen-{version}", "--dump-json", *flags, like or root])
    ours, theirs = (subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors)
                    for command, errors in zip(commands, (None, subprocess.DEVNULL)))
    count, differing = -1, []
    for pair in itertools.zip_longest(chunks(ours.stdout), chunks(theirs.stdout), fillvalue=b""):
        count += 1
        first, second = map(normal, pair)
        if first != second and (found := differences(parse(first), parse(second))):
            differing.append(found[0])
    status = ours.wait()
    if theirs.wait():
        print(f"{root}: tblgen rejects it, and tdrefactor exits {status}", flush=True)
        return None if status in (0, 1) else (0, 1)
    if differing or status:
        print(f"{root}: exit {status}, {len(differing)} of {count} differ", *differing[:3],
              sep="\n  ", flush=True)
    return count, max(len(differing), status != 0)


def main():
    version, *arguments = sys.argv[1:]
    like = arguments.pop(0).partition("=")[2] if arguments[0].startswith("--like=") else None
    flags = [argument for argument in arguments if argument.startswith("-")]
    results = [compare(version, flags, root, like) for root in arguments if root not in flags]
    compared = [result for result in results if result]
    records, differing = (sum(result[i] for result in compared) for i in (0, 1))
    print(f"{len(compared)} roots, {records} records, {differing} differ; "
          f"{len(results) - len(compared)} rejected by tblgen")
    sys.exit(differing > 0 or not compared)


main()
