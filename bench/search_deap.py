"""Run DEAP's permutation genetic algorithm as a peer for `make bench-search`.

Usage: search_deap.py SERVER_COMMAND...

It uses the operators of DEAP's own permutation examples. As for our strategies, an
ordering equivalent to one already scored costs nothing.
"""

import random
import statistics
import subprocess
import sys
from typing import IO

from deap import algorithms, base, creator, tools

LETTERS = 17
POPULATION = 50
BUDGETS = (500, 5000)
SEEDS = range(1, 11)


def make_toolbox() -> base.Toolbox:
    creator.create("Fitness", base.Fitness, weights=(-1.0,))
    creator.create("Individual", list, fitness=creator.Fitness)
    toolbox = base.Toolbox()
    toolbox.register("mate", tools.cxPartialyMatched)
    toolbox.register("mutate", tools.mutShuffleIndexes, indpb=2 / LETTERS)
    toolbox.register("select", tools.selTournament, tournsize=3)
    return toolbox


class Scorer:
    """Scores orderings through the server, and remembers one search's results."""

    def __init__(self, requests: IO[str], answers: IO[str]) -> None:
        self.requests = requests
        self.answers = answers
        self.by_class: dict[str, float] = {}

    def score(self, orderings: list[list[int]]) -> list[float]:
        if not orderings:
            return []
        words = ("".join(chr(ord("A") + i) for i in steps) for steps in orderings)
        print(*words, file=self.requests, flush=True)
        pairs = [answer.split(":") for answer in self.answers.readline().split()]
        self.by_class.update((name, float(fitness)) for name, fitness in pairs)
        return [float(fitness) for _, fitness in pairs]


def search(toolbox: base.Toolbox, scorer: Scorer, seed: int) -> list[float]:
    """Return the fitness of each distinct ordering, in the order tried."""
    random.seed(seed)
    population = [
        creator.Individual(random.sample(range(LETTERS), LETTERS))
        for _ in range(POPULATION)
    ]
    while len(scorer.by_class) < max(BUDGETS):
        changed = [member for member in population if not member.fitness.valid]
        for member, fitness in zip(changed, scorer.score(changed), strict=True):
            member.fitness.values = (fitness,)
        parents = toolbox.select(population, POPULATION)
        population = algorithms.varAnd(parents, toolbox, cxpb=0.7, mutpb=0.2)
    return list(scorer.by_class.values())


def main() -> None:
    toolbox = make_toolbox()
    with subprocess.Popen(
        sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:
        assert server.stdin is not None and server.stdout is not None
        courses = [
            search(toolbox, Scorer(server.stdin, server.stdout), seed) for seed in SEEDS
        ]
    for budget in BUDGETS:
        bests = [min(course[:budget]) for course in courses]
        figures = (statistics.median(bests), min(bests), max(bests))
        print(f"deap      {budget:6}", *(f"{x:.6f}" for x in figures), sep="  ")


if __name__ == "__main__":
    main()
