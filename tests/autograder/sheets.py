"""A grade sheet's trip through export."""


def fill(room, text, *options, encoding="utf-8", status=3):
    """What was said, and the filled sheet if there is one."""
    (roster := room.folder / "roster.csv").write_bytes(text.encode(encoding))
    (out := room.folder / "filled.csv").unlink(missing_ok=True)
    said = room.run("export", "--roster", roster, "-o", out, *options, status=status)
    assert roster.read_bytes() == text.encode(encoding)
    return said, out.read_bytes().decode(encoding) if out.exists() else None
