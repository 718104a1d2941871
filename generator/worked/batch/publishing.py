"""A site's folder is published whole, so no exam's key may lie in it."""

from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath

from worked.batch.class_files import CLASS_FILES
from worked.document.views import VIEWS
from worked.errors import WorkedError
from worked.render import FORMATS
from worked.spec.dealing.lock_file import is_lock

LIST_OF_FILES = ".worked-site.json"


def refuse_exams_in_a_site(exams: Mapping[Path, Path]) -> None:
    """`exams` has each exam's output folder, with its spec."""
    for folder, spec in exams.items():
        for site in (folder.resolve(), *folder.resolve().parents):
            if (site / LIST_OF_FILES).is_file():
                raise WorkedError(
                    f"{spec}:1: this exam's keys would be published with the study site in {site}; "
                    "build it into another folder with -o"
                )


def refuse_keys_in(site: Path, strangers: Collection[str], exams: Collection[Path]) -> None:
    """`strangers` are the files in it that the site did not write, and `exams` the specs that it leaves out."""
    found = [site / name for name in strangers if _is_built(PurePosixPath(name)) or _is_exams_lock(site / name)]
    found += [spec for spec in exams if spec.resolve().is_relative_to(site.resolve())]
    if found:
        raise WorkedError(
            f"{found[0]}: this may give away an exam, and would be published with the site; "
            "move it, or give the site a folder of its own with -o"
        )


def _is_built(path: PurePosixPath) -> bool:
    is_paper = path.suffix[1:] in FORMATS and (path.stem in VIEWS or path.parent.name in VIEWS)
    return is_paper or path.name in CLASS_FILES


def _is_exams_lock(file: Path) -> bool:
    return ".lock" in file.suffixes and is_lock(file)
