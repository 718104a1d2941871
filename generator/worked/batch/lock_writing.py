"""Changing a lock on the disk so that no draw is lost."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import gettempdir

from worked.errors import WorkedError
from worked.spec.dealing.lock_file import content_of, lock_path, read_lock
from worked.spec.dealing.locks import Lock


def lock_files(lock: Lock, spec: Path) -> dict[Path, bytes]:
    """What to write, in order. A lock whose draws or codes this one replaces is kept, as is every such lock before."""
    path, earlier = lock_path(spec), read_lock(spec)
    if (earlier and earlier.stored) != lock.stored:
        raise WorkedError(f"{path}:1: this lock changed while the exam was being built; build it again")
    if lock == earlier:
        return {}
    files = {}
    if earlier and earlier.stored and (earlier.redraws != lock.redraws or not earlier.draws <= lock.draws):
        if (backup := path.with_suffix(".lock.bak")).exists():
            numbered = (path.with_suffix(f".lock.bak{number}") for number in count(1))
            files[next(file for file in numbered if not file.exists())] = backup.read_bytes()
        files[backup] = earlier.stored
    return files | {path: content_of(lock)}


@contextmanager
def one_build_at_a_time(specs: Iterable[Path]) -> Iterator[None]:
    """A second build of these exams waits, and so reads the lock that the first one wrote."""
    from filelock import FileLock

    # Not beside the spec, whose folder may be read-only. `lock_files` notices a build by another user or machine.
    names = {sha256(repr([Path.home(), lock_path(spec).resolve()]).encode()).hexdigest()[:16] for spec in specs}
    with ExitStack() as held:
        for name in sorted(names):
            held.enter_context(FileLock(Path(gettempdir(), f"worked-{name}.busy")))
        yield
