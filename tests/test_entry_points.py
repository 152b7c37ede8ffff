"""A script or a jar starts as its own runtime would start it."""

from tests.adding import BRUTE, Adding
from tests.support import need_tools

ADD_IN_JAVA = (
    "java.util.Scanner s = new java.util.Scanner(System.in);"
    "System.out.println(s.nextInt() + s.nextInt());"
)
RIGHT_MAIN = f"public static void main(String[] x) {{ {ADD_IN_JAVA} }}"
WRONG_MAIN = "public static void main(String[] x) {}"
ADD_IN_JS = 'const [a, b] = fs.readFileSync(0, "utf8").split(" ");\nconsole.log(+a + +b);\n'


class JavaClasses(Adding):
    sweep = True

    def setUp(self):
        need_tools("javac")
        super().setUp()

    def test_the_class_that_starts(self):
        for name, source in {
            "nested": f"class B {{ static class In {{ {WRONG_MAIN} }} {RIGHT_MAIN} }}",
            "no_entry": f"class Main {{ void main(int x) {{}} }} class B {{ {RIGHT_MAIN} }}",
            "is_public": f"class Main {{ {WRONG_MAIN} }} public class B {{ {RIGHT_MAIN} }}",
            "Named": f"class Main {{ {WRONG_MAIN} }} class Named {{ {RIGHT_MAIN} }}",
            "judges": f"class Test {{ {WRONG_MAIN} }} class Main {{ {RIGHT_MAIN} }}",
            "first": f"class B extends A {{ {RIGHT_MAIN} }} class A {{ {WRONG_MAIN} }}",
        }.items():
            with self.subTest(name):
                self.assertEqual(self.is_right(f"{name}.java", source)["notes"], [])

    def test_a_main_that_java_would_not_start_is_a_compile_error(self):
        message = self.refusal("a.java", "class Main { static int main(String x) { return 0; } }")
        self.assertIn("public static void main", message)


class Modules(Adding):
    sweep = True

    def test_javascript_is_an_es_module_only_if_its_code_is(self):
        need_tools("node")
        self.is_right("a.js", f'/*\nimport sys\n*/\nconst fs = require("fs");\n{ADD_IN_JS}')
        self.is_right("b.js", f'/* first */ import fs from "fs";\n{ADD_IN_JS}')

    def test_readline_and_an_exit_code_work_warm(self):
        need_tools("node")
        source = """
            let sum = 0;
            require("readline").createInterface({ input: process.stdin })
              .on("line", (line) => line.split(" ").forEach((word) => (sum += +word)))
              .on("close", () => { process.exitCode = +(process.env.STATUS ?? 0); });
            process.on("exit", () => console.log(sum));
        """
        self.assertEqual(self.is_right("a.js", source)["notes"], [])
        self.assertIn("status 3", self.failure("a.js", STATUS="3")["detail"])

    def test_a_warm_javascript_generator_gets_its_seed_and_new_random_numbers(self):
        need_tools("node")
        self.write("gen.js", "console.log(process.argv[2], Math.random())")
        self.stress("gen", "--gen=gen.js", "--seed=5", "--cases=4", "--out=made", status=0)
        cases = [path.read_text().split() for path in self.folder.glob("made/*.in")]
        self.assertEqual(sorted(seed for seed, _ in cases), ["5", "6", "7", "8"])
        self.assertEqual(len({number for _, number in cases}), 4)

    def test_a_python_neighbour_that_the_standard_library_hides_draws_a_warning(self):
        self.write("src/heapq.py", "raise SystemExit(3)\n")
        self.write("src/queue.py", "raise SystemExit(3)\n")
        self.write("src/mine.py", "import heapq\n")
        report = self.report(
            "run", *self.words("src/a.py", f"import mine\n{BRUTE}"), "--cases=2", status=0
        )
        self.assertRegex(report, "standard library's heapq.*src/heapq.py")
        self.assertNotIn("queue", report)
