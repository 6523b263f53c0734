"""`doctor` sees what a search would meet, says what to do, and changes nothing."""

import json
import shutil
from pathlib import Path

from sandbox import PROGRAM, SandboxTest


class DoctorTest(SandboxTest):
    def setUp(self):
        super().setUp()
        self.write("a.py", "def swarm():\n    pass\n")

    def problems(self, verdict, **options):
        report = self.reply("doctor", "--json", code=int(verdict == "fail"), **options)
        self.assertEqual(report["verdict"], verdict, report)
        found = {row["name"]: row for row in report["results"] if row["status"] != "ok"}
        self.assertTrue(all(row["hint"] for row in found.values()))
        return {name: row["detail"] + " " + row["hint"] for name, row in found.items()}

    def test_from_a_new_folder_to_a_sound_one(self):
        self.assertEqual(self.problems("hold").keys(), {"root", "index"})
        self.assertFalse(Path(self.env["SILICA_HOME"]).exists())
        self.reply("init")
        self.problems("ok")
        self.assertRegex(
            self.run_program("doctor").stdout, r"(?is)languages +python 1.*SILICA_ONNXRUNTIME.*verdict: ok"
        )
        self.write("broken.pdf", "%PDF-1.4")
        self.assertIn("1 file changed", self.problems("hold")["index"])
        self.reply("index")
        self.assertIn("broken.pdf", self.problems("hold")["quarantine"])

    def test_damage_fails_until_the_remedy_is_run(self):
        self.reply("init")
        next(Path(self.env["SILICA_HOME"]).rglob("*.seg")).write_text("damaged")
        self.assertIn("silica-core index", self.problems("fail")["index"])
        self.reply("index")
        self.problems("ok")

    def test_a_bad_root_is_reported(self):
        self.assertIn("no project", self.problems("hold", cwd=self.home)["root"])
        self.assertIn("not a folder", self.problems("fail", SILICA_VAULT="missing")["root"])
        self.assertIn("SILICA_HOME", self.problems("fail", SILICA_HOME=str(self.root / "a.py/state"))["index"])
        self.write("vault.yaml", "sources: [")
        self.assertIn("vault.yaml", self.problems("fail")["root"])

    def test_settings_that_cannot_work_are_reported(self):
        self.reply("init")
        for check, remedy, variables in [
            ("embeddings", "--allow-remote", {"SILICA_EMBEDDING_BASE_URL": "http://127.0.0.2:9"}),
            ("embeddings", "index --embed", {"SILICA_EMBEDDING_MODEL": "model2vec/someone/model"}),
            ("embeddings", "pip install", {"SILICA_EMBEDDING_MODEL": "onnx/a/b", "SILICA_ONNXRUNTIME": "/none"}),
            ("model", "GROQ_API_KEY", {"SILICA_MODEL": "groq/x"}),
            ("converters", "install MinerU", {"SILICA_PDF_PROVIDER": "mineru"}),
        ]:
            self.assertIn(remedy, self.problems("hold", **variables)[check])

    def test_a_client_whose_command_is_gone_is_reported(self):
        self.reply("init")
        self.run_program("setup", "lmstudio", cwd=self.home)
        problems = self.problems("hold")
        self.assertIn("--vault", problems["clients"])
        self.assertIn("SILICA_EMBEDDING_MODEL=model2vec/", problems["embeddings"])
        self.run_program("setup", "lmstudio", "--retrieval", "lexical")
        self.problems("ok")
        config = self.home / ".lmstudio/mcp.json"
        copy = shutil.copy(PROGRAM, self.home)
        config.write_text(config.read_text().replace(json.dumps(PROGRAM), json.dumps(copy)))
        self.problems("ok")
        Path(copy).unlink()
        self.assertRegex(self.problems("hold")["clients"], "no longer exists.*setup lmstudio")
