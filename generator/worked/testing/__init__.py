"""The contract test, for our own kinds and those of plug-ins. It needs pytest."""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{name}" for name in ("arithmetic", "contract", "pages")))
