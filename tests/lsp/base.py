"""Each test has a copy of tests/commands/Inputs/editor, in git, and starts its own servers."""
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

PROJECT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(PROJECT / "scripts"))
from lsp_client import CODECS, Client, Refusal  # noqa: E402, F401

MODERN = {
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "signatureHelp": {"signatureInformation": {
            "parameterInformation": {"labelOffsetSupport": True}}}}}


def path_of(uri):
    return Path(unquote(uri.removeprefix("file://")))


class ServerTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.top = self.scratch / "a tree é"
        shutil.copytree(PROJECT / "tests/commands/Inputs/editor", self.top)
        self.git("init", "-q")
        self.commit()
        self.base = self.top / "include/base/Base.td"
        self.root, self.instrs, self.cpp = (
            self.top / "lib/Target/Lark" / name
            for name in ("Lark.td", "LarkInstrs.td", "Lark.cpp"))
        self.mir = self.top / "test/CodeGen/Lark/hop.mir"

    def git(self, *arguments):
        return subprocess.check_output(["git", "-C", self.top, *arguments], text=True)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "Work")

    def launch(self, *command, **env):
        self.client = client = Client(list(command or ["tdrefactor", "lsp"]), {**os.environ, **env})
        self.addCleanup(self.stop, client)
        return client

    def start(self, *paths, capabilities=MODERN, command=(), **env):
        client = self.launch(*command, **env)
        self.capabilities = client.initialize(self.top, capabilities)
        for path in paths:
            client.open(path)
        return client

    def stop(self, client):
        """A sanitizer's report shows in the exit status."""
        if client.server.poll() is None:
            self.assertEqual(client.finish(), 0)
        client.server.stdin.close()

    def at(self, path, marked):
        """`marked` is text of the file, with a `|` for the cursor."""
        offset = self.client.texts[path].index(marked.replace("|", "")) + marked.index("|")
        return self.client.at(path, offset)

    def ask(self, method, path, marked=None, **more):
        where = self.at(path, marked) if marked else {"textDocument": {"uri": path.as_uri()}}
        return self.client.ask("textDocument/" + method, **where, **more)

    def replace(self, path, old, new):
        start = self.client.texts[path].index(old)
        self.client.edit(path, start, start + len(old), new)

    def whole(self, path):
        text = self.client.texts[path]
        return {"start": self.client.position(text, 0),
                "end": self.client.position(text, len(text))}

    def text_of(self, path):
        return self.client.texts.get(path) or path.read_bytes().decode("utf-8-sig")

    def offset(self, text, position):
        lines = text.splitlines(keepends=True) + [""]
        codec, width = CODECS[self.client.encoding]
        head = lines[position["line"]].encode(codec)[:position["character"] * width].decode(codec)
        return len("".join(lines[:position["line"]]) + head)

    def covered(self, path, span):
        text = self.text_of(path)
        return text[self.offset(text, span["start"]):self.offset(text, span["end"])]

    def shown(self, locations):
        """Each as `file:line text`."""
        return [f"{path_of(one['uri']).name}:{one['range']['start']['line'] + 1} "
                f"{self.covered(path_of(one['uri']), one['range'])}" for one in locations]

    def edited(self, edit):
        """The new text of each file."""
        changes = edit.get("changes") or {
            one["textDocument"]["uri"]: one["edits"] for one in edit["documentChanges"]}
        result = {}
        for uri, edits in changes.items():
            old = new = self.text_of(path_of(uri))
            for one in reversed(edits):
                start, end = (self.offset(old, one["range"][side]) for side in ("start", "end"))
                new = new[:start] + one["newText"] + new[end:]
            result[path_of(uri)] = new
        return result

    def refusal(self, action, *arguments, **more):
        with self.assertRaises(Refusal) as caught:
            action(*arguments, **more)
        return caught.exception
