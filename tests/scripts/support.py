"""Scripts written for these tests. They mean what the well-known ones do, in other words and other shapes."""

from pathlib import Path

MADE_UP = Path(__file__).with_name("made_up")


def script(name, *replacements):
    """A section, with each (old, new) pair edited in place."""
    source = (MADE_UP / f"{name}.rb").read_text("utf-8")
    for old, new in replacements:
        assert old in source
        source = source.replace(old, new)
    return name, source


def reopened(owner, body):
    return "Mine", f"class {owner}\n{body}\nend\n"


def wrapper(owner, method, body):
    """A section that wraps a method. In `body`, `old(*given)` calls the earlier one."""
    return reopened(owner, f"alias old {method}\ndef {method}(*given)\n{body}\nend")


def rules_of(report):
    return {rule: getattr(report.ruleset, rule) for rule in report.ruleset.active}
