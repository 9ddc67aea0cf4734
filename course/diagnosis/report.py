"""All that a diagnosis finds in one file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..host import HOST
from ..mistakes import titled
from ..rendering.outputs import Still
from .evidence import evidence_sheet
from .finding import Finding
from .readings import Reading
from .report_html import findings_html
from .scores import Scores


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """`kind` is "tangent", "object", "two-channel", "dxt5nm", "not-a-normal-map" or "model".

    It is "unknown" if readings of different kinds fit about equally well.
    `green` is "opengl", "directx" or "unknown".
    """

    name: str
    description: str
    kind: str
    green: str
    findings: list[Finding]
    maps: Sequence["Report"] = ()  # Of a model's normal maps, in the order of `stored_maps`.
    candidates: Sequence[Reading] = ()  # Of an image: the reading that won, or those that tie.
    scores: Scores | None = None  # Of an image that is not gray.
    is_full: bool = False  # Whether it shows all of its findings, or only those that matter.

    @property
    def full(self) -> "Report":
        """The same report, showing every finding with its evidence."""
        return replace(self, is_full=True)

    @property
    def main_findings(self) -> list[Finding]:
        """The mistakes and what else the headline names. Without a mistake, all that has advice."""
        if self.is_full:
            return self.findings
        return [f for f in self.findings if f.mistake or f.note or (f.fix and not self.mistakes)]

    @property
    def other_findings(self) -> list[Finding]:
        """The findings that are shown only on request."""
        main = self.main_findings
        return [finding for finding in self.findings if finding not in main]

    @property
    def is_clean(self) -> bool:
        """Whether all of it was examined and decided, with no mistake found."""
        return not any(finding.mistake or finding.is_open for finding in self.findings)

    @property
    def mistakes(self) -> list[str]:
        """The names of the mistakes found, each once."""
        return list(dict.fromkeys(f.mistake for f in self.findings if f.mistake))

    @property
    def repairs(self) -> list[str]:
        """The fixes that would make it a plain tangent-space map with green up."""
        return list(dict.fromkeys(f.repair for f in self.findings if f.repair))

    @property
    def summary(self) -> str:
        """The file in one line: its mistakes, and then whatever else matters or was not seen."""
        notes = list(dict.fromkeys(f.note for f in self.findings if f.note and not f.mistake))
        notes[3:] = [f"and {len(notes) - 3} more"] * (len(notes) > 3)
        is_open = any(one.green == "unknown" for one in self.maps or [self])
        clear = "no mistake found" + ", but green cannot be told" * is_open
        found = "; ".join(filter(None, [titled(self.mistakes), *notes]))
        return f"{self.name} ({self.description}): {found or clear}"

    @property
    def is_undecided(self) -> bool:
        """Whether only the eye can tell how to read this image."""
        return len(self.candidates) > 1 or "xy-exchanged" in self.mistakes

    def as_dict(self) -> dict[str, Any]:
        """Everything but the pictures, ready for JSON."""
        names = ("description", "kind", "green", "mistakes")
        findings = [finding.as_dict() for finding in self.findings]
        return {name: getattr(self, name) for name in names} | {"findings": findings}

    def as_text(self, request: str) -> str:
        """The headline, the main findings, and the `request` that gets the others."""
        lines = [self.summary, *map(str, self.main_findings)]
        if self.other_findings:
            lines.append(f"{request} shows all {len(self.findings)} findings.")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self.as_text("The report's .full")

    @cached_property
    def _pictures(self) -> Still:
        findings = self.main_findings + self.other_findings
        topics = "; ".join(finding.topic for finding in findings)
        return evidence_sheet(findings, f"The evidence on {self.name}: {topics}")

    def _text_html(self, pictures: str = "") -> str:
        evidence = (self.scores._repr_html_() if self.scores else "") + pictures
        return findings_html(self.summary, self.main_findings, self.other_findings, evidence)

    def _repr_html_(self) -> str:
        return self._text_html(HOST.no_plots or self._pictures.html())

    def _ipython_display_(self) -> None:
        from IPython.display import display

        show: Any = display
        # GitHub drops pictures that are inside HTML, so a full report's are a second output.
        html = self._text_html() if self.is_full else self._repr_html_()
        show({"text/html": html, "text/plain": repr(self)}, raw=True)
        if self.is_full:
            show(self._pictures)
