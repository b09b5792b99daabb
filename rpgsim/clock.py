"""The engine's frame rate, and frames as the time that users read."""

FRAMES_PER_SECOND = 60


def seconds(frames: float) -> str:
    """Such as "4.3 s"."""
    return f"{frames / FRAMES_PER_SECOND:.1f} s"
