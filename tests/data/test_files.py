"""Which file answers to a name: loose files, then the archive, then the RTP."""

import unicodedata

import pytest

from rpgsim.data.disk.files import ProjectFiles, read_file
from rpgsim.data.disk.rtp import find_rtp
from rpgsim.data.project import open_project
from rpgsim.errors import RpgsimError
from rpgsim.userfiles.settings import Settings
from tests.data.support import archive, put


def make_rtp(folder):
    (folder / "Graphics").mkdir(parents=True)
    return folder


@pytest.mark.parametrize("size", [0, 1, 2, 3, 4, 5, 4099])
def test_archived_files_of_every_length(tmp_path, size):
    content = bytes(n % 251 for n in range(size))
    put(tmp_path / "game.RGSS3A", archive({"Data/First": b"x", "Graphics/Characters/勇者.png": content}))
    assert read_file(ProjectFiles(tmp_path).find_image("Characters", "勇者")) == content


def test_loose_before_archive_before_rtp(root, tmp_path):
    put(root / "Graphics/Tilesets/A.jpg", b"loose")
    put(root / "Game.rgss3a", archive({f"Graphics/Tilesets/{name}.png": b"archive" for name in "AB"}))
    for name in "ABC":
        put(tmp_path / f"rtp/Graphics/Tilesets/{name}.png", b"rtp")
    files = open_project(root, tmp_path / "rtp").files
    assert [read_file(files.find_image("Tilesets", name)) for name in "ABC"] == [b"loose", b"archive", b"rtp"]
    assert files.find_image("Tilesets", "D") is None
    assert files.find_image("Tilesets", "") is None


def test_a_folder_does_not_hide_the_image_of_its_name(root, tmp_path):
    (root / "Graphics/Characters/Monster").mkdir(parents=True)
    image = put(tmp_path / "rtp/Graphics/Characters/Monster.png")
    assert open_project(root, tmp_path / "rtp").files.find_image("Characters", "Monster") == image


def test_quotes_that_a_windows_shell_leaves_in_a_path(root, tmp_path, monkeypatch):
    rtp = make_rtp(tmp_path / "My RTP")
    monkeypatch.setenv("RPGSIM_RTP", f'"{rtp}"')
    project = open_project(f'{root}"')
    assert (project.root, project.rtp) == (root, rtp)


def test_data_never_comes_from_the_rtp(root, tmp_path):
    put(make_rtp(tmp_path / "rtp") / "Data/Map002.rvdata2")
    assert list(open_project(root, tmp_path / "rtp").map_infos) == [1]


@pytest.mark.parametrize(
    ("asked", "stored"),
    [
        ("Hero", ["hERO.PNG"]),
        ("Hero", ["Hero"]),
        ("Hero", ["Hero.png", "Hero.bmp", "Hero.jpg"]),
        ("Mr. Hero v1.2", ["Mr. Hero v1.2.bmp"]),
        ("$Hero [old]", ["$Hero [old].png"]),
        ("ガイド", [unicodedata.normalize("NFD", "ガイド.png")]),
        (unicodedata.normalize("NFD", "Éa"), ["éa.png"]),
    ],
)
def test_image_names(tmp_path, asked, stored):
    for number, name in enumerate(stored):
        put(tmp_path / "graphics/CHARACTERS" / name, bytes([number]))
    assert read_file(ProjectFiles(tmp_path).find_image("Characters", asked)) == b"\0"


def test_the_order_in_which_the_rtp_is_sought(root, tmp_path, monkeypatch):
    """Each place that is added outranks those before it."""
    programs = tmp_path / "Program Files"
    monkeypatch.setenv("PROGRAMFILES", str(programs))
    assert find_rtp(root) is None

    library = tmp_path / "Games"
    put(programs / "Steam/steamapps/libraryfolders.vdf", f'"path"\t\t"{library.as_posix()}"'.encode())
    for place in (
        library / "steamapps/common/RPGVXAce/rtp",
        programs / "Steam/steamapps/common/RPGVXAce/rtp",
        tmp_path / "home/.wine/drive_c/Program Files (x86)/Common Files/Enterbrain/RGSS3/RPGVXAce",
        programs / "Common Files/Enterbrain/RGSS3/RPGVXAce",
    ):
        make_rtp(place)
        assert find_rtp(root) == place

    registered, picked, variable, option = (make_rtp(tmp_path / name) for name in "abcd")
    monkeypatch.setattr("rpgsim.data.disk.rtp._registered", lambda key, name: [registered] * ("Enterbrain" in key))
    assert find_rtp(root) == registered
    Settings(rtp=str(picked)).save()
    assert find_rtp(root) == picked
    monkeypatch.setenv("RPGSIM_RTP", str(variable))
    assert find_rtp(root) == variable
    assert find_rtp(root, option) == find_rtp(root, option / "Graphics") == option


@pytest.mark.parametrize("value", ["SteamPath", "InstallPath"])
def test_steam_is_found_by_the_registry(root, tmp_path, monkeypatch, value):
    steam, library = tmp_path / "Steam on D", tmp_path / "Library on E"
    registry = {(r"SOFTWARE\Valve\Steam", value): [steam]}
    monkeypatch.setattr("rpgsim.data.disk.rtp._registered", lambda *place: registry.get(place, []))
    put(steam / "steamapps/libraryfolders.vdf", f'"path"\t\t"{library.as_posix()}"'.encode())
    for place in (library, steam):
        rtp = make_rtp(place / "steamapps/common/RPGVXAce/rtp")
        assert find_rtp(root) == rtp


def test_the_search_can_be_switched_off(root, tmp_path, monkeypatch):
    installed = make_rtp(tmp_path / "installed")
    monkeypatch.setattr("rpgsim.data.disk.rtp._registered", lambda *_: [installed])
    assert find_rtp(root) == installed
    monkeypatch.setenv("RPGSIM_FIND_RTP", "0")
    assert find_rtp(root) is None


def test_the_ini_names_the_rtp(root, tmp_path, monkeypatch):
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    other = make_rtp(tmp_path / "Common Files/Enterbrain/RGSS3/My Art")
    put(root / "Game.ini", "[Game]\r\nTitle=春尽\r\nrtp = My Art \r\n".encode("gbk"))
    assert find_rtp(root) == other


def test_a_picked_rtp_is_remembered_in_any_letter_case(root, tmp_path):
    (tmp_path / "rtp/graphics").mkdir(parents=True)
    Settings(rtp=str(tmp_path / "rtp")).save()
    assert find_rtp(root) == tmp_path / "rtp"


@pytest.mark.parametrize("picked", ["no such folder", "null\0byte"])
def test_a_picked_rtp_that_has_gone_is_passed_over(root, picked):
    Settings(rtp=picked).save()
    assert find_rtp(root) is None


@pytest.mark.parametrize(("name", "cause"), [("absent", "no such folder"), ("Data", "no Graphics folder")])
def test_a_named_rtp_must_be_right(root, name, cause):
    with pytest.raises(RpgsimError, match=f"{name} as the RTP: .*{cause}"):
        open_project(root, root / name)
