"""Reading a project's scripts in the engine's order, to learn which movement methods end up changed."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from rpgsim.data.disk.files import File, ProjectFiles, ini_value, read_file
from rpgsim.data.rvdata.work_limit import WorkLimit
from rpgsim.errors import DataError, RpgsimError
from rpgsim.scripts import clues as script_clues
from rpgsim.scripts import known_scripts
from rpgsim.scripts.chase_script import ChaseScript, recognise_chase_script
from rpgsim.scripts.known_scripts import WATCHED_CLASSES, WATCHED_METHODS
from rpgsim.scripts.report import ScriptChange, ScriptReport
from rpgsim.scripts.ruby_outline import Definition, Outline, Runs, outline
from rpgsim.scripts.ruby_parse import parse_ruby
from rpgsim.scripts.ruby_tokens import fingerprint, tokenize
from rpgsim.scripts.sections import Section, read_sections

# Five times what the largest of forty real games needs, and still read in about a second.
_MAX_TOTAL_MB = 32
_MAX_TOKENS = 600_000


class _Form(Enum):
    STOCK = auto()
    STAR_FIX = auto()
    CHASE_SCRIPT = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class _Edit:
    section: int
    form: _Form


def detect_scripts(files: ProjectFiles) -> ScriptReport:
    try:
        file = find_scripts(files)
        sections = read_sections(read_file(file)) if file else []
    except RpgsimError as error:
        return ScriptReport(problem=f"{error} Scripts were not checked.")
    except DataError as error:
        return ScriptReport(problem=f"Can't read {file}: {error}. Scripts were not checked.")
    detector = _Detector(sections)
    faults = detector.read_down_to_main()
    more = f" {len(faults) - 1:,} more could not be checked either." if len(faults) > 1 else ""
    return detector.report(f"Can't check a script in {file}: {faults[0]}.{more}" if faults else None)


def find_scripts(files: ProjectFiles) -> File | None:
    """The file that the game runs, which `Game.ini` names; else the one that the editor saves."""
    folder, _, name = ini_value(files.root, "Scripts", "").replace("\\", "/").rpartition("/")
    return files.find(folder, name) or files.find_data("Scripts.rvdata2")


class _Detector:
    def __init__(self, sections: list[Section]) -> None:
        self._sections = sections
        self._bytes_left = _MAX_TOTAL_MB << 20
        self._limit = WorkLimit(_MAX_TOKENS, "the scripts hold too much code to check")
        self._edits: dict[str, list[_Edit]] = {}
        """For each watched method, the definitions that may still have an effect, oldest first."""
        self._aliases: dict[str, str] = {}
        self._module_methods: dict[str, set[str]] = {}
        self._loaders: list[int] = []
        self._pixel_sections: set[int] = set()
        self._chase_script: ChaseScript | None = None

    def read_down_to_main(self) -> list[str]:
        """Returns what went wrong with each section that could not be read."""
        faults = []
        for number, section in enumerate(self._sections):
            try:
                if self._bytes_left < 0:
                    faults.append(f"together they inflate past the limit of {_MAX_TOTAL_MB} MB")
                    break
                source = self._inflate(section)
                if script_clues.is_worth_reading(source) and self._read(number, source).starts_game:
                    break
            except (DataError, RpgsimError) as error:
                faults.append(f"in '{section.name}', {str(error).rstrip('.')}")
        return faults

    def report(self, problem: str | None) -> ScriptReport:
        methods: dict[tuple[int, bool], list[str]] = {}
        for method, edits in (self._edits | self._deleted_methods()).items():
            for edit in edits:
                if edit.form is not _Form.STOCK:
                    methods.setdefault((edit.section, edit.form is not _Form.UNKNOWN), []).append(method)
        changes = [
            (section, self._change(section, simulated, names)) for (section, simulated), names in methods.items()
        ]
        changes += [(section, ScriptChange(self._sections[section].name)) for section in self._loaders]
        forms = {edit.form for edits in self._edits.values() for edit in edits}
        return ScriptReport(
            changes=tuple(change for _, change in sorted(changes, key=lambda pair: pair[0])),
            star_fix=_Form.STAR_FIX in forms,
            pixel_movement=any(number in self._pixel_sections for number, _ in methods),
            chase_script=self._chase_script if _Form.CHASE_SCRIPT in forms else None,
            problem=problem,
        )

    def _inflate(self, section: Section) -> bytes:
        # Charged in advance, since a section that fails has cost its time too.
        self._bytes_left -= section.largest_size
        source = section.inflate()
        self._bytes_left += section.largest_size - len(source)
        return source

    def _read(self, number: int, source: bytes) -> Outline:
        tokens = tokenize(source.decode("utf-8-sig", "replace"), self._limit)
        script = outline(tokens, self._limit)
        chase_script = recognise_chase_script(parse_ruby(source)) if "AStar" in script.words else None
        self._chase_script = chase_script or self._chase_script
        self._aliases |= script.aliases
        # A method lives on under its alias, if the section that replaces it calls that.
        still_called = {self._aliases[word] for word in script.words & self._aliases.keys()}
        if "instance_method" in script.words:
            still_called |= WATCHED_METHODS.keys()
        changed = set()
        for definition in self._watched_definitions(script):
            form = _Form.CHASE_SCRIPT if chase_script else _form_of(definition, tokens)
            self._record(definition, _Edit(number, form), wraps=definition.name in still_called)
            if form is _Form.UNKNOWN:
                changed.add(definition.name)
        if not chase_script and script_clues.loads_scripts(tokens, script):
            self._loaders.append(number)
        if script_clues.moves_by_pixels(self._sections[number].name, script, changed):
            self._pixel_sections.add(number)
        return script

    def _watched_definitions(self, script: Outline) -> list[Definition]:
        named = [definition for definition in script.definitions if definition.name in WATCHED_METHODS]
        for definition in named:
            self._module_methods.setdefault(definition.owner.rpartition("::")[2], set()).add(definition.name)
        # A module's method may be hidden by the class's own, or reach it through `super`.
        mixed_in = [
            Definition(owner, name, Runs.MAYBE)
            for owner, module in dict.fromkeys(script.mixins)
            for name in sorted(self._module_methods.get(module.rpartition("::")[2], ()))
        ]
        return [definition for definition in named + mixed_in if definition.owner in WATCHED_CLASSES]

    def _record(self, definition: Definition, edit: _Edit, *, wraps: bool) -> None:
        edits = self._edits.setdefault(f"{definition.owner}#{definition.name}", [])
        if definition.runs is Runs.ALWAYS:
            if edit.form in (_Form.STOCK, _Form.STAR_FIX):
                edits.clear()
            elif not wraps:
                # Unknown scripts stay named: they reach each other in more ways than can be followed.
                edits[:] = [earlier for earlier in edits if earlier.form is _Form.UNKNOWN]
        if edit not in edits:
            edits.append(edit)

    def _deleted_methods(self) -> dict[str, list[_Edit]]:
        """Stock methods that were cut or commented out of a section that still has most of the others."""
        deleted: dict[str, list[_Edit]] = {}
        for owner in WATCHED_CLASSES:
            stock = [method for method in known_scripts.STOCK if method.startswith(f"{owner}#")]
            missing = [method for method in stock if method not in self._edits]
            homes = Counter(
                edit.section for method in stock for edit in self._edits.get(method, ()) if edit.form is _Form.STOCK
            )
            for section, kept in homes.most_common(1):
                if kept > len(missing):
                    deleted |= {method: [_Edit(section, _Form.UNKNOWN)] for method in missing}
        return deleted

    def _change(self, section: int, simulated: bool, methods: list[str]) -> ScriptChange:
        subjects = frozenset(WATCHED_METHODS[method.partition("#")[2]] for method in methods)
        return ScriptChange(self._sections[section].name, tuple(methods), simulated, subjects)


def _form_of(definition: Definition, tokens: list[str]) -> _Form:
    if definition.tokens is None:
        return _Form.UNKNOWN
    method, code = f"{definition.owner}#{definition.name}", tokens[definition.tokens]
    if fingerprint(code) == known_scripts.STOCK.get(method):
        return _Form.STOCK
    # Under a condition, there is no telling whether the fix is in force.
    is_fix = definition.runs is Runs.ALWAYS and known_scripts.is_star_fix(method, code)
    return _Form.STAR_FIX if is_fix else _Form.UNKNOWN
