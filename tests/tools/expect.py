"""Runs tdrefactor on a copy of a folder and checks the outcome. Prints its standard error.

usage: expect.py {migrates,refuses,rejects,infers} [--once] [--ends] [--same] FOLDER ARGUMENT...

In the folder's files, «old|new» marks text that a migration changes. With `rename`, only marks
whose new text is among the arguments count, so one folder serves many commands; «old|new|when»
counts if `when` is among them.

`migrates` checks that
- without -i nothing is written, and the patch gives exactly the marked text;
- -i gives the same, on files with a byte order mark, CRLF and no last newline;
- with --ends, so it does on files whose lines end in CR, and in LF CR;
- if --partial is among the arguments, the run stops without it;
- a second run changes nothing (unless --once);
- the real llvm-tblgen accepts each Root.td before and after, with equal records for `rename`,
  but for the names among the arguments and the words that a mark with `when` changes;
- with --same, its records are equal but for their classes and the numbers of anonymous ones;
- each main.cpp compiles before and after;
- the shell script `build`, if there is one, passes before and after; it writes to $out;
- each link that the file `covers` lists explains an edit.

`refuses` and `rejects` check for the exit status 1 or 2, no output, and unchanged files under -i.

`infers` commits the old text and the new, and checks that the inferred rule makes the marked edits
and none of those marked «old|new|other». It prints the rule too, a step a line.
"""
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

MARK = re.compile("«([^|»]*)\\|([^|»]*)(?:\\|([^»]*))?»".encode())


def fail(message):
    sys.exit(f"expect: {message}")


def read_tree(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def write_tree(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text)


def unmark(files, is_changed):
    def choose(mark):
        return mark[2] if is_changed((mark[3] or mark[2]).decode()) else mark[1]
    return {path: MARK.sub(choose, text) for path, text in files.items()}


def as_windows_saves(files):
    def convert(text):
        return b"\xef\xbb\xbf" + text.rstrip(b"\n").replace(b"\n", b"\r\n")
    return {path: text if path.suffix == ".json" else convert(text) for path, text in files.items()}


def with_line_end(files: dict[Path, bytes], end: bytes) -> dict[Path, bytes]:
    """To YAML, LF CR would be two line ends."""
    return {path: text if path.suffix == ".yaml" else text.replace(b"\n", end)
            for path, text in files.items()}


def run(folder, arguments, status):
    result = subprocess.run(["tdrefactor", "-C", folder, *arguments], capture_output=True)
    if result.returncode != status:
        fail(f"exit {result.returncode}, not {status}:\n{result.stderr.decode(errors='replace')}")
    return result


def compare(folder, wanted, when):
    found = read_tree(folder)
    if found.keys() != wanted.keys():
        fail(f"{when}, the files are {sorted(map(str, found))}")
    for path, text in wanted.items():
        if found[path] != text:
            diff = subprocess.run(["diff", "-u", "-", folder / path], input=text, stdout=sys.stderr)
            fail(f"{when}, {path} differs (diff exits {diff.returncode})")


def without_names(value, names, keys):
    if isinstance(value, dict):
        pairs = [list(pair) for pair in value.items() if pair[0] not in keys]
        return sorted(without_names(pairs, names, keys), key=str)
    if isinstance(value, list):
        return [without_names(item, names, keys) for item in value]
    return names.sub("_", value) if isinstance(value, str) else value


def derived_words(marked, counts):
    """The words that differ within the TableGen marks that have a `when` and count."""
    words = set()
    for path, text in marked.items():
        for old, new, when in MARK.findall(text):
            if path.suffix == ".td" and when and counts(when.decode()):
                words |= set(re.findall(rb"\w+", old)) ^ set(re.findall(rb"\w+", new))
    return [word.decode() for word in words]


def ask_the_real_tools(folder, arguments, derived, is_same):
    """The records of each root, with the renamed names blanked."""
    tblgen = "llvm-tblgen-14" if "--dialect=14" in arguments else "llvm-tblgen-19"
    words = [re.escape(word) for word in arguments[1:] + derived if not word.startswith("-")]
    names = re.compile(r"anonymous_\d+" if is_same else
                       "|".join(sorted(words, key=len, reverse=True)))
    keys = ["!locs", "!superclasses"] if is_same else ["!locs"]
    for source in folder.rglob("main.cpp"):
        subprocess.run(["c++", "-std=c++17", "-fsyntax-only", "-w", source], check=True)
    if (folder / "build").is_file():
        with tempfile.TemporaryDirectory() as out:
            subprocess.run(["bash", "-eu", "build"], cwd=folder, env={**os.environ, "out": out},
                           stdout=sys.stderr, check=True)
    records = []
    for root in sorted(folder.rglob("Root.td")):
        command = [tblgen, "--dump-json", "--no-warn-on-unused-template-args",
                   "-I", root.parent, "-I", folder, root]
        dump = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        del dump["!instanceof"]
        records.append(without_names(dump, names, keys))
    return records


def new_name(text):
    """Whether an argument is this new text, or a computed name that starts with it."""
    return lambda argument: argument == text or argument.startswith(text + "_")


def migrates(folder, marked, arguments, options):
    is_rename = arguments[0] == "rename"

    def counts(new):
        return not is_rename or any(map(new_name(new), arguments))

    derived = derived_words(marked, counts)
    before = unmark(marked, lambda new: False)
    after = unmark(marked, counts)
    if before == after:
        fail("no mark fits the command")
    write_tree(folder, before)
    is_same = "--same" in options
    records = ask_the_real_tools(folder, arguments, derived, is_same)
    if "--partial" in arguments:
        certain = [argument for argument in arguments if argument != "--partial"]
        if json.loads(run(folder, [*certain, "-i", "--json"], 1).stdout)["status"] != "stopped":
            fail("without --partial, the run is refused")
    result = run(folder, arguments, 0)
    compare(folder, before, "without -i")
    subprocess.run(["git", "-C", folder, "apply", "--whitespace=nowarn"], input=result.stdout,
                   check=True)
    compare(folder, after, "after git apply")
    if ask_the_real_tools(folder, arguments, derived, is_same) != records and (
            is_rename or is_same):
        fail("the records changed")

    write_tree(folder, as_windows_saves(before))
    report = json.loads(run(folder, [*arguments, "-i", "--json"], 0).stdout)
    compare(folder, as_windows_saves(after), "with -i")
    links = {finding.get("link") for finding in report["edits"]}
    idle = set(marked.get(Path("covers"), b"").decode().split()) - links
    if idle:
        fail(f"these links explain no edit: {sorted(idle)}")
    if "--once" not in options:
        run(folder, [*arguments, "-i"], 0)
        compare(folder, as_windows_saves(after), "after a second run")
    for end in (b"\r", b"\n\r") if "--ends" in options else ():
        write_tree(folder, with_line_end(before, end))
        run(folder, [*arguments, "-i"], 0)
        compare(folder, with_line_end(after, end), f"with the line end {end!r}")
    return result


def stops(folder, marked, arguments, status):
    before = unmark(marked, lambda new: False)
    write_tree(folder, before)
    result = run(folder, [*arguments, "-i"], status)
    compare(folder, before, "after a refusal")
    if result.stdout:
        fail("a refusal printed a result")
    return result


def commit(folder, files):
    write_tree(folder, files)
    for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Change", "--allow-empty"]):
        subprocess.run(["git", "-C", folder, *command], check=True)


def infer_and_apply(folder, marked, saved):
    before = saved(unmark(marked, lambda new: False))
    commit(folder / "history", before)
    commit(folder / "history", saved(unmark(marked, lambda new: True)))
    result = run(folder / "history", ["infer", "HEAD"], 0)
    (folder / "rule.yaml").write_bytes(result.stdout)
    write_tree(folder / "parent", before)
    run(folder / "parent", ["apply", "-i", "../rule.yaml"], 0)
    compare(folder / "parent", saved(unmark(marked, lambda new: new != "other")), "by the rule")
    return result


def infers(folder, marked):
    result = infer_and_apply(folder / "plain", marked, dict)
    if infer_and_apply(folder / "windows", marked, as_windows_saves).stdout != result.stdout:
        fail("files with a byte order mark and CRLF give another rule")
    sys.stdout.buffer.write(result.stdout.replace(b"\n    ", b" "))
    return result


def main():
    mode, *arguments = sys.argv[1:]
    options = list(itertools.takewhile(lambda argument: argument.startswith("--"), arguments))
    source, *arguments = arguments[len(options):]
    marked = read_tree(Path(source))
    with tempfile.TemporaryDirectory() as name:
        if mode == "migrates":
            result = migrates(Path(name), marked, arguments, options)
        elif mode == "infers":
            result = infers(Path(name), marked)
        else:
            result = stops(Path(name), marked, arguments, {"refuses": 1, "rejects": 2}[mode])
    sys.stdout.buffer.write(result.stderr)


main()
