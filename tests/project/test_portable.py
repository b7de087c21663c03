"""The package installs anywhere: it declares what it imports, and asks nothing of POSIX alone."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.helpers import ROOT, python

SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = [
    each for each in SETTINGS["tool"]["setuptools"]["package-dir"].values() if each != "docs"
]
OTHERS = ["benchmarks", "examples", "tests", "tools"]

POSIX_MODULES = {"curses", "fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty"}
POSIX_NAMES = re.compile(
    r"os\.(fork\w*|get(e?[ug]id|loadavg|pgid)|setsid|nice|killpg|wait[34]?|sched_\w+|uname|"
    r"[fl]?chown|fchmod|statvfs|sysconf|mkfifo|lockf|pread|pwrite|fdatasync|sync|symlink|"
    r"O_(DIRECTORY|NOFOLLOW|NONBLOCK|CLOEXEC))|socket\.(AF_UNIX|SO_REUSEPORT)|"
    r"signal\.(SIG(?!INT$|TERM$|_)\w+|alarm|pause|[gs]etitimer|pthread_\w+)"
)
POSIX_TEXT = re.compile(r"^/(tmp|dev|proc|etc|usr)\b|%-[dmHI]|^fork(server)?$")
NOT_TEXT = {"os.open", "webbrowser.open", "Image.open", "self.report.open"}
UNFIT_FOR_WINDOWS = re.compile(r'^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|[<>:"\\|?*]|[. ]$', re.I)


def files(folders, pattern="*"):
    found = (path for folder in folders for path in (ROOT / folder).rglob(pattern))
    return [path for path in found if "__pycache__" not in path.parts]


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")[0]


def distribution(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def needed_by(folders):
    modules = {
        name
        for path in files(folders, "*.py")
        for name in imported(path.read_bytes())
        if not (path.parent.name in OTHERS and path.with_stem(name).exists())  # a script's sibling
    }
    modules -= {*sys.stdlib_module_names, "petrograd", *OTHERS}
    providers = packages_distributions() | {"pyspiel": ["open_spiel"]}
    return {distribution(providers.get(module, [module])[0]) for module in modules}


def declared(*extras):
    project = SETTINGS["project"]
    optional = [each for extra in extras for each in project["optional-dependencies"][extra]]
    return set(map(distribution, project["dependencies"] + optional))


def posix_only(source):
    """What in a module would fail on Windows, or read other text there."""
    yield from POSIX_MODULES.intersection(imported(source))
    for node in ast.walk(ast.parse(source)):
        names = []
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            names = [(node.value.id, node.attr)]
        elif isinstance(node, ast.ImportFrom):
            names = [(node.module, alias.name) for alias in node.names]
        elif isinstance(node, ast.Call) and takes_the_locales_encoding(node):
            yield ast.unparse(node)
        elif isinstance(node, ast.Constant) and POSIX_TEXT.search(str(node.value)):
            yield node.value
        for module, name in names:
            guarded = f'attr({module}, "{name}"' in source
            if POSIX_NAMES.fullmatch(f"{module}.{name}") and not guarded:
                yield f"{module}.{name}"


def takes_the_locales_encoding(call):
    name, text = ast.unparse(call.func), ast.unparse(call)
    if name in NOT_TEXT or re.search("encoding=|'utf-8", text):
        return False
    if re.search(r"(^|\.)(fd)?open$", name):
        return not re.search(r"'[rwax]\+?b\+?'", text)
    return name.endswith((".read_text", ".write_text"))


def test_the_dependencies_are_exactly_what_the_package_imports():
    assert needed_by(PACKAGES) | {"tensorboard"} == declared("bench", "cluster", "offline")


def test_the_development_tools_cover_what_the_rest_imports():
    assert needed_by(OTHERS) - declared("bench", "cluster", "dev") == set()


def test_the_package_holds_nothing_for_posix_alone():
    sources = {path: path.read_text(encoding="utf-8") for path in files(PACKAGES, "*.py")}
    assert [(path, found) for path in sources for found in posix_only(sources[path])] == []


@pytest.mark.parametrize(
    "source",
    [
        "import fcntl",
        "from os import fork",
        "os.sched_getaffinity(0)",
        "signal.signal(signal.SIGHUP, stop)",
        "get_context('fork')",
        "path.read_text()",
        "open(path, 'w')",
        "Path('/tmp/scratch')",
        "f'{day:%-d}'",
    ],
)
def test_the_scan_finds_each_kind(source):
    assert list(posix_only(source))


def test_windows_can_check_out_every_file():
    paths = files([*PACKAGES, *OTHERS, "docs"])
    assert [path for path in paths if UNFIT_FOR_WINDOWS.search(path.name)] == []
    assert len({str(path).lower() for path in paths}) == len(paths)


def test_a_name_that_the_console_cannot_show_is_no_error(tmp_path):
    (agent := tmp_path / "Пётр.py").write_text("def first(game):\n    return 0\n")
    command = "import tests.toy; from petrograd.cli import main; main()"
    arguments = "match", "raids", f"{agent}:first", "random", "--games", 2
    assert "over 2 games" in python("-c", command, *arguments, PYTHONIOENCODING="cp1252")
