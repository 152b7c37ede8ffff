"""A warm Python run reports a crash as a fresh one does, without the cost of a fancy traceback."""

import unittest

from stressdiff.build import languages
from stressdiff.build.tools import Options, Tools
from stressdiff.judge.verdicts import abnormal_end
from stressdiff.model import Request
from stressdiff.run.actor import SOLUTION, Actor, Role
from stressdiff.workspace import open_workspace
from tests.support import LIMITS, need_linux

SCRIPT = """\
import atexit, json, sys, threading
class Outer:
    class Own(Exception): pass
def dive(): dive()
def chained():
    try: [][0]
    except IndexError: {}["산타"]
def own(): raise Outer.Own("one\\ntwo")
def hook(*details): __import__("traceback").print_exception(*details)  # not preloaded
atexit.register(lambda: print("_colorize" in sys.modules))
eval(input())
"""
CRASHES = {
    "[][0]": "IndexError",
    "dive()": "RecursionError",
    "chained()": "KeyError",
    "own()": "Own",
    "json.loads('')": "JSONDecodeError",
    "1 +": "SyntaxError",
    "threading.Thread(target=chained).start()": "KeyError",
}


class WarmCrashes(unittest.TestCase):
    def test_they_are_named_as_fresh_ones_are_and_import_no_printer(self):
        need_linux()
        with open_workspace() as workspace:
            source = workspace.new_folder() / "crashing.py"
            source.write_text(SCRIPT, encoding="utf-8")
            tools = Tools(workspace)
            role = Role(SOLUTION, languages.build(tools, source, Options()), LIMITS, True, print)
            actor = Actor(workspace, tools.guard, role)

            def crash(code, *, fresh):
                run = actor.run([Request(code.encode())], fresh=fresh)[0]
                self.assertEqual((run.clean, run.fresh), (False, fresh))
                return abnormal_end(role, LIMITS, b"", b"", run)

            for code, name in CRASHES.items():
                with self.subTest(code):
                    warm, fresh = crash(code, fresh=False), crash(code, fresh=True)
                    self.assertEqual(warm.kind, fresh.kind)
                    self.assertTrue(warm.kind.endswith(name), warm.kind)
                    self.assertRegex(role.last_words(warm.run), r'crashing\.py", line \d+')
                    self.assertEqual(warm.run.stdout, b"False\n")
            own_hook = crash("setattr(sys, 'excepthook', hook) or [][0]", fresh=False)
            self.assertEqual(own_hook.kind, "IndexError")
