"""chase-tag: a tag of the chase script that is misspelt, has a bad value, or does nothing."""

from collections.abc import Iterator

from rpgsim.analysis.chase.tag_faults import tag_faults_on
from rpgsim.lint.finding import Finding, Severity
from rpgsim.lint.map_facts import MapFacts
from rpgsim.lint.source import event_source


def faulty_tags(facts: MapFacts) -> Iterator[Finding]:
    for event, fault in tag_faults_on(facts.data):
        source = event_source(facts.info, event, fault.page_number)
        message = f"{source.label}: {fault.problem}"
        yield source.finding("chase-tag", Severity.WARNING, what=f"has {fault.tag}", message=message, fix=fault.fix)
