"""From a project's Scripts file to a `ScriptReport`: the rules that rpgsim follows, and the changes that it cannot."""

from collections.abc import Iterator
from dataclasses import replace

from rpgsim.data.disk.files import File, ProjectFiles, ini_value, read_file
from rpgsim.errors import DataError, RpgsimError
from rpgsim.scripts.edits import Edits
from rpgsim.scripts.families import FAMILIES
from rpgsim.scripts.families.finding import Finding
from rpgsim.scripts.families.screen_size import doubtful_resizes
from rpgsim.scripts.loading import Loader
from rpgsim.scripts.redefined import redefined_names
from rpgsim.scripts.report import ChaseScript, ScriptChange, ScriptReport
from rpgsim.scripts.risks import Risk, plain_risk, risk_of
from rpgsim.scripts.ruleset import STOCK, Origin, Ruleset
from rpgsim.scripts.sections import Section, read_sections
from rpgsim.scripts.stock import MAP_SCENE, stock_engine
from rpgsim.scripts.unmodelled import classify
from rpgsim.scripts.watched import SUBJECTS, Topic, topic_of
from rpgsim.scripts.wording import Kind

# Rules that several scripts can add to.
_ADD_UP = ("closed_to_player", "closed_to_events", "region_effects")
_RESIZE = plain_risk("Graphics#resize_screen", Topic.SCREEN)


def detect_scripts(files: ProjectFiles) -> ScriptReport:
    try:
        file = find_scripts(files)
        sections = read_sections(read_file(file)) if file else []
    except RpgsimError as error:
        return ScriptReport(problem=f"{error} Scripts were not checked.")
    except DataError as error:
        return ScriptReport(problem=f"Can't read {file}: {error}. Scripts were not checked.")
    if not sections:
        return ScriptReport()
    loader = Loader(sections, stock_engine())
    loader.load()
    try:
        report = _Judge(sections, loader).report()
    except (DataError, RecursionError) as error:
        cause = error if isinstance(error, DataError) else "a method's blocks are nested too deeply"
        return ScriptReport(problem=f"Can't check the scripts in {file}: {next(iter(loader.faults), cause)}.")
    if not loader.faults:
        return report
    more = f" {len(loader.faults) - 1:,} more could not be checked either." if len(loader.faults) > 1 else ""
    return replace(report, problem=f"Can't check a script in {file}: {loader.faults[0]}.{more}")


def find_scripts(files: ProjectFiles) -> File | None:
    """The file that the game runs, which `Game.ini` names; else the one that the editor saves."""
    folder, _, name = ini_value(files.root, "Scripts", "").replace("\\", "/").rpartition("/")
    return files.find(folder, name) or files.find_data("Scripts.rvdata2")


class _Judge:
    def __init__(self, sections: list[Section], loader: Loader) -> None:
        self._names = [section.name for section in sections]
        self._loader = loader
        self._edits = Edits(loader.program, stock_engine(), loader.sources)
        findings = (finding for family in FAMILIES for finding in family.recognise(self._edits))
        self._findings = sorted(findings, key=lambda finding: finding.section)
        self._explained = {each for finding in self._findings for each in finding.explains}

    def report(self) -> ScriptReport:
        numbered = [*self._simulated(), *self._own_script(), *self._unsimulated()]
        numbered += [
            (section, ScriptChange(self._names[section], kind=Kind.LOADER)) for section in self._loader.loaders
        ]
        listed = {section for section, _ in numbered} | {finding.section for finding in self._findings}
        hooks = {each.site.section for each in self._edits.harmless if each.name == "update"}
        return ScriptReport(
            changes=tuple(change for _, change in sorted(numbered, key=lambda pair: pair[0])),
            ruleset=self._ruleset(),
            pixel_movement=any(change.kind is Kind.PIXEL_MOVEMENT for _, change in numbered),
            chase_script=self._chase_script(),
            redefined=redefined_names(self._edits, self._findings),
            cosmetic=tuple(self._names[section] for section in sorted(hooks - listed)),
        )

    def _ruleset(self) -> Ruleset:
        rules = STOCK
        for finding in self._findings:
            values = dict(finding.rules)
            for name in values.keys() & _ADD_UP:
                earlier = getattr(rules, name)
                values[name] = values[name] + earlier if isinstance(earlier, tuple) else values[name] | earlier
            rules = rules.with_rules(Origin(self._names[finding.section]), **values)
        return rules

    def _simulated(self) -> Iterator[tuple[int, ScriptChange]]:
        by_section: dict[int, list[Finding]] = {}
        for finding in self._findings:
            if finding.does:
                by_section.setdefault(finding.section, []).append(finding)
        for section, findings in by_section.items():
            explained = [each for finding in findings for each in finding.explains if each in self._edits.all]
            risks = [plain_risk(each.method) for each in explained]
            risks += [_RESIZE for finding in findings if "screen" in finding.rules]
            yield section, self._change(section, risks, does="; ".join(finding.does for finding in findings))

    def _chase_script(self) -> ChaseScript | None:
        """The settings of rpgsim's own script, unless it is outdated or a later script has replaced its approach."""
        if self._loader.chase_script is None:
            return None
        section, settings, _ = self._loader.chase_script
        later = [each for each in self._edits.all if each.name == "move_toward_player" and each.site.section > section]
        is_cut_off = any(not self._edits.wraps(each) for each in later)
        return None if getattr(settings, "outdated", False) or is_cut_off else settings

    def _own_script(self) -> Iterator[tuple[int, ScriptChange]]:
        if self._loader.chase_script:
            section, settings, definitions = self._loader.chase_script
            stock = self._edits.stock
            wrapped = [
                each.method for each in definitions if each.owner in MAP_SCENE and stock.has(each.owner, each.name)
            ]
            risks = [plain_risk(method, Topic.APPROACH) for method in wrapped]
            if getattr(settings, "outdated", False):
                yield section, ScriptChange(self._names[section], tuple(wrapped), kind=Kind.OLD_CHASE_SCRIPT)
            elif self._chase_script():
                yield section, self._change(section, risks, does="is rpgsim's chase script")

    def _unsimulated(self) -> Iterator[tuple[int, ScriptChange]]:
        by_section: dict[int, list[Risk]] = {section: [] for section in self._loader.sources}
        for edit in self._edits.all:
            if edit not in self._explained:
                by_section[edit.site.section].append(risk_of(self._edits, edit))
        for section, method in self._mixed_in():
            by_section[section].append(plain_risk(method))
        for section in doubtful_resizes(self._edits):
            by_section[section].append(_RESIZE)
        simulated = {finding.section for finding in self._findings}
        for section, risks in by_section.items():
            name = self._names[section]
            for kind, found in classify(self._edits, section, name, risks, is_simulated=section in simulated):
                yield section, self._change(section, found, kind=kind)

    def _mixed_in(self) -> Iterator[tuple[int, str]]:
        """A module's method may be hidden by the class's own, or be reached by its `super`."""
        program = self._loader.program
        for owner in MAP_SCENE:
            modules = {module.rpartition("::")[2]: site for module, site in program.mixins.get(owner, ())}
            for holder, name in program.methods if modules else ():
                site = modules.get(holder.rpartition("::")[2])
                if site and self._edits.stock.has(owner, name) and topic_of(f"{owner}#{name}"):
                    yield site.section, f"{owner}#{name}"

    def _change(self, section: int, risks: list[Risk], *, does: str = "", kind: Kind | None = None) -> ScriptChange:
        methods = tuple(dict.fromkeys(risk.method for risk in risks if risk.method))
        subjects = frozenset(subject for risk in risks for subject in SUBJECTS[risk.topic])
        return ScriptChange(self._names[section], methods, bool(does), subjects, does, tuple(risks), kind)
