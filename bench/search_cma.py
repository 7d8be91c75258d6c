"""Run DEAP's CMA-ES as a peer for `make bench-policies`.

Usage: search_cma.py SEARCH_PROGRAM CORPUS

It starts from the same policy as our search, and varies its numbers: the signed ones as
they are, and the others by their logarithms.
"""

import math
import subprocess
import sys

import numpy
from deap import base, cma, creator

BUDGET = 600
SEEDS = range(1, 4)
SIGMA = 0.5


class Genes:
    """Turns a vector into a policy's text."""

    def __init__(self, description: str) -> None:
        start, *self.signed = description.split()
        parts = start.split(",")
        self.fixed = [part for part in parts if not part.endswith("=1")]
        self.names = [part.removesuffix("=1") for part in parts if part.endswith("=1")]

    def start(self) -> list[float]:
        return [1.0 if name in self.signed else 0.0 for name in self.names]

    def text(self, vector: list[float]) -> str:
        numbers = (
            f"{name}={x:.4f}"
            if name in self.signed
            else f"{name}={math.exp(max(-12, min(x, 12))):.4g}"
            for name, x in zip(self.names, vector, strict=True)
        )
        return ",".join([*self.fixed, *numbers])


def search(server: "subprocess.Popen[str]", genes: Genes, seed: int) -> float:
    """Return the best fitness within the budget."""
    assert server.stdout is not None
    numpy.random.seed(seed)
    strategy = cma.Strategy(genes.start(), SIGMA)
    fitnesses: list[float] = []
    while len(fitnesses) < BUDGET:
        population = strategy.generate(creator.Individual)
        print(*map(genes.text, population), file=server.stdin, flush=True)
        answers = server.stdout.readline().split()
        for member, answer in zip(population, answers, strict=True):
            fitnesses.append(float(answer.split(":")[1]))
            member.fitness.values = (fitnesses[-1],)
        strategy.update(population)
    return min(fitnesses[:BUDGET])


def main() -> None:
    program, corpus = sys.argv[1:]
    creator.create("Fitness", base.Fitness, weights=(-1.0,))
    creator.create("Individual", list, fitness=creator.Fitness)
    genes = Genes(subprocess.check_output([program, "genes", corpus], text=True))
    with subprocess.Popen(
        [program, "serve", corpus],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        bests = [search(server, genes, seed) for seed in SEEDS]
    print(f"cma-es    {BUDGET:6}", *(f"{best:.6f}" for best in bests), sep="  ")


if __name__ == "__main__":
    main()
