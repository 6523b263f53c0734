"""The docs against the program: examples run, links lead somewhere, and generated pages are current."""

import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from sandbox import CHECKOUT, HANG_GUARD, PROGRAM, SandboxTest

PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
# These need a model, a converter or a peer, and have tests of their own.
RUN_ELSEWHERE = {"repl", "connect", "import", "--embed", "local-hybrid"}


def pdf(pages):
    """Without a cross-reference table, which readers do without."""
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(pages))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {pages}>>"]
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    text = "BT /F 9 Tf 9 50 Td (Stragglers are handled by backup tasks near the end.) Tj ET"
    for n in range(pages):
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents {4 + 2 * n} 0 R{font}>>")
        objects.append(f"<</Length {len(text)}>>stream\n{text}\nendstream")
    body = "".join(f"{n + 1} 0 obj {content} endobj\n" for n, content in enumerate(objects))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n"


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())


class DocsTest(SandboxTest):
    def test_every_example_runs(self):
        methods = "    def send(self):\n" + "        self.retry()\n" * 70
        self.write("src/client.py", f"class Client:\n{methods}\n\nclass Session:\n{methods}")
        self.write("src/main.cpp", "int x;\n" * 90)
        self.write("build.log", "a line\n" * 1300)
        self.write("README.md", "# Limits\n\nNone.\n")
        self.write("docs/design.md", "# Retries\n\nThey back off.\n")
        self.write("papers/a.md", "Slow workers.\n")
        self.write("paper.pdf", pdf(8))
        (self.home / "papers").mkdir()
        version = self.reply("read", "docs/design.md")["version"]
        ran = 0
        for page in PAGES:
            for line in "".join(blocks(page, "sh")).splitlines():
                program, *arguments = shlex.split(line.replace("3fa1c09b77de", version), comments=True)
                if program == "silica-core" and RUN_ELSEWHERE.isdisjoint(arguments):
                    with self.subTest(line):
                        self.run_program(*arguments)
                    ran += 1
            shutil.rmtree(self.root / "ideas", ignore_errors=True)
        self.assertGreater(ran, 40)

    def test_the_walkthroughs_print_what_their_comments_say(self):
        self.write("paper.pdf", pdf(8))
        guide = (CHECKOUT / "docs/guide.md").read_text()
        lines = "".join(re.findall(r"(?ms)^## Walk through .*?^```sh\n(.*?)^```", guide)).splitlines()
        self.assertGreater(len(lines), 10)
        for line in lines:
            printed = self.run_program(*shlex.split(line, comments=True)[1:]).stdout
            self.assertIn(line.partition("  # ")[2], printed, line)

    def test_the_readme_shows_a_real_answer(self):
        question, *answer = blocks(PAGES[0], "console")[0].splitlines()
        printed = self.run_program(*shlex.split(question)[2:], cwd=CHECKOUT).stdout.splitlines()
        self.assertEqual(answer, printed[: len(answer)])

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
                with self.subTest(f"{page.name}: {path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    titles = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else [""]
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles])

    def test_each_promise_names_tests_that_exist(self):
        sources = "".join(path.read_text() for path in CHECKOUT.glob("tests/*/*") if path.suffix in {".cpp", ".py"})
        page = (CHECKOUT / "docs/promises.md").read_text().split("## What is not promised")[0]
        promises = re.findall(r"(?m)^(?:- |\| ).*\n(?!\|---)", page)
        self.assertGreater(len(promises), 25)
        for promise in promises:
            with self.subTest(promise):
                for name in re.search("<!-- (.*) -->", promise)[1].split("; "):
                    self.assertTrue(f'"{name}"' in sources or f"def {name}(" in sources, name)

    def test_the_page_of_commands_is_current(self):
        made = self.run_program("manual", "markdown").stdout
        self.assertEqual((CHECKOUT / "docs/commands.md").read_text(), made, "run `silica-core manual markdown`")


class InstallTest(SandboxTest):
    @classmethod
    def setUpClass(cls):
        cls.prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="silica-test-")))
        command = ["cmake", "--install", Path(PROGRAM).parent, "--prefix", cls.prefix]
        subprocess.run(command, check=True, capture_output=True)

    def output(self, program, *arguments):
        command = [shutil.which(program), *arguments]
        env = self.env | {"PATH": "/usr/bin:/bin"}
        done = subprocess.run(command, cwd=self.root, env=env, capture_output=True, text=True, timeout=HANG_GUARD)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def test_the_installed_program_reads_a_document(self):
        self.write("paper.pdf", pdf(1))
        self.assertIn("backup tasks", self.output(self.prefix / "bin/silica-core", "search", "stragglers"))
        self.assertTrue((self.prefix / "share/doc/silica-core/licenses/tree-sitter.txt").exists())

    def test_the_man_page_renders(self):
        page = self.output("groff", "-man", "-ww", "-Tascii", "-P-cbou", self.prefix / "share/man/man1/silica-core.1")
        self.assertIn("--per-doc N", page)

    def test_each_shell_completes_commands_flags_and_choices(self):
        share = self.prefix / "share"
        bash = 'source $0; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _silica_core; echo "${COMPREPLY[@]}"'
        zsh = "compadd() { print -- ${(M)@:#$words[-1]*} }; words=(${=1}); CURRENT=$#words; source $0"
        fish = "source $argv[1]; complete -C $argv[2]"
        for typed, wanted in [
            ("sea", "search"),
            ("search x --per", "--per-doc"),
            ("setup ze", "zed"),
            ("files --format t", "text"),
        ]:
            for shell, script, path in [
                ("bash", bash, "bash-completion/completions/silica-core"),
                ("zsh", zsh, "zsh/site-functions/_silica-core"),
                ("fish", fish, "fish/vendor_completions.d/silica-core.fish"),
            ]:
                with self.subTest(shell, typed=typed):
                    offered = self.output(shell, "-c", script, share / path, "silica-core " + typed)
                    self.assertEqual([line.split()[0] for line in offered.splitlines()], [wanted])
