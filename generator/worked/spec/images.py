"""An author's image file, as a PNG or JPEG of a size to print."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import PIL.Image
from PIL import ImageOps

from worked.document.image import Image
from worked.errors import Refusal

MOST_BYTES = 20_000_000
MOST_PIXELS = 50_000_000
WIDEST, TALLEST = 12, 9  # centimetres
PIXELS_A_CM = 100  # the most that are kept, about 250 dpi
_LONGEST_PNG = 300_000  # bytes; a longer one is a photograph, which every student's files would carry
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")


def read_image(path: Path) -> Image:
    try:
        if not path.is_file() or path.stat().st_size > MOST_BYTES:
            limit = f"is past the limit of {MOST_BYTES // 10**6} MB; use a smaller picture"
            raise Refusal(f"{path} {limit}" if path.is_file() else f"there is no file {path}; check the path")
        content = path.read_bytes()
        opened = PIL.Image.open(
            BytesIO(_drawn(content) if path.suffix.lower() == ".svg" else content), formats=_FORMATS
        )
        if opened.width * opened.height > MOST_PIXELS:
            raise PIL.Image.DecompressionBombError
        picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except PIL.Image.DecompressionBombError:
        raise Refusal(f"{path.name} is past the limit of {MOST_PIXELS // 10**6} million pixels; shrink it") from None
    except (OSError, SyntaxError, RuntimeError):
        raise Refusal(f"{path.name} cannot be read as a picture; save it as PNG, JPEG or SVG") from None
    cm_a_pixel = 2.54 / max(float(opened.info.get("dpi", [0])[0]), 96)
    scale = min(cm_a_pixel, WIDEST / picture.width, TALLEST / picture.height)
    width, height = (max(round(side * scale, 2), 0.01) for side in picture.size)
    picture.thumbnail((max(width * PIXELS_A_CM, 400), max(height * PIXELS_A_CM, 400)))
    # On white, as it is printed, since a dark screen would hide black lines. Saving again also drops its metadata.
    flat = PIL.Image.alpha_composite(PIL.Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    if opened.format != "JPEG" and len(png := _saved(flat, "PNG")) <= _LONGEST_PNG:
        return Image(png, "png", width, height)
    return Image(_saved(flat, "JPEG"), "jpeg", width, height)


def _saved(picture: PIL.Image.Image, format: str) -> bytes:
    picture.save(file := BytesIO(), format, quality=88)
    return file.getvalue()


def _drawn(svg: bytes) -> bytes:
    """Word and pdflatex take no SVG, and one may hold scripts or name other files."""
    import typst

    source = (
        "#set page(width: auto, height: auto, margin: 0pt)\n#context { let drawn = image('it.svg')\n"
        "let size = measure(drawn)\nlet factor = calc.min(1, 12cm / size.width, 9cm / size.height)\n"
        "scale(factor * 100%, reflow: true, drawn) }"
    ).replace("'", '"')
    with TemporaryDirectory(prefix="worked-") as folder:
        Path(folder, "it.svg").write_bytes(svg)
        png = typst.Compiler(root=folder).compile(source.encode(), format="png", ppi=254)
    assert isinstance(png, bytes)
    PIL.Image.open(BytesIO(png)).save(file := BytesIO(), "PNG", dpi=(254, 254))
    return file.getvalue()
