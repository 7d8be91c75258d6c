"""Tunes on some real programs, and measures the extended policy on the others.

usage: measured.py LSRATUNE FOLDER BUDGET 'WEIGHTS...' 'TUNED...' 'MEASURED...'
"""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from typing import Any

PROGRAMS_MAKEFILE = Path("corpus/programs.mk").resolve()


def output_of(*words: object) -> str:
    command = [str(word) for word in words]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def write_program_config(folder: Path, name: str, weights: str) -> Path:
    make = ["make", "--silent", "--file", str(PROGRAMS_MAKEFILE), f"NAME={name}"]
    section = {
        "folder": "empty",
        "build": shlex.join([*make, "--jobs=2", "CFLAGS=-O2", "CXXFLAGS=-O2"]),
        "run": output_of(*make, "--no-print-directory", "command").strip(),
        "profile": weights == "profiled",
    }
    (folder / "empty").mkdir(parents=True, exist_ok=True)
    config = folder / f"{name}.yaml"
    config.write_text(json.dumps({"measure": section}))
    return config


def tune(lsratune: str, folder: Path, budget: str, configs: list[Path]) -> Path:
    """Returns the extended winner's policy file."""
    corpora = [config.with_suffix(".lir") for config in configs]
    database = folder / "lsratune.db"
    for config, corpus in zip(configs, corpora, strict=True):
        output_of(lsratune, "measure", config, "--collect", corpus, "--db", database)
    tuned = folder / "tuned.yaml"
    tuned.write_text(json.dumps({"corpora": [[corpus.name for corpus in corpora]]}))
    output_of(lsratune, "tune", tuned, "--budget", budget, "--db", database)
    output_of(lsratune, "report", "--db", database, "-o", folder / "site")
    return folder / "site/exports/tuned.policy.yaml"


def measure(lsratune: str, config: Path, policy: Path) -> list[dict[str, Any]]:
    """Returns the builds of clang, of the default ordering and of the policy."""
    flags = ["--policy", policy, "--db", config.parent / "lsratune.db", "--json"]
    builds: list[dict[str, Any]] = json.loads(
        output_of(lsratune, "measure", config, *flags)
    )["builds"]
    return builds


def print_table(lsratune: str, configs: list[Path], policy: Path) -> None:
    print("| Program | clang | Default | Extended | Its time (95% interval) |")
    print("|---|--:|--:|--:|--:|")
    ratios = []
    for config in configs:
        clang, default, extended = measure(lsratune, config, policy)
        count, time = clang["instructions"], extended["time_to_clang"]
        row = [default["instructions"] / count, extended["instructions"] / count]
        ratios.append([*row, time["ratio"]])
        print(
            f"| {config.stem} | {count / 1e6:.0f} M | {row[0]:.4f} | {row[1]:.4f} "
            f"| {time['ratio']:.3f} ({time['low']:.3f} to {time['high']:.3f}) |",
            flush=True,
        )
    means = [f"{geometric_mean(column):.4f}" for column in zip(*ratios, strict=True)]
    print(f"| Geometric mean | | {' | '.join(means)} |")


def main() -> None:
    lsratune, root, budget, all_weights, tuned, measured = sys.argv[1:]
    for weights in all_weights.split():
        folder = Path(root, weights)
        configs = {
            name: write_program_config(folder, name, weights)
            for name in f"{tuned} {measured}".split()
        }
        policy = tune(lsratune, folder, budget, [configs[n] for n in tuned.split()])
        print(f"\nInstructions over clang's; {weights} weights; tuned on {tuned}\n")
        print_table(lsratune, [configs[n] for n in measured.split()], policy)


if __name__ == "__main__":
    main()
