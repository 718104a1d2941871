"""What a build is asked for, and the files that this comes to."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from worked.document.sheet import Student, View
from worked.document.views import USUAL_VIEWS
from worked.spec.dealing.enrolment import Follow
from worked.spec.dealing.students import file_stem
from worked.spec.sheets import Sheet


@dataclass(frozen=True)
class Request:
    out: Path = Path("out")
    formats: Sequence[str] = ("html", "pdf")
    exports: Sequence[str] = ()
    views: Sequence[View] = ()  # by default those of each sheet's type
    seed: str | None = None
    students: Sequence[Student] = ()
    only: str | None = None
    redraw: Sequence[str] = ()
    follow: Follow | None = None
    jobs: int | None = None
    templates: Path | None = None

    def views_of(self, sheet: Sheet) -> Sequence[View]:
        return self.views or USUAL_VIEWS[sheet.head.type]


def paper_path(name: PurePosixPath, view: View, student: Student | None, format: str) -> PurePosixPath:
    return name / view / f"{file_stem(student)}.{format}" if student else name / f"{view}.{format}"
