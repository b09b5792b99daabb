"""What to tell the user about art that could not be drawn."""

from rpgsim.draw.art import Art

_NAMES_SHOWN = 3


def art_notes(art: Art) -> list[str]:
    """A line for each broken image, and one for all the stand-ins."""
    if not art.missing:
        return art.notes
    more = len(art.missing) - _NAMES_SHOWN
    names = ", ".join(art.missing[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
    hint = " If the RTP is installed, name its folder with --rtp." if art.project.rtp is None else ""
    # The art may well be in an archive that can't be read.
    damage = art.project.files.archive_problem
    return [*art.notes, *([damage] if damage else []), f"Drew stand-ins for {names}.{hint}"]
