"""A small client of the Language Server Protocol, for the benchmark and the tests."""
import json
import queue
import re
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = Any
PATIENCE = 300
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Refusal(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code = error["code"]


class Client:
    def __init__(self, command: list[str], env: dict[str, str] | None = None) -> None:
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                       env=env)
        self.inbox: queue.Queue[Json] = queue.Queue()
        self.unread: list[Json] = []
        self.texts: dict[Path, str] = {}
        self.versions: dict[Path, int] = {}
        self.encoding = "utf-16"
        self.count = 0
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        assert self.server.stdout
        try:
            while header := self.server.stdout.readline():
                self.server.stdout.readline()
                self.inbox.put(json.loads(self.server.stdout.read(int(header.split()[1]))))
        finally:
            self.server.stdout.close()
            self.inbox.put(None)

    def write(self, data: bytes) -> None:
        assert self.server.stdin
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def send(self, **message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def take(self, fits: Callable[[Json], bool]) -> Json:
        """The first message that fits. Others stay unread."""
        seen = 0
        while True:
            if seen == len(self.unread):
                self.unread.append(self.inbox.get(timeout=PATIENCE))
            if self.unread[seen] is None:
                raise EOFError("the server has ended")
            if fits(self.unread[seen]):
                return self.unread.pop(seen)
            seen += 1

    def begin(self, method: str, **params: Json) -> int:
        self.count += 1
        self.send(id=self.count, method=method, params=params)
        return self.count

    def result(self, request: int | None) -> Json:
        answer = self.take(lambda message: "method" not in message and message["id"] == request)
        if "error" in answer:
            raise Refusal(answer["error"])
        return answer["result"]

    def ask(self, method: str, **params: Json) -> Json:
        return self.result(self.begin(method, **params))

    def notify(self, method: str, **params: Json) -> None:
        self.send(method=method, params=params)

    def initialize(self, root: Path | None, capabilities: Json) -> Json:
        own = self.ask("initialize", processId=None, rootUri=root and root.as_uri(),
                       capabilities=capabilities)["capabilities"]
        self.encoding = own.get("positionEncoding", "utf-16")
        self.notify("initialized")
        return own

    def finish(self) -> int:
        self.ask("shutdown")
        self.notify("exit")
        return self.server.wait(PATIENCE)

    def position(self, text: str, offset: int) -> Json:
        lines = re.split("\r\n|\r|\n", text[:offset])
        codec, width = CODECS[self.encoding]
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec)) // width}

    def at(self, path: Path, offset: int) -> Json:
        """The parameters of a request about a place in an open file."""
        return {"textDocument": {"uri": path.as_uri()},
                "position": self.position(self.texts[path], offset)}

    def open(self, path: Path, text: str | None = None) -> str:
        self.texts[path] = path.read_bytes().decode() if text is None else text
        self.versions[path] = 1
        self.notify("textDocument/didOpen", textDocument={
            "uri": path.as_uri(), "languageId": "tablegen", "version": 1, "text": self.texts[path]})
        return self.texts[path]

    def edit(self, path: Path, start: int, end: int, new: str) -> None:
        text = self.texts[path]
        span = {"start": self.position(text, start), "end": self.position(text, end)}
        self.texts[path] = text[:start] + new + text[end:]
        self.versions[path] += 1
        self.notify("textDocument/didChange", contentChanges=[{"range": span, "text": new}],
                    textDocument={"uri": path.as_uri(), "version": self.versions[path]})

    def diagnostics(self, path: Path, fits: Callable[[Json], bool] = lambda found: True) -> Json:
        """The first list that fits, of the file's present version."""
        return self.take(lambda message: (
            message.get("method") == "textDocument/publishDiagnostics"
            and message["params"]["uri"] == path.as_uri()
            and message["params"].get("version") == self.versions.get(path)
            and fits(message["params"]["diagnostics"])))["params"]["diagnostics"]
