from support.specs import page
from support.tools import pdf_pages
from worked.batch import class_files


def test_a_class_joined_in_parts_has_every_paper_on_a_fresh_sheet(folder, monkeypatch):
    monkeypatch.setattr(class_files, "PAPERS_AT_ONCE", 2)
    papers = [folder / f"{count}.pdf" for count in range(6)]
    for count, paper in enumerate(papers):
        paper.write_bytes(page({"kind": "adjusted-count", "N": 20, "V": 5, "c": count}, "pdf", "questions"))
    for name in ("one.pdf", "two.pdf"):
        class_files.join_papers(papers, folder / name)
    pages = pdf_pages((folder / "one.pdf").read_bytes())
    assert pages[::2] == [pdf_pages(paper.read_bytes())[0] for paper in papers] and not any(pages[1::2])
    assert (folder / "one.pdf").read_bytes() == (folder / "two.pdf").read_bytes()
