import pytest
from openpyxl import Workbook

from worked.batch.roster import file_stem, lettered_sets, read_roster
from worked.document.sheet import Student
from worked.errors import WorkedError

CLASS = [Student("007", "Zoë One"), Student("21/CS/8", "Two Student")]


def read(folder, content, name="class.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_roster(folder / name)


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
        # Canvas, Brightspace and Moodle
        "Student,ID,SIS User ID,Quiz\n  Points Possible,,,9\nZoë One,41,007,\nTwo Student,42,21/CS/8,\n"
        '"Student, Test",43,,\n',
        "OrgDefinedId,Username,Last Name,First Name\n#007,#zo,One,Zoë\n#21/CS/8,#ts,Student,Two\n",
        "First name,Last name,ID number,Username\nZoë,One,,007\nTwo,Student,,21/CS/8\n",
        'id,name,address\n007,Zoë One,"1 ""High"" St\nTown"\n21/CS/8,Two Student,\n',
    ],
)
def test_every_export_gives_the_same_class(folder, content):
    assert read(folder, content) == CLASS


def test_an_email_address_serves_where_there_is_no_id(folder):
    listed = "First name,Last name,Email address\nZoë,One,zo@example.org\n"
    assert read(folder, listed) == [Student("zo@example.org", "Zoë One")]


def test_a_workbook_keeps_the_zeros_that_it_shows(folder):
    book = Workbook()
    for row in (["Natural Language Processing"], [], ["Name", "Roll No"], ["Zoë One", 7], ["Two Student", "21/CS/8"]):
        book.active.append(row)
    book.active["B4"].number_format = "000"
    book.save(folder / "class.xlsx")
    assert read_roster(folder / "class.xlsx") == CLASS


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
        ("id,name\n1,Zoë\n".encode("cp1252"), "UTF-8"),
        ("id\tname\n1\tOne\n".encode("utf-16"), "UTF-8"),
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
