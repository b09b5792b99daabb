"""Choosing what is drawn over the map."""

from functools import partial

from rpgsim.analysis.chase.safety import why_nothing_is_safe
from rpgsim.draw.overlays import OVERLAYS
from rpgsim.text import Tone
from rpgsim.window.kit.column import Column
from rpgsim.window.kit.style import SMALL
from rpgsim.window.panels.common import mover_row, note_scripts
from rpgsim.window.panels.panel import Panel


class OverlaysPanel(Panel):
    """A switch and a legend for each overlay."""

    label, title, icon = "Overlays", "Overlays", "layers"

    def header(self, column: Column) -> None:
        column.text("Whose edges and reach to show", SMALL, gap=5)
        mover_row(column, self.work)

    def body(self, column: Column) -> None:
        for name, overlay in OVERLAYS.items():
            on = name in self.work.overlays
            column.toggle(overlay.title, on, partial(self.work.toggle_overlay, name), key="E" * (name == "edges"))
            column.text(overlay.help, SMALL)
            if on:
                column.legend(overlay.legend)
            if on and name == "safe" and (reason := why_nothing_is_safe(self.work.game)):
                column.note(Tone.INFO, reason)
        note_scripts(column, self.work)
