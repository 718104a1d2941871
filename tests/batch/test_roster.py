import tracemalloc

import pytest
from openpyxl import Workbook

from support.exams import EXAM, build, save
from worked.batch.roster import read_roster
from worked.document.sheet import Student
from worked.errors import WorkedError
from worked.spec.dealing.students import file_stem, lettered_sets

CLASS = [Student("007", "Zoë One"), Student("21/CS/8", "Two Student")]


def read(folder, content, name="class.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_roster(folder / name).students


@pytest.mark.parametrize(
    "content",
    [
        "id,name\n007,Zoë One\n21/CS/8,Two Student\n",
        "\ufeffRoll No.;Student Name\r\n007;Zoë One\r\n21/CS/8;Two Student\r\n",
        "NAME\tREG NO\rZoë One\t007\rTwo Student\t21/CS/8\r",
        "Class list, winter term\n\nS.No,Reg. No,Name,Email\n1,007,Zoë One,x\n,,,\n2,21/CS/8,Two Student,y\nTotal,2\n",
        'sep=;\nStudent ID;First name;Surname\n="007";Zoë;One\n"21/CS/8";"Two ";Student\n',
        "id,name\n007,Zoë One\nid,name\n21/CS/8,Two Student",
        "ID,4471\nEmail,office@example.org\n\nReg No,Name\nSection A,\n007,Zoë One\nSection B,\n21/CS/8,Two Student\n",
        "Batch,Reg No,Name\nBatch 1,007,Zoë One\nBatch 2,21/CS/8,Two Student\n",
        "id,name\n007,Zoë One\n21/CS/8,Two Student\n".encode("cp1252"),
        "id\tname\r\n007\tZoë One\r\n21/CS/8\tTwo Student\r\n".encode("utf-16"),
        "Reg No,Name,,Reg No,Name\n007,Zoë One,,21/CS/8,Two Student\n",
        "```csv\nid,name\n007,Zoë One\n21/CS/8,Two Student\n```\n",
        "| id | name |\n|---|---|\n| 007 | Zoë One |\n| 21/CS/8 | Two Student |\n",
        "Last Name,First Name,Student ID,Quiz\n,,Points,100\nOne,Zoë,007,\nStudent,Two,21/CS/8,\n",
        "Roll No,Name\n007,Zoë One\nS.No,Reg No,Name,Remarks\n1,21/CS/8,Two Student,late\n",
        "1,007,Zoë One\n4,21/CS/8,Two Student\n",
        "Last,First,ID\nDate,,,10 Jan\nOne,Zoë,007\nStudent,Two,21/CS/8\n",
        "ID,Student First Name,Student Last Name\n007,Zoë,One\n21/CS/8,Two,Student\n",
        "UID,UIN,Name\nzo,007,Zoë One\nts,21/CS/8,Two Student\n",
        "007,Zoë One\n21/CS/8,Two Student\n",
        "id,nom,prenom\n007,One,Zoë\n21/CS/8,Student,Two\n",
        # Canvas, Brightspace and Moodle
        "Student,ID,SIS User ID,Quiz\n  Points Possible,,,9\nZoë One,41,007,\nTwo Student,42,21/CS/8,\n"
        '"Student, Test",43,,\n',
        "LastName,FirstName,ID,SIS User ID\n  Points Possible,,,\nOne,Zoë,41,007\nStudent,Two,42,21/CS/8\n"
        "Student,Test,43,\n",
        "First name,Last name,ID number,Email address\nZoë,One,007,zo@example.org\nTwo,Student,,21/CS/8\n",
        "OrgDefinedId,Username,Last Name,First Name\n#007,#zo,One,Zoë\n#21/CS/8,#ts,Student,Two\n",
        "First name,Last name,ID number,Username\nZoë,One,,007\nTwo,Student,,21/CS/8\n",
        'id,name,address\n007,Zoë One,"1 ""High"" St\nTown"\n21/CS/8,Two Student,\n',
    ],
)
def test_every_export_gives_the_same_class(folder, content):
    assert read(folder, content) == CLASS


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ("OrgDefinedId,Name\n#S1001,One\n#S1002,Two\n", ["S1001", "S1002"]),
        ("Email\nann@example.org\nnote.k@example.org\n", ["ann@example.org", "note.k@example.org"]),
        ("Name,id\nCount Basie,1\nMax Marksman,2\nPage Turner,3\n", ["1", "2", "3"]),
    ],
)
def test_no_student_is_taken_for_a_remark(folder, content, ids):
    assert [student.id for student in read(folder, content)] == ids


def test_a_build_says_which_rows_it_passed_over(folder):
    save("class.csv", "Winter term\nid,name\n1,One\n\nTotal,1\n")
    told = build("--roster", "class.csv", spec=save("exam.yaml", EXAM)).stderr.splitlines()
    assert told == ["class.csv:1: passed over 'Winter term'", "class.csv:5: passed over 'Total, 1'"]


def test_a_formatted_cell_at_the_foot_of_a_workbook_is_not_a_million_rows(folder):
    book = Workbook()
    for row in (["id", "name"], ["007", "Zoë One"], ["21/CS/8", "Two Student"]):
        book.active.append(row)
    book.active["J1048576"].number_format = "0.00"
    book.save(folder / "class.xlsx")
    tracemalloc.start()
    students, peak = read_roster(folder / "class.xlsx").students, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert students == CLASS and peak < 20e6


def test_an_email_address_serves_where_there_is_no_id(folder):
    listed = "First name,Last name,Email address\nZoë,One,zo@example.org\n"
    assert read(folder, listed) == [Student("zo@example.org", "Zoë One")]


def test_a_workbook_keeps_the_zeros_that_it_shows(folder):
    book = Workbook()
    for row in (["Natural Language Processing"], [], ["Name", "Roll No"], ["Zoë One", 7], ["Two Student", "21/CS/8"]):
        book.active.append(row)
    book.active["B4"].number_format = "000"
    book.save(folder / "class.xlsx")
    assert read_roster(folder / "class.xlsx").students == CLASS


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("id\n1\n2\n1\n", "class.csv:4: the id '1' is also on line 2"),
        ("id\na/1\nA-1\n", "would share its file"),
        ("id,name\n1,One\n,Two\n", "class.csv:3: 'Two' has no id"),
        ("id\n2.1E+11\n", "rounded"),
        ("S.No,Name\n1,One\n", "no column of student ids"),
        ("id,name\n", "no student"),
        ('id,name\n1,"One\n2,Two\n3,"Three, A"\n', "class.csv:2: a quotation mark"),
        ("Batch,id,name\nBatch 1,1,One\nBatch 1,,Two\n", "'Two' has no id"),
        ("21CS1,One\nid,name\n21CS2,Two\n", "class.csv:1: '21CS1' seems to be a student's id"),
        ("21A1,Asha,,21A3,Cy\n21A2,Ben\n21A4,Di\n", "class.csv:1: '21A3' seems"),
        ("S.No,Reg No,Name\n1,21A1,Asha\n2,21A2,Ben\n21A3,Cy Yu\n", "class.csv:4: '21A3' seems"),
        ("Reg No,Name\n21A1,Asha\n21A2,Ben\n21A3;Cy Yu\n", "class.csv:4: '21A3' seems"),
        ("Name,ID\nAsha Rao,101\nCy Yu,103\nBen Li, Jr.,102\n", "class.csv:4: '102' seems"),
    ],
)
def test_a_fault_is_named(folder, content, said):
    with pytest.raises(WorkedError, match=said):
        read(folder, content)


def test_a_damaged_workbook_is_named(folder):
    with pytest.raises(WorkedError, match="cannot be read"):
        read(folder, "id\n1\n", "class.xlsx")


@pytest.mark.parametrize(("id", "stem"), [("../../x", "x"), ("C:\\a b", "C-a-b"), ("con", "_con"), ("..", "_")])
def test_an_id_is_a_plain_file_name(id, stem):
    assert file_stem(Student(id)) == stem


def test_sets_are_lettered_like_columns():
    assert [student.id for student in lettered_sets(28)][-3:] == ["Z", "AA", "AB"]
