"""A table of words and counts, each printed as it is."""

from collections.abc import Iterable, Sequence

from worked.kit.page import Table, plain


def plain_table(head: Sequence[str], rows: Iterable[Sequence[object]], align: str) -> Table:
    return Table(tuple(map(plain, head)), tuple(tuple(plain(str(one)) for one in row) for row in rows), align)
