import os
import shutil

from tests.support import InFolder, correct, need_sanitizers, need_tools
from tests.test_languages import C


class Memcheck(InFolder):
    long = True

    def setUp(self):
        need_sanitizers()
        super().setUp()

    def finding(self, name, source):
        words = (
            "memcheck",
            "cube",
            "--solution",
            self.write(name, source),
            "--seed=1",
            "--cases=12",
            "--shrink-seconds=20",
        )
        failure = self.json(*words, status=1)["failure"]
        self.assertEqual(failure["verdict"], "memory-error")
        return failure

    def test_the_sanitizers_find_an_overrun_that_leaves_the_answer_right(self):
        source = C.replace("face[6],", "face[6], log_of_moves[5], logged,").replace(
            "int top =", "log_of_moves[logged++ == 3 ? 5 : 0] += 0;\nint top ="
        )
        failure = self.finding("내 풀이.c", source)
        self.assertRegex(failure["detail"], "index 5 out of bounds.*내 풀이.c:10")
        self.assertEqual(failure["input"].split()[4], "4")
        self.assertIn("memcheck", failure["replay"])

    def test_an_index_past_a_vector_is_traced_to_the_users_line(self):
        need_tools("g++")
        edits = {
            "<iostream>": "<iostream>\n#include <vector>",
            "    while (k--) {": "    vector<int> v(3);\n    v[k] = 1;\n    while (k--) {",
        }
        self.assertRegex(self.finding("a.cpp", correct("cube.cpp", edits))["detail"], r"a\.cpp:17")

    def test_valgrind_finds_an_uninitialised_read(self):
        need_tools("valgrind")
        source = C.replace(
            "    while (k--",
            "    int unset;\n    if (k > 1 && unset == 123456789) return 0;\n    while (k--",
        )
        failure = self.finding("a.c", source)
        self.assertRegex(failure["detail"], r"uninitialised.*a\.c:9")
        self.assertTrue(failure["input"].startswith("1 1 0 0 2\n"), failure["input"])

    def test_the_bundled_solvers_are_clean_under_both(self):
        need_tools("valgrind")
        for problem in ("rudolph", "cube"):
            result = self.json("memcheck", problem, "--seed=0", "--cases=4", status=0)
            self.assertEqual(
                [each["under"] for each in result["searches"]], ["ASan and UBSan", "valgrind", None]
            )
            self.assertEqual(result["notes"], [])

    def test_a_missing_valgrind_is_never_a_pass(self):
        tools = self.folder / "bin"
        tools.mkdir()
        for name in filter(None, map(shutil.which, ("cc", "clang", "as", "ld", "ps"))):
            (tools / os.path.basename(name)).symlink_to(name)
        message = self.refused("memcheck", "cube", "--cases=3", PATH=str(tools))
        self.assertRegex(message, "valgrind was not found.*apt install valgrind")

    def test_other_languages_are_refused(self):
        self.assertIn(
            "C or C++", self.refused("memcheck", "cube", "--solution", self.write("a.py", ""))
        )
