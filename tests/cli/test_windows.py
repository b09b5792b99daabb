"""What goes wrong on Windows. Most of it can be brought about on any system."""

import errno
import os
import subprocess
import sys
import threading
from pathlib import Path

import pygame
import pytest

from rpgsim.cli import entry
from rpgsim.cli.windows_arguments import mend_arguments
from rpgsim.errors import RpgsimError
from rpgsim.userfiles import storage
from rpgsim.userfiles.guard import JSON
from rpgsim.userfiles.settings import settings_path
from tests.support.scenes import draw_map, project_of, save

RPGSIM = [sys.executable, "-m", "rpgsim"]
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only on Windows")


class AsOnWindows:
    """Stands for `sys` in one module."""

    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


@pytest.fixture
def game(tmp_path):
    return save(tmp_path / "My Game", project_of(draw_map("P.C")[0]))


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.parametrize(
    ("split", "meant"),
    [
        (['.\\My Game"'], [".\\My Game\\"]),
        (['.\\My Game" --map 2 --json'], [".\\My Game\\", "--map", "2", "--json"]),
        (['C:\\A B" --map Big', "Dark", "Cave --json"], ["C:\\A B\\", "--map", "Big Dark Cave", "--json"]),
        (['.\\A B" --rtp D:\\My', 'Art"', "--map", "C D"], [".\\A B\\", "--rtp", "D:\\My Art\\", "--map", "C D"]),
        (
            ['.\\A B" --rtp D:\\C', 'D"', "-o", '.\\E F" --all'],
            [".\\A B\\", "--rtp", "D:\\C D\\", "-o", ".\\E F\\", "--all"],
        ),
        (["demo", '--rtp=D:\\My Art" --json'], ["demo", "--rtp=D:\\My Art\\", "--json"]),
        (["--map", '12" Wall', "--input", "R1 U2"], ["--map", '12" Wall', "--input", "R1 U2"]),
    ],
)
def test_a_backslash_before_the_closing_quote(split, meant):
    assert mend_arguments(["info", *split]) == ["info", *meant]


@on_windows
def test_a_folder_as_powershell_completes_it(game):
    line = f'{subprocess.list2cmdline(RPGSIM)} grid "{game}\\" --map "Map001" --switch 3'
    plain = [*RPGSIM, "grid", game, "--map", "1", "--switch", "3"]
    assert subprocess.check_output(line) == subprocess.check_output(plain)


def test_a_closed_pipe_is_an_invalid_argument_on_windows(rpgsim, monkeypatch):
    monkeypatch.setattr(entry, "sys", AsOnWindows())
    monkeypatch.setattr("click.echo", raising(OSError(errno.EINVAL, "Invalid argument")))
    result = rpgsim("info", "demo", "--json")
    assert (result.status, result.err) == (0, "")
    monkeypatch.setattr("click.echo", raising(OSError(errno.EINVAL, "Invalid argument", "a?.txt")))
    with pytest.raises(OSError, match="Invalid argument"):
        rpgsim("info", "demo", "--json")


@pytest.mark.parametrize(("arguments", "status"), [(["info", "demo"], 0), (["info", "nowhere"], 2)])
def test_both_streams_in_one_closed_pipe(arguments, status):
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run([*RPGSIM, *arguments], stdout=writer, stderr=writer).returncode == status
    os.close(writer)


def test_redirected_output_is_utf8_whatever_the_code_page():
    program = (
        "import sys; from rpgsim.cli import main; sys.stdout.reconfigure(encoding='cp1252');"
        "sys.stderr.reconfigure(encoding='cp1252'); sys.argv[1:] = ['grid', 'demo', '--map', '\\u25cb\\u6751'];"
        "import atexit; atexit.register(print, '\\u25cb'); main()"
    )
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, env=environment)
    assert done.stdout.decode().strip() == "○"
    assert "has no map '○村'" in done.stderr.decode()


@pytest.fixture
def broken(monkeypatch):
    monkeypatch.setattr("rpgsim.cli.options.open_project", raising(KeyError(Path.home().as_posix() + "/lost")))


def test_an_unexpected_error_in_a_command(broken, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["rpgsim", "grid", "demo"])
    with pytest.raises(SystemExit, match="3"):
        entry.main()
    saved = settings_path().with_name("last-error.txt")
    assert f"A report to pass on is in {saved}" in capsys.readouterr().err
    assert "Arguments: grid demo\nTraceback" in saved.read_text("utf-8")


def test_an_unexpected_error_with_no_console_is_shown_and_can_be_copied(broken, monkeypatch):
    boxes, copied, presses = [], [], iter([0, 1])
    monkeypatch.setattr(pygame.display, "message_box", lambda _, text, **__: boxes.append(text) or next(presses))
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    monkeypatch.setattr(sys, "argv", ["rpgsim-window"])
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit, match="3"):
        entry.main_windowed()
    assert "an error that it did not expect" in boxes[0]
    assert boxes[1] == f"{boxes[0]}\n\nCopied."
    assert copied == [settings_path().with_name("last-error.txt").read_text("utf-8")]
    assert "in open_scene" in copied[0]
    assert copied[0].endswith("KeyError: '~/lost'\n")

    presses = iter([1])
    (thread := threading.Thread(target=raising(ImportError("no watcher")))).start()
    thread.join()
    assert "ImportError: no watcher" in boxes[2]


@pytest.mark.parametrize(
    ("refused", "write"),
    [
        ("touch", lambda folder: storage.write_file(folder / "run.json", b"{}", JSON)),
        ("touch", lambda folder: storage.require_writable(folder / "run.json", JSON)),
        ("mkdir", lambda folder: storage.make_folder_for(folder / "rpgsim/Quest/run.json")),
    ],
)
def test_controlled_folder_access_is_named(tmp_path, monkeypatch, refused, write):
    """Windows answers "not found" to a program that may not write in Documents."""
    monkeypatch.setattr(storage, "sys", AsOnWindows())
    monkeypatch.setattr(Path, refused, raising(FileNotFoundError(errno.ENOENT, "No such file or directory")))
    with pytest.raises(RpgsimError, match="Controlled Folder Access") as caught:
        write(tmp_path)
    assert f"new files in {tmp_path}," in str(caught.value)


def test_a_folder_that_is_missing_is_still_called_so(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "sys", AsOnWindows())
    with pytest.raises(RpgsimError, match="there is no folder"):
        storage.write_file(tmp_path / "absent/run.json", b"{}", JSON)


@on_windows
def test_the_real_registry_is_read():
    from rpgsim.data.disk.rtp import _registered

    folders = _registered(r"SOFTWARE\Microsoft\Windows\CurrentVersion", "ProgramFilesDir")
    assert [folder.is_dir() for folder in folders] == [True]
    assert _registered(r"SOFTWARE\rpgsim has no key", "Path") == []
