"""A scene as SVG. Equal scenes give equal bytes, whatever the versions of the libraries."""

import base64
import hashlib
import struct
import zlib
from collections.abc import Sequence
from html import escape

from minewire.draw.scene import PAPER, Box, Image, Item, Shape, Stamp, Text, decimal

_SANS = "DejaVu Sans,Verdana,sans-serif"
_FONTS = {
    "sans": "",
    "bold": ' font-weight="bold"',
    "italic": ' font-style="italic" font-family="STIX Two Text,Times New Roman,Times,serif"',
}
_ANCHORS = {0.0: "start", 0.5: "middle", 1.0: "end"}
# Viewers round or enlarge tiny fonts, so text is set at this size and then scaled.
_FONT_SIZE = 20


def svg_text(scene: Sequence[Item], box: Box, cell_size: float) -> str:
    """The document that shows `box`, at `cell_size` pixels to the unit."""
    symbols: dict[str, str] = {}
    body = _elements(scene, symbols)
    view = " ".join(map(decimal, (box.left, box.top, box.width, box.height)))
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
            f' width="{round(box.width * cell_size)}" height="{round(box.height * cell_size)}"'
            f' viewBox="{view}" font-family="{_SANS}" font-size="{_FONT_SIZE}"'
            ' stroke-linejoin="round" stroke-linecap="round" xml:space="preserve">',
            "<defs>",
            *(f'<g id="{name}">{content}</g>' for content, name in symbols.items()),
            "</defs>",
            _shape(Shape(box.corners, PAPER)),
            body,
            "</svg>\n",
        ]
    )


def _elements(scene: Sequence[Item], symbols: dict[str, str]) -> str:
    elements = []
    for item in scene:
        if isinstance(item, Shape):
            elements.append(_shape(item))
        elif isinstance(item, Text):
            elements.append(_text(item))
        elif isinstance(item, Image):
            elements.append(_image(item))
        else:
            elements.append(_stamp(item, symbols))
    return "".join(elements)


def _stamp(stamp: Stamp, symbols: dict[str, str]) -> str:
    """References to one definition, which all stamps with the same content share."""
    content = _elements(stamp.parts, symbols)
    if stamp.scale != 1:
        content = f'<g transform="scale({decimal(stamp.scale)})">{content}</g>'
    # Named after its content, a definition cannot clash with that of another figure on a web page.
    digest = base64.urlsafe_b64encode(hashlib.sha256(content.encode()).digest())[:5].decode()
    name = symbols.setdefault(content, f"s{digest}")
    return "".join(
        f'<use xlink:href="#{name}" x="{decimal(x)}" y="{decimal(y)}"/>'
        for x, y in stamp.at.tolist()
    )


def _shape(shape: Shape) -> str:
    points = " ".join(f"{decimal(x)} {decimal(y)}" for x, y in shape.points)
    pen = f' stroke="{shape.stroke}" stroke-width="{decimal(shape.width)}"' if shape.stroke else ""
    return f'<path d="M{points}{"z" * shape.closed}" fill="{shape.fill or "none"}"{pen}/>'


def _text(text: Text) -> str:
    place = f"translate({decimal(text.at[0])} {decimal(text.baseline)})"
    return (
        f'<text transform="{place}scale({text.size / _FONT_SIZE + 1e-9:.4f})" fill="{text.colour}"'
        f' text-anchor="{_ANCHORS[text.anchor]}"{_FONTS[text.font]}>{escape(text.text)}</text>'
    )


def _image(image: Image) -> str:
    box = image.box
    return (
        f'<image x="{decimal(box.left)}" y="{decimal(box.top)}" width="{decimal(box.width)}"'
        f' height="{decimal(box.height)}" preserveAspectRatio="none"'
        f' xlink:href="data:image/png;base64,{base64.b64encode(_png(image)).decode()}"/>'
    )


def _png(image: Image) -> bytes:
    """The pixels as a PNG file, of 8-bit RGB. It is written here, as a browser has no Pillow."""
    height, width, _ = image.pixels.shape
    unfiltered_rows = b"".join(b"\0" + row.tobytes() for row in image.pixels)
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(unfiltered_rows), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
