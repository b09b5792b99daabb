"""The questions about files that the window asks, and what it does with the answers."""

from pathlib import Path

from rpgsim.text import Tone
from rpgsim.window.file_chooser import FileChooser, usual_projects_folder
from rpgsim.window.workspace import WindowWorkspace
from rpgsim.workspace import saving


def ask_for_project(work: WindowWorkspace) -> None:
    folder = usual_projects_folder() if work.is_demo else work.game.project.root.parent
    chooser = FileChooser("Open a project or a recording", "Open this folder", folder, work.open, opens_projects=True)
    if saving.own_folder().is_dir():
        chooser.places["Recordings"] = saving.own_folder()
    work.ui.popup, work.ui.typing = chooser, chooser.location
    chooser.location.select_all()


def ask_for_rtp(work: WindowWorkspace) -> None:
    folder = work.game.project.rtp or Path.home()
    work.ui.popup = FileChooser("Find the RTP: the folder that holds Graphics", "Use this folder", folder, work.use_rtp)


def save_recording(work: WindowWorkspace, path: Path | None = None) -> None:
    saved = saving.save_recording(work.playtest, path or saving.own_folder() / saving.recording_name(work.game))
    text = f"Saved this run as {saved}"
    work.notices.say("file", text, Tone.GOOD, ("Replay", lambda: work.open(saved)))


def ask_where_to_record(work: WindowWorkspace) -> None:
    work.ui.popup = FileChooser(
        "Save this run as a recording",
        "Save",
        saving.own_folder(),
        lambda path: save_recording(work, path),
        save_as=saving.recording_name(work.game),
    )


def ask_where_to_save_script(work: WindowWorkspace) -> None:
    def save(path: Path) -> None:
        text = (
            f"Saved {saving.save_script(work.game, path)}. Open it in Notepad, and paste it into a new section "
            "under Materials, in Tools > Script Editor."
        )
        work.notices.say("file", text, Tone.GOOD)

    work.ui.popup = FileChooser("Save the A* script", "Save", saving.own_folder(), save, save_as=saving.SCRIPT_NAME)
