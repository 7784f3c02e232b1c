"""Regenerate the committed notebooks, the visible cases and the variants for practice."""

import click

from tools import assignments, lectures, practice


@click.command()
@click.argument("names", nargs=-1)
def main(names: tuple[str, ...]) -> None:
    """Rebuild everything, or only NAMES: a lecture's number, an assignment's
    first two letters, a reference page's name, or the word "assignments" or "practice"."""
    sources = {source.stem[:2]: source for source in lectures.SOURCES}
    sources |= {source.stem: source for source in lectures.REFERENCE}
    known = [*sources, *assignments.NAMES, "assignments", "practice"]
    if unknown := set(names) - set(known):
        raise click.UsageError(f"Cannot build {', '.join(unknown)}. Choose from {' '.join(known)}.")
    for name in names or ["assignments", "practice", *sources]:  # lectures use the first two
        if name in sources:
            files = [lectures.build(sources[name])]
        elif name == "practice":
            files = practice.build()
        else:
            names_in_full = assignments.NAMES.items()
            files = assignments.build([n for s, n in names_in_full if name in (s, "assignments")])
        for built in files:
            click.echo(f"{built.name}: {built.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
