"""The structural refactorings as code actions."""
import subprocess

from base import MODERN, ServerTest, path_of

EDITOR = {**MODERN, "workspace": {"applyEdit": True, "workspaceEdit": {
    "documentChanges": True, "resourceOperations": ["create"]}}}


class Actions(ServerTest):
    def offered(self, marked, end=None, **context):
        first, last = (self.at(self.instrs, text)["position"] for text in (marked, end or marked))
        actions = self.ask("codeAction", self.instrs, range={"start": first, "end": last},
                           context={"diagnostics": [], **context})
        return {action["title"]: action["command"] for action in actions if "command" in action}

    def execute(self, command):
        self.client.ask("workspace/executeCommand", command=command["command"],
                        arguments=command["arguments"])

    def result_of(self, command):
        self.execute(command)
        asked = self.client.take(lambda message: message.get("method") == "workspace/applyEdit")
        changes = asked["params"]["edit"]["documentChanges"]
        for change in changes:
            if change.get("kind") == "create":
                path_of(change["uri"]).touch()
        return self.edited({"documentChanges": [one for one in changes if "kind" not in one]})

    def by_command(self, *arguments):
        subprocess.run(["tdrefactor", "-C", self.top, *arguments, "-i"], check=True,
                       capture_output=True)
        names = self.git("ls-files", "--modified", "--others").split()
        texts = {self.top / name: (self.top / name).read_text() for name in names}
        self.git("stash", "-qu")
        return texts

    def test_each_gives_what_its_command_does(self):
        text = self.instrs.read_text().replace("Forms<int opcode>", "Forms<int opcode, bit x = 0>")
        self.instrs.write_text(text.replace("Inst<4>", 'Inst<4, "nop">'))
        self.commit()
        self.start(self.instrs, capabilities=EDITOR)
        file = "LarkInstrs.td"
        for marked, end, title, command in [
                ("HOP : For|ms", None, "Inline 'Forms' everywhere", ["inline", "Forms"]),
                ("_rr : |Inst", None, "Inline 'Inst' here",
                 ["inline", "Inst", "--only", f"{file}:12"]),
                ("|  def _rr", "  }\n|}", "Extract a class from these defs",
                 ["extract", "NewClass", "_rr", "_ri"]),
                ("class |Inst", None, "Add a template argument",
                 ["arguments", "Inst", "--add", "bit newArgument = 0"]),
                ("bit |x", None, "Remove the template argument 'x'",
                 ["arguments", "Forms", "--remove", "x"]),
                ("string |mnemonic", None, "Move 'mnemonic' to the left",
                 ["arguments", "Inst", "--order", "mnemonic,opcode"]),
                ("class |Inst", None, "Pass the arguments by name everywhere",
                 ["arguments", "Inst", "--by-name"]),
                ('4, "n|op"', None, "Drop what repeats a default here", ["drop-defaults", file]),
                ("def |Uses", None, "Move to Lark.td", ["move", "Uses", "--to", "Lark.td"]),
                ("multiclass |Forms", None, "Move to the new file LarkInstrsPart.td",
                 ["move", "Forms", "--to", "LarkInstrsPart.td"])]:
            with self.subTest(title):
                wanted = self.by_command(*command)
                self.assertTrue(wanted)
                self.assertEqual(self.result_of(self.offered(marked, end)[title]), wanted)

    def test_only_what_fits_the_place_and_the_editor(self):
        self.start(self.instrs, capabilities={"workspace": {"applyEdit": True}})
        self.assertEqual(list(self.offered("def |Uses")), ["Move to Lark.td"])
        self.assertEqual(list(self.offered("<int |opcode, string")), ["Move 'opcode' to the right"])
        self.assertEqual(list(self.offered("HOP : |Forms", only=["refactor.inline"])),
                         ["Inline 'Forms' here", "Inline 'Forms' everywhere"])
        self.assertEqual(list(self.offered("|// The instr", only=["source"])),
                         ["Drop all that repeats a default in this file"])
        self.start(self.instrs)
        self.assertEqual(self.offered("HOP : |Forms"), {})

    def test_a_refusal_and_an_outdated_offer(self):
        self.start(self.instrs, capabilities=EDITOR)
        command = self.offered("class |Inst")["Inline 'Inst' everywhere"]
        self.assertIn("it is a type here", str(self.refusal(self.execute, command)))
        self.replace(self.instrs, "few", "some")
        self.assertIn("has changed since", str(self.refusal(self.execute, command)))
        self.refusal(self.execute, {**command, "arguments": []})
