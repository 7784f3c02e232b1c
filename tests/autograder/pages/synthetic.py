"""Model-written classes with planted copies. As a program, it counts hits and false alarms."""

import re
import sys
from collections import Counter
from pathlib import Path
from random import Random

from autograder.pages.similar import find_similar
from course_lib._course.homework.assignment import answers_in, released

COMMENTS = "start from zero|loop over the data|see the lecture|main step|TODO tidy|check this"
DISGUISES = "verbatim", "renamed", "padded", "half"


class Synthetic:
    def __init__(self, name):
        self.released = next(each for each in released() if each.name.startswith(name))
        self.blank = answers_in(self.released.notebook)
        self.written = f"{name}_written"
        text = Path(__file__).with_name(f"class_{name}.txt").read_text("utf-8")
        parts = (part.split("\n", 1) for part in text.strip().split("\n== ")[1:])
        self.parts = {key: body.split("\n--\n") for key, body in parts}
        self.names = dict(line.split(": ") for line in self.parts["names"][0].splitlines())

    def student(self, random):
        """Names, idioms and a taste for the usual last through the notebook, as habits do."""
        taste, effort, habits = random.uniform(0.3, 0.9), random.uniform(0.7, 1.3), {}

        def pick(options):
            weights = [taste**place for place in range(len(options))]
            return habits.setdefault(tuple(options), random.choices(options, weights)[0])

        work = dict(self.blank)
        for key in (key for key in work if key in self.parts and random.random() < effort):
            body = re.sub(r"\b[A-Z]{4,}\b", lambda m: self.parts[m[0]][0], pick(self.parts[key]))
            body = re.sub("«(.*?)»", lambda m: pick(m[1].split("¦")), body).replace("~", "\n")
            body = re.sub(r"\$(\w)", lambda m: pick(self.names[m[1]].split()), body)
            if random.random() < 0.2:
                body = f"# {random.choice(COMMENTS.split('|'))}\n{body}"
            head = work[key].partition("    # YOUR CODE HERE")[0]
            work[key] = head + "    " + body.replace("\n", "\n    ")
        return work

    def copy(self, work, disguise, random):
        """Padded is renamed, with a line added to each answer. Half is renamed, in half of them."""
        copy = dict(work) if disguise != "half" else self.student(random)
        tasks = [key for key in work if key in self.parts and work[key] != self.blank[key]]
        names = "|".join(name for each in self.names.values() for name in each.split())
        for key in random.sample(tasks, (len(tasks) + 1) // 2) if disguise == "half" else tasks:
            if disguise != "verbatim":
                code = re.sub(r'(?s) *""".*?"""\n| *#[^\n]*\n', "", work[key])
                code = re.sub(rf"(?<![.\w])({names}|w|b|X|y|A|B|K)\b", r"my_\1", code)
                head, *lines = re.sub(r" ([*+/@]) ", r"\1", code).split("\n")
                extra = ["    unused = 0"] * (disguise == "padded")
                copy[key] = "\n".join([head, "    # my own work", *extra, *lines])
        return copy

    def honest(self, size, random):
        return {f"s{n}": self.student(random) for n in range(size)}

    def groups(self, answers):
        return [group.students for group in find_similar(self.released, answers, {}).groups]

    def measure(self, size, rounds):
        """Of code alone. Each class but the smallest has a copy of each kind."""
        counts = Counter()
        for seed in range(rounds):
            random = Random(f"{size} {seed}")
            answers = self.honest(size, random)
            kinds = DISGUISES if size > 4 else [DISGUISES[seed % 4]]
            pairs = {kind: {f"s{n}", kind} for n, kind in enumerate(kinds)}
            answers |= {k: self.copy(answers[f"s{n}"], k, random) for n, k in enumerate(kinds)}
            groups = [set(group) for group in self.groups(answers)]
            for kind, pair in pairs.items():
                counts[kind] += any(pair <= group for group in groups)
                counts[f"of {kind}"] += 1
            counts["false"] += len(set().union(*groups).difference(*pairs.values()))
            counts["of false"] += size - len(pairs)
        return {key: (counts[key], counts[f"of {key}"]) for key in (*DISGUISES, "false")}

    def essays(self):
        """A class in which each copy's ID is that of its source, with a letter added."""
        texts = {str(n): text for n, text in enumerate(self.parts["writing"])}
        texts |= {f"{n}r": text for n, text in enumerate(self.parts["reworded"])}
        return {who: self.blank | {self.written: text} for who, text in texts.items()}


if __name__ == "__main__":
    synthetic = Synthetic(sys.argv[1])
    for size, rounds in (4, 40), (12, 20), (30, 20), (300, 5), (1000, 1):
        print(size, synthetic.measure(size, rounds))
    if "writing" in synthetic.parts:
        print("writing", synthetic.groups(synthetic.essays()))
