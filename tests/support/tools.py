"""Programs that some tests need. Without one, those tests skip and say so."""

import os
import re
import shutil
import subprocess
from io import BytesIO

import docx
import pypdfium2
import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def need(found, what):
    if not found:
        (pytest.fail if os.environ.get("WORKED_NO_SKIPS") else pytest.skip)(f"needs {what}")


def pdflatex(source, folder):
    """The PDF. It fails if anything is missing or sticks out."""
    need(shutil.which("pdflatex"), "pdflatex, with Debian's texlive-latex-extra, texlive-pictures and lmodern")
    (folder / "page.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "page.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    assert run.returncode == 0, run.stdout[-1500:]
    assert "Missing character" not in (folder / "page.log").read_text(errors="replace")
    overfull = [float(points) for points in re.findall(r"Overfull \\hbox \(([\d.]+)pt", run.stdout)]
    assert max(overfull, default=0) < 15, run.stdout[-3000:]
    return (folder / "page.pdf").read_bytes()


def in_libreoffice(content, folder):
    """A Word file as a PDF."""
    need(shutil.which("soffice"), "Debian's libreoffice-writer and libreoffice-math")
    (folder / "page.docx").write_bytes(content)
    own_profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"  # two cannot run in one
    command = ["soffice", own_profile, "--headless", "--convert-to", "pdf", "page.docx"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return (folder / "page.pdf").read_bytes()


def text_of(content, format):
    """What a page says, or for a format that is text, its source."""
    if format == "docx":
        opened = docx.Document(BytesIO(content))
        paragraphs = [*opened.element.xpath("//w:p"), *opened.sections[0].footer._element.xpath("//w:p")]
        return "\n".join("".join(p.xpath(".//w:t/text() | .//m:t/text()")) for p in paragraphs)
    return pdf_text(content) if format == "pdf" else content if isinstance(content, str) else content.decode()


def pdf_pages(pdf):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf)]


def pdf_text(pdf):
    return " ".join(" ".join(pdf_pages(pdf)).split())
