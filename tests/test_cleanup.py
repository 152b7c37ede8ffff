"""Nothing is left behind, and nothing is lost."""

import json
import signal
import subprocess
import uuid

from tests.support import (
    DRIVER,
    PATIENCE_S,
    InFolder,
    correct,
    need,
    need_linux,
    processes_marked,
    wait_until,
)


class Endings(InFolder):
    def setUp(self):
        need_linux()
        super().setUp()
        self.mark = str(uuid.uuid4())
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        self.environment.update(MARK=self.mark, TMPDIR=str(self.temporary))
        self.started = self.folder / "started"

    def littering(self, then):
        return self.write(
            "a.py",
            "import subprocess, tempfile, time\ntempfile.mkstemp()\n"
            "subprocess.Popen(['sleep', '20'], start_new_session=True)\n"
            f"open({str(self.started)!r}, 'w')\n{then}",
        )

    def signalled(self, number, solution, *flags):
        command = [
            *DRIVER,
            "run",
            "cube",
            "--solution",
            solution,
            "--json",
            "--time-limit=30",
            "--jobs=2",
            *flags,
        ]
        self.started.unlink(missing_ok=True)
        with subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE
        ) as driver:
            try:
                self.assertTrue(wait_until(self.started.exists))
            finally:
                driver.send_signal(number)
            return driver.communicate(timeout=PATIENCE_S)[0], driver.returncode

    def assert_nothing_left(self):
        self.assertEqual(processes_marked(self.mark), [])
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_normal_end(self):
        self.passes("cube", "--solution", self.littering(correct("cube.py")), "--jobs=2", cases=6)
        self.assert_nothing_left()

    def test_a_timeout(self):
        self.fails(
            "cube",
            "--solution",
            self.littering("time.sleep(20)"),
            "--time-limit=0.3",
            "--jobs=2",
            "--shrink-seconds=0.5",
        )
        self.assert_nothing_left()

    def test_ctrl_c_and_sigterm(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            output, status = self.signalled(number, self.littering("time.sleep(20)"))
            self.assertEqual((status, json.loads(output)["status"]), (130, "error"))
            self.assert_nothing_left()

    def test_kill_9_of_the_driver(self):
        for flags in ((), ("--fresh",)):
            self.signalled(signal.SIGKILL, self.littering("time.sleep(60)"), *flags)
            self.assertTrue(wait_until(lambda: not processes_marked(self.mark)))

    def test_ctrl_c_keeps_the_best_case_so_far(self):
        slow = f"if 100 < k < 200: open({str(self.started)!r}, 'w')\nif k < 200: time.sleep(0.05)\n"
        source = f"import time\n{correct('cube.py')}\n{slow}if k > 100: print('wrong')\n"
        output, status = self.signalled(
            signal.SIGINT, self.write("a.py", source), "--profile=long", "--seed=1"
        )
        failure = json.loads(output)["failure"]
        self.assertEqual((status, failure["seed"]), (130, 1))
        self.assertEqual(
            [path.read_text() for path in self.folder.rglob("*.in")], [failure["input"]]
        )
        self.assertLess(
            len(failure["input"]), len(next(self.folder.rglob("original.txt")).read_text())
        )


class Sharing(InFolder):
    sweep = True

    def test_runs_at_once_share_a_cold_cache_and_a_folder(self):
        environment = {**self.environment, "STRESSDIFF_CACHE": str(self.folder / "cache")}
        drivers = [
            subprocess.Popen(
                [
                    *DRIVER,
                    "run",
                    "cube",
                    "--solution",
                    solution,
                    "--seed=1",
                    "--json",
                    "--no-explain",
                ],
                cwd=self.folder,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            for solution in map(
                self.mistake, ("x-read-as-column", "x-read-as-column", "stops-at-a-wall")
            )
        ]
        for driver in drivers:
            failure = json.loads(driver.communicate(timeout=PATIENCE_S)[0])["failure"]
            self.assertEqual((self.folder / failure["input_file"]).read_text(), failure["input"])
        for path in self.folder.glob("cases/cube/found/*.in"):
            self.assertTrue(path.with_suffix(".out").exists())
            self.assertEqual(
                json.loads((path.with_suffix("") / "record.json").read_text())["format"], 1
            )
        self.passes("cube", STRESSDIFF_CACHE=str(self.folder / "cache"))

    def test_an_unwritable_output_folder_and_cache_still_show_the_counterexample(self):
        self.write("file", "")
        words = (
            "run",
            "cube",
            "--solution",
            self.mistake("prints-when-blocked"),
            "--out=file/found",
            "--no-explain",
        )
        report = self.report(*words, status=1, STRESSDIFF_CACHE="file/cache", TMPDIR="file/tmp")
        self.assertIn("1 1 0 0 1", report)
        self.assertIn("cannot save", report)

    def test_a_full_disk_still_shows_the_counterexample(self):
        (self.folder / "full").mkdir()
        fill = (
            'mount -t tmpfs -o size=64k none full && { cat /dev/zero > full/fill 2>&-; exec "$@"; }'
        )
        on_full_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", fill, "sh"]
        need(
            self.call(["env", *on_full_disk, "true"]).returncode == 0,
            "cannot mount a small file system",
        )
        words = (
            "run",
            "cube",
            "--solution",
            self.mistake("prints-when-blocked"),
            "--out=full/found",
            "--no-explain",
        )
        done = self.call(
            [*on_full_disk, *DRIVER, *words], STRESSDIFF_CACHE="full/cache", TMPDIR="full"
        )
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stdout, r"(?s)1 1 0 0 1.*No\s+space\s+left")
