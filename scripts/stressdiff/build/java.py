"""Java: a jar that runs plainly or inside the warm JVM of hosts/java."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from stressdiff.build.program import Language, Program
from stressdiff.build.tools import (
    HOSTS,
    BuildFailed,
    Options,
    Tools,
    find_tool,
    has_linux_mechanisms,
    identity,
)
from stressdiff.text import short_path

_COPY = "UserSource.java"
_ENVIRONMENT = {"LC_ALL": "C.UTF-8"}  # A JVM in the C locale cannot open a Hangul path.
_JVM_FLAGS = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8")
# Classes live for one case, too short for the optimizing compiler or a large nursery to pay.
_WARM_FLAGS = ("-XX:TieredStopAtLevel=1", "-Xmn8m")
# The default joins strings through code made at run time, anew for each class loader.
_JAVAC_FLAGS = ("-proc:none", "-nowarn", "-XDstringConcat=inline")


def build_java(
    tools: Tools, language: Language, source: Path, text: str, options: Options
) -> Program:
    javac = find_tool(("javac",), "to compile Java", "default-jdk-headless")[0]
    beside = Path(javac).resolve().with_name("java")
    java = [str(beside)] if beside.exists() else find_tool(("java",), "to run Java", "default-jdk")
    hosts = _build_hosts(tools, javac)
    compile_flags = [flag for flag in options.flags if not _is_for_jvm(flag)]

    def build(folder: Path) -> Sequence[str]:
        (folder / _COPY).write_text(text, encoding="utf-8")
        compiler = [
            *java,
            *_JVM_FLAGS,
            "-XX:TieredStopAtLevel=1",
            "-cp",
            hosts,
            "stressdiff.Compile",
        ]
        files = [folder / _COPY, folder / "program.jar"]
        try:
            tools.compile(source, [*compiler, *files, *_JAVAC_FLAGS, *compile_flags], _ENVIRONMENT)
        except BuildFailed as error:
            raise BuildFailed(source, error.messages.replace(_COPY, short_path(source))) from None
        return []

    jar = str(tools.cache.get((text, identity([javac]), compile_flags), build) / "program.jar")
    java += [*_JVM_FLAGS, f"-Xmx{options.memory_mb}m", f"-Xss{min(options.stack_mb, 1024)}m"]
    # Otherwise a stack overflow takes gigabytes to report, in a search for reserved frames.
    java += ["-XX:StackReservedPages=0", "-XX:+IgnoreUnrecognizedVMOptions"]
    java += ["-DONLINE_JUDGE=true", "-Djava.io.tmpdir=.", *filter(_is_for_jvm, options.flags)]
    warm_command = (*java, *_WARM_FLAGS, "-cp", hosts, "stressdiff.Host", jar)
    return Program(
        source,
        language,
        command=(*java, "-jar", jar),
        warm_command=warm_command if has_linux_mechanisms() else None,
        environment=_ENVIRONMENT,
        copy_name=_COPY,
    )


def _is_for_jvm(flag: str) -> bool:
    return flag.startswith(("-D", "-Xm", "-Xss", "-XX", "-ea"))


def _build_hosts(tools: Tools, javac: str) -> str:
    sources = sorted((HOSTS / "java").iterdir())

    def build(folder: Path) -> Sequence[str]:
        command = [javac, "-J-XX:-UsePerfData", *_JAVAC_FLAGS, "-d", str(folder)]
        tools.compile(HOSTS / "java", [*command, *sources], _ENVIRONMENT)
        return []

    inputs = (identity([javac]), [path.read_bytes() for path in sources])
    return os.fspath(tools.cache.get(inputs, build))
