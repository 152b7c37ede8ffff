"""Writes one Python program that holds all the trial edits; hosts/run_trials.py runs it.

So it is compiled only once. With edits 7 and 8 of part 3, `x += 1` becomes

    if _stressdiff_visit(3):
        if _stressdiff_edit == 7:
            x -= 1
        elif _stressdiff_edit == 8:
            x = 1
    else:
        x += 1
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Mapping

from stressdiff.explain.lines.read_python import PythonReader, parse
from stressdiff.explain.lines.source import Edit, Role
from stressdiff.hosts.run_trials import EDIT, VISIT


def is_valid(reader: PythonReader, edit: Edit) -> bool:
    """One syntax error would cost all the other edits their run."""
    source = reader.source
    try:
        for part, text in source.changed_parts(edit).items():
            is_expression = source.parts[part].role in (Role.CONDITION, Role.ITERABLE)
            parse(f"({text})" if is_expression else text.removeprefix(":"))
    except SyntaxError:
        return False
    return True


def write_switch(reader: PythonReader, edits: Mapping[int, Edit]) -> str:
    """The edits are numbered from 1. This uses up the reader's tree."""
    parts_of_edit: list[tuple[int, ...]] = [()] * (max(edits, default=0) + 1)
    versions: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for number, edit in edits.items():
        changed = reader.source.changed_parts(edit)
        parts_of_edit[number] = tuple(changed)
        for part, text in changed.items():
            versions[part][number] = text
    tree = reader.tree
    _Switcher(reader, versions).visit(tree)
    # These imports must come first in a file.
    future = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    tree.body = [node for node in tree.body if node not in future]
    return "\n".join([
        *map(ast.unparse, future),
        f"if {VISIT!r} not in globals():",
        "    import sys, stressdiff.hosts.run_trials as host",
        f"    host.run_trials(sys._getframe().f_code, {tuple(parts_of_edit)})",
        ast.unparse(tree),
        "",
    ])  # fmt: skip


def _verbatim(text: str) -> ast.expr:
    """`ast.unparse` writes a name as it is, which spares parsing thousands of edits."""
    return ast.Name(text, ast.Load())


def _statements(text: str) -> list[ast.stmt]:
    """Of a part's text. Several lines are parsed, since each statement needs its indentation."""
    if text == ":" or "\n" in text:
        return parse(text.removeprefix(":")).body
    return [ast.Expr(_verbatim(text))]


class _Switcher(ast.NodeTransformer):
    def __init__(self, reader: PythonReader, versions: Mapping[int, Mapping[int, str]]) -> None:
        self._source = reader.source
        self._part_of: dict[ast.AST, int] = {node: part for part, node in enumerate(reader.nodes)}
        self._versions = versions
        self._declarations: list[ast.stmt] = []

    def visit(self, node: ast.AST) -> ast.AST:
        part = self._part_of.get(node)
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            self._declarations.append(node)
            return ast.Pass()
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            # `global x` moves to the top, since an edit may use x above where it stood.
            outer, self._declarations = self._declarations, []
            self.generic_visit(node)
            opening = [] if part is None else [self._statement(part)]
            node.body[:0], self._declarations = self._declarations + opening, outer
        elif part is None:
            self.generic_visit(node)
        elif isinstance(node, (ast.For, ast.While)):
            self.generic_visit(node)
            node.body.insert(0, self._statement(part))
        else:
            return self._statement(part) if isinstance(node, ast.stmt) else self._expression(part)
        return node

    def _statement(self, part: int) -> ast.stmt:
        edited: list[ast.stmt] = []
        for number, text in self._versions[part].items():
            edited = [ast.If(_verbatim(f"{EDIT} == {number}"), _statements(text), edited)]
        original = _statements(self._source.text_of(self._source.parts[part].span))
        return ast.If(_verbatim(f"{VISIT}({part})"), edited or [ast.Pass()], original)

    def _expression(self, part: int) -> ast.expr:
        edited = "".join(
            f"({text}) if {EDIT} == {number} else " for number, text in self._versions[part].items()
        )
        original = self._source.text_of(self._source.parts[part].span)
        switch = f"(({edited}None) if {VISIT}({part}) else ({original}))"
        if self._source.parts[part].role is Role.CONDITION:
            switch += f" or {VISIT}({part + len(self._source.parts)})"
        return _verbatim(switch)
