"""Shared code asks a phase what it needs to know, so that a new format needs no change outside its own folder."""

import ast
from pathlib import Path

import pytest

import drawsheet
from drawsheet.formats import FORMATS

PACKAGE = Path(drawsheet.__file__).parent
PHASE_CLASSES = {each.__name__ for format_ in FORMATS.values() for each in format_.rules.__mro__} - {"ABC", "object"}
FOLDERS = {path.parent.name for path in PACKAGE.glob("formats/*/rules.py")}
# These lines go on to use what only a `Drawn` or a `Paired` phase can do.
MOST_CLASS_TESTS = 7


def names_in(node):
    return {getattr(each, "id", None) or getattr(each, "attr", None) for each in ast.walk(node)}


def is_class_test(node):
    match node:
        case ast.Call(func=ast.Name("isinstance" | "issubclass"), args=[_, classes]) | ast.MatchClass(cls=classes):
            return bool(names_in(classes) & PHASE_CLASSES)
        case ast.Compare():
            return bool(names_in(node) & PHASE_CLASSES)
    return False


def names_a_format(node):
    match node:
        case ast.Compare() if "format" in names_in(node):
            return any(isinstance(each, ast.Constant) and each.value in FORMATS for each in ast.walk(node))
        case ast.ImportFrom(module=str(module), names=names):
            imported = (f"{module}.{each.name}." for each in names)
            return any(each.startswith(f"drawsheet.formats.{folder}.") for each in imported for folder in FOLDERS)
    return False


@pytest.fixture(scope="module")
def nodes():
    """Every node of the shared code, with the path of its file. The list of formats has to name them all."""
    paths = {path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py")} - {Path("formats/__init__.py")}
    shared = (path for path in paths if not (path.parts[0] == "formats" and path.parts[1] in FOLDERS))
    return [(path, node) for path in shared for node in ast.walk(ast.parse((PACKAGE / path).read_bytes()))]


def test_few_lines_test_the_class_of_a_phase(nodes):
    found = {f"{path}:{node.lineno}" for path, node in nodes if path.parts[0] != "formats" and is_class_test(node)}
    assert len(found) <= MOST_CLASS_TESTS, f"Ask a question from formats/questions.py instead: {sorted(found)}"


def test_no_shared_code_names_a_format(nodes):
    assert [f"{path}:{node.lineno}" for path, node in nodes if names_a_format(node)] == []


@pytest.mark.parametrize(
    ("finds", "source"),
    [
        (is_class_test, "isinstance(phase, (Swiss, Heats))"),
        (is_class_test, "issubclass(rules, contract.Drawn)"),
        (is_class_test, "type(phase) is Pools"),
        (is_class_test, "match phase:\n case Paired(): pass"),
        (names_a_format, "'swiss' in settings.format"),
        (names_a_format, "from drawsheet.formats.pools.rules import Pools"),
        (names_a_format, "from drawsheet.formats import heats"),
    ],
)
def test_each_way_of_asking_is_found(finds, source):
    assert any(map(finds, ast.walk(ast.parse(source))))
