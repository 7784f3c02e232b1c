"""Regenerate the committed notebooks and the visible cases."""

import click

from tools import assignments, lectures


@click.command()
@click.argument("names", nargs=-1)
def main(names: tuple[str, ...]) -> None:
    """Rebuild everything, or only NAMES: a lecture's number, an assignment's
    first two letters, a reference page's name, or the word "assignments"."""
    sources = {source.stem[:2]: source for source in lectures.SOURCES}
    sources |= {source.stem: source for source in lectures.REFERENCE}
    known = [*sources, *assignments.NAMES, "assignments"]
    if unknown := set(names) - set(known):
        raise click.UsageError(f"Cannot build {', '.join(unknown)}. Choose from {' '.join(known)}.")
    for name in names or ["assignments", *sources]:  # lecture 00 lists the assignments
        wanted = [
            full for short, full in assignments.NAMES.items() if name in (short, "assignments")
        ]
        files = [lectures.build(sources[name])] if name in sources else assignments.build(wanted)
        for built in files:
            click.echo(f"{built.name}: {built.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
