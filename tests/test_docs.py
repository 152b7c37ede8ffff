"""The manual's commands and examples are run as they stand."""

import re
import shutil

from stressdiff.cli.flags import ALL_FLAGS
from stressdiff.problem import bundled_names, load_bundled
from tests.support import ROOT, SUM_GEN, SUM_WRONG, UNHURRIED, InFolder, need_sanitizers, need_tools


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page(name))


class Manual(InFolder):
    long = True

    def test_the_readmes_commands(self):
        need_tools("g++", "valgrind")
        need_sanitizers()
        self.link_checkout()
        shutil.move(self.folder / self.mistake("turns-hard-coded"), self.folder / "my.py")
        shutil.copy(ROOT / "cases/rudolph/chain-off-board.in", self.folder / "test.txt")
        shutil.copy(ROOT / "scripts/catalogue/correct/cube.cpp", self.folder / "my.cpp")
        self.write("a.cpp", '#include <cstdio>\nint main() { puts("0"); }')
        self.write("b.py", SUM_WRONG)
        self.write("gen.py", SUM_GEN)
        commands = [line for block in blocks("README.md", "sh") for line in block.splitlines()]
        # This is `make test`, and the next test runs the demo.
        runnable = [
            line
            for line in commands
            if line.startswith("make") and not line.startswith(("make test", "make demo"))
        ]
        self.assertGreater(len(runnable), 4)
        for command in runnable:
            with self.subTest(command):
                done = self.call(["sh", "-c", command], CASES="3")
                finds = re.search(r"my\.py|a\.cpp", command)
                self.assertIn(
                    "wrong answer" if finds else "no difference", done.stdout, done.stderr
                )
                self.assertEqual(done.returncode, 2 if finds else 0)

    def test_the_readmes_report_is_what_the_demo_prints(self):
        self.link_checkout()
        shown, printed = (
            blocks("README.md", "text")[0],
            self.call(["make", "demo", f"ARGS={' '.join(UNHURRIED)}"]).stdout.replace(
                "--shrink-seconds 100 --explain-seconds 100 ", ""
            ),
        )
        self.assertEqual(
            *(
                re.sub(r"\d+|[0-9a-f]{8}", "0", re.sub(r"-[0-9a-f]{8}", "", text)).split()
                for text in (shown, printed)
            )
        )

    def test_every_flag_and_profile_is_documented_and_every_link_leads_somewhere(self):
        for flag in (each.name for each in ALL_FLAGS):
            self.assertIn(f"`{flag}", page("docs/reference.md"))
        for name in set(bundled_names()) & {path.stem for path in ROOT.glob("docs/*.md")}:
            for profile in load_bundled(name).definition.profiles:
                self.assertIn(f"| `{profile}` |", page(f"docs/{name}.md"))
        for path in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
            for target in re.findall(r"\]\((?!http|#)([^)#]+)", page(path)):
                self.assertTrue((path.parent / target).exists(), f"{path.name}: {target}")
