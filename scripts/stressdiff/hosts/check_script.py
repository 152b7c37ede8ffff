"""Checks the syntax of SOURCE, and lists what it imports in SOURCE.imports."""

from __future__ import annotations

import ast
import sys


def imported_modules(tree: ast.AST) -> list[str]:
    names: list[str] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return names


def main(source_file: str) -> int:
    with open(source_file, encoding="utf-8") as file:
        source = file.read()
    try:
        compile(source, source_file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        return 1
    with open(f"{source_file}.imports", "w", encoding="utf-8") as file:
        file.write(",".join(imported_modules(ast.parse(source))))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
