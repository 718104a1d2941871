"""An author's picture, held whole so that every file that shows it stands alone."""

from base64 import b64encode
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Literal


@dataclass(frozen=True)
class Image:
    """Its size on the page is in centimetres."""

    content: bytes = field(repr=False)
    format: Literal["png", "jpeg"]
    width: float
    height: float
    description: str = ""

    @cached_property
    def name(self) -> str:
        return f"worked-{sha256(self.content).hexdigest()[:16]}"

    @property
    def data_url(self) -> str:
        return f"data:image/{self.format};base64,{b64encode(self.content).decode()}"
