import os
import shutil

from base import MODERN, ServerTest


class Lifetime(ServerTest):
    def test_order(self):
        client = self.launch()
        self.assertEqual(self.refusal(client.ask, "workspace/symbol", query="").code, -32002)
        client.initialize(None, {})
        self.assertEqual(self.refusal(client.ask, "initialize", capabilities={}).code, -32600)
        client.open(self.instrs)
        pending = client.begin("textDocument/hover", **self.at(self.instrs, "[SO|AR"))
        self.assertIsNone(client.ask("shutdown"))
        self.assertEqual(client.result(pending)["contents"]["kind"], "plaintext")
        self.assertEqual(self.refusal(client.ask, "workspace/symbol", query="").code, -32600)
        client.notify("exit")
        self.assertEqual(client.server.wait(), 0)

    def test_end_without_shutdown(self):
        client = self.start(self.instrs)
        client.server.stdin.close()
        self.assertEqual(client.server.wait(), 1)

    def test_bad_messages_get_errors(self):
        client = self.start(self.instrs)
        for data, code in [(b"Content-Length: 5\r\n\r\n{nope", -32700),
                           (b"Content-Type: none\r\n\r\n", -32700),
                           (b"Content-Length: 99999999999999999999\r\n\r\n", -32700),
                           (b'Content-Length: 4\r\n\r\n"\xff\xfe"', -32700),
                           (b'Content-Length: 2\r\n\r\n{"short": 1}', -32700),
                           (b"Content-Length: 2\r\n\r\n[]", -32600),
                           (b'Content-Length: 22\r\n\r\n{"id":[],"method":"x"}', -32600)]:
            client.write(data)
            self.assertEqual(self.refusal(client.result, None).code, code, data)
        document = {"uri": self.instrs.as_uri()}
        for method, params, code in [
                ("no/such", {}, -32601), ("textDocument/hover", {}, -32602),
                ("textDocument/hover", {"textDocument": document}, -32602),
                ("textDocument/hover", {"textDocument": document, "position": {}}, -32602),
                ("textDocument/inlayHint", {"textDocument": document, "range": 1}, -32602),
                ("textDocument/rename", self.at(self.instrs, "[SO|AR"), -32602),
                ("workspace/symbol", {"query": 1}, -32602)]:
            self.assertEqual(self.refusal(client.ask, method, **params).code, code, params)
        for method in "didOpen", "didChange", "didClose", "didSave", "unknown":
            client.send(method="textDocument/" + method, params=[1])
        client.notify("textDocument/didChange", textDocument=document,
                      contentChanges=[{"text": ""}, {"range": {}, "text": ""}])
        client.take(lambda message: "malformed" in message.get("params", {}).get("message", ""))
        far = {"line": 10 ** 12, "character": 10 ** 12}
        for uri in "untitled:1", (self.top / "absent/No.td").as_uri(), document["uri"]:
            self.assertIsNone(client.ask("textDocument/hover", textDocument={"uri": uri},
                                         position=far))
        self.assertEqual(self.shown(self.ask("definition", self.instrs, "[SO|AR")),
                         ["LarkInstrs.td:19 SOAR"])

    def test_cancellation_progress_and_no_waiting(self):
        """A git that blocks holds a slow request, for as long as the test likes."""
        gate = self.scratch / "gate"
        (self.scratch / "git").write_text(
            f'#!/bin/sh\nwhile [ -e "{gate}" ]; do sleep 0.02; done\n'
            f'exec {shutil.which("git")} "$@"\n')
        (self.scratch / "git").chmod(0o755)
        client = self.start(self.instrs, PATH=f"{self.scratch}:{os.environ['PATH']}",
                            capabilities={**MODERN, "window": {"workDoneProgress": True}})
        client.diagnostics(self.instrs)
        gate.touch()
        where = self.at(self.instrs, "[SO|AR")
        running = client.begin("textDocument/rename", **where, newName="UP", workDoneToken=7)
        queued = client.begin("textDocument/references", **where)
        client.take(lambda message: message.get("params", {}).get("token") == 7)
        for method in "definition", "hover", "completion":
            self.assertTrue(client.ask("textDocument/" + method, **where))
        for request in running, queued, 999:
            client.notify("$/cancelRequest", id=request)
        self.ask("foldingRange", self.instrs)
        gate.unlink()
        for request in running, queued:
            self.assertEqual(self.refusal(client.result, request).code, -32800)
        client.take(lambda message: message.get("params") == {"token": 7, "value": {"kind": "end"}})
        self.assertEqual(len(client.ask("textDocument/references", **where)), 6)
        token = client.take(lambda message: message.get("method")
                            == "window/workDoneProgress/create")["params"]["token"]
        client.take(lambda message: message.get("params") == {"token": token,
                                                              "value": {"kind": "end"}})


class Text(ServerTest):
    def test_encodings_and_line_ends(self):
        originals = {path: path.read_text() for path in (self.instrs, self.cpp)}
        for encoding, line_end in ("utf-8", "\r\n"), ("utf-16", "\r\n"), ("utf-32", "\r"):
            for path, text in originals.items():
                path.write_bytes(("\ufeff" + text.replace("\n", line_end)).encode())
            client = self.start(capabilities={**MODERN, "general": {
                "positionEncodings": ["ebcdic", encoding]}})
            self.assertEqual(client.encoding, encoding)
            client.open(self.instrs, self.text_of(self.instrs))
            self.replace(self.instrs, "😀 */", "😀😀ß */")
            texts = self.edited(self.ask("rename", self.instrs, "def SO|AR", newName="SWOOP"))
            self.assertEqual(texts[self.instrs], self.text_of(self.instrs).replace("SOAR", "SWOOP"))
            self.assertEqual(texts[self.cpp],
                             self.text_of(self.cpp).replace("Lark::SOAR", "Lark::SWOOP"))

    def test_latin_1_in_a_closed_file(self):
        self.base.write_bytes(self.base.read_bytes().replace(
            b"\nclass Instr", b"\n/* \xe9\xe9 */ class Instr").replace(b"In b", b"\xe9 b"))
        self.start(self.instrs)
        [found] = self.ask("definition", self.instrs, ": Instr|uction")
        self.assertEqual(found["range"]["start"], {"line": 11, "character": 15})
        hover = self.ask("hover", self.instrs, "let Si|ze")
        self.assertIn("\ufffd bytes", hover["contents"]["value"])


class Trees(ServerTest):
    def test_watched_files_and_new_ones(self):
        client = self.start(capabilities={"workspace": {
            "didChangeWatchedFiles": {"dynamicRegistration": True}}})
        client.take(lambda message: message.get("method") == "client/registerCapability")
        part = self.root.with_name("Part.td")
        client.open(part, "def GLIDE : Inst<9>;\n")
        self.assertIn("'Inst'", client.diagnostics(part, bool)[0]["message"])
        self.root.write_text(self.root.read_text() + 'include "Part.td"\n')
        client.notify("workspace/didChangeWatchedFiles",
                      changes=[{"uri": self.root.as_uri(), "type": 2}])
        client.diagnostics(part, lambda found: not found)
        self.assertEqual(self.shown(self.ask("definition", part, "In|st")),
                         ["LarkInstrs.td:4 Inst"])

    def test_settings_are_read_again(self):
        settings = self.top / ".tdrefactor.yaml"
        settings.write_text("{version: 1, colour: red}")
        client = self.start(self.instrs)
        self.assertTrue(self.ask("definition", self.instrs, "[SO|AR"))
        self.assertIn("colour", str(self.refusal(self.ask, "rename", self.instrs, "[SO|AR",
                                                 newName="SWOOP")))
        self.git("checkout", "-q", ".")
        client.notify("textDocument/didSave", textDocument={"uri": settings.as_uri()})
        self.assertTrue(self.ask("rename", self.instrs, "[SO|AR", newName="SWOOP"))

    def test_in_place_of_tblgen_lsp_server(self):
        outside = self.scratch / "include"
        shutil.move(self.top / "include", outside)
        self.commit()
        database = self.scratch / "roots.yml"
        database.write_text(f'--- !FileInfo:\n  filepath: "{self.root}"\n  includes: "{outside}"\n')
        for option in (f"--tablegen-compilation-database={database}",
                       f"-tablegen-extra-dir={outside}"):
            client = self.start(self.instrs, command=["tdrefactor-lsp", "--log=error", option])
            self.assertEqual(client.diagnostics(self.instrs), [])
            [found] = self.ask("definition", self.instrs, ": Instr|uction")
            base = outside / "base/Base.td"
            self.assertEqual(found["uri"], base.as_uri())
            client.open(base)
            self.assertEqual(self.shown(self.ask("references", base, "class Instr|uction")),
                             ["Base.td:12 Instruction", "LarkInstrs.td:4 Instruction"])

    def test_a_tree_through_a_link_and_without_git(self):
        shutil.rmtree(self.top / ".git")
        link = self.scratch / "link"
        link.symlink_to(self.top)
        client = self.launch()
        client.initialize(link, {})
        instrs = link / self.instrs.relative_to(self.top)
        client.open(instrs)
        [found] = self.ask("definition", instrs, ": Instr|uction")
        self.assertEqual(found["uri"], (link / "include/base/Base.td").as_uri())
