"""Lists the documented items of the `turnback` crate, from the pages that `cargo doc` wrote.

python tools/public_items.py target/doc/turnback
"""

import html
import re
import sys
from collections.abc import Iterator
from pathlib import Path

HEADER = re.compile(r'<h[34] class="code-header">(.*?)</h[34]>', re.DOTALL)
FIELD = re.compile(r'id="structfield\.[^>]*>.*?<code>(.*?)</code>', re.DOTALL)
DECLARATION = re.compile(r'<pre class="rust item-decl">(.*?)</pre>', re.DOTALL)
# What the standard library or another crate gives to every type is not ours to keep.
INHERITED = re.compile(r'<h2 id="(blanket-implementations|deref-methods|implementors)')
# Nor is whether a caught panic can leave a type half changed, or whether it has a cell inside.
INCIDENTAL = re.compile(r"impl\S* (!|\w*UnwindSafe|\w*Freeze|\w*Unpin|StructuralPartialEq)")


def text(markup: str) -> str:
    """The words of some HTML, on one line."""
    plain = html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<div", " <div")))
    return " ".join(plain.replace("ⓘ", "").split())


def items(page: Path) -> Iterator[str]:
    """The signatures on a page. A type's own comes in parts, as it may gain more."""
    markup = INHERITED.split(page.read_text(encoding="utf-8"))[0]
    if page.name.split(".")[0] in ("fn", "type", "constant"):
        yield from map(text, DECLARATION.findall(markup))
    yield "exists"
    yield from map(text, FIELD.findall(markup))
    headers = map(text, HEADER.findall(markup))
    yield from (it for it in headers if not INCIDENTAL.search(re.sub(r"^impl<.*?> ", "impl ", it)))


def main() -> None:
    """Prints a line for each item, sorted."""
    root = Path(sys.argv[1])
    pages = root.rglob("*.*.html")
    lines = {f"{page.relative_to(root)}: {item}" for page in pages for item in items(page)}
    print("\n".join(sorted(lines)))


if __name__ == "__main__":
    main()
