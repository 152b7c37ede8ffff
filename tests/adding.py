"""The smallest of problems, for tests of how programs are built: add two numbers."""

from tests.support import InFolder

GEN = "import random\nprint(random.randint(1, 99), random.randint(1, 99))\n"
BRUTE = "print(sum(map(int, input().split())))\n"


def c_source(before="", answer="a + b", inside=""):
    """Valid as C and as C++."""
    return (
        f"#include <stdio.h>\n{before}\nint main(void) {{\n"
        f'    int a, b; if (scanf("%d %d", &a, &b) != 2) return 9;\n    {inside}\n'
        f'    printf("%d\\n", (int)({answer}));\n}}\n'
    )


class Adding(InFolder):
    def setUp(self):
        super().setUp()
        self.write("gen.py", GEN)
        self.write("brute.py", BRUTE)

    def words(self, name, source=None):
        if source is not None:
            self.write(name, source)
        return ("--solution", name, "--gen=gen.py", "--brute=brute.py")

    def is_right(self, name, source=None, *flags, **variables):
        return self.passes(*self.words(name, source), *flags, cases=3, **variables)

    def failure(self, name, source=None, *flags, **variables):
        words = (*self.words(name, source), "--shrink-seconds=0.01", f"--out={name}.found")
        return self.fails(*words, *flags, **variables)

    def is_wrong(self, name, source=None, *flags, **variables):
        self.assertEqual(self.failure(name, source, *flags, **variables)["verdict"], "wrong-answer")

    def refusal(self, name, source=None, *flags, **variables):
        return " ".join(self.refused("run", *self.words(name, source), *flags, **variables).split())

    def use_own_cache(self):
        cache = self.folder / "cache"
        self.environment["STRESSDIFF_CACHE"] = str(cache)
        return cache / "builds"

    def log_calls(self, variable, usual):
        """Puts a script before the compiler. Returns a function that takes its calls so far."""
        log = self.folder / "calls"
        log.touch()
        compiler = self.environment.get(variable, usual)
        script = self.write("logging", f'#!/bin/sh\necho "$@" >> "{log}"\nexec {compiler} "$@"\n')
        (self.folder / script).chmod(0o755)
        self.environment[variable] = str(self.folder / script)

        def take_calls():
            calls = log.read_text().splitlines()
            log.write_text("")
            return calls

        return take_calls
