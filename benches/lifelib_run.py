"""Runs a pattern of Life in lifelib, for the benchmark `leaps`.

python benches/lifelib_run.py hashlife|streamlife MEMORY_MB GENERATIONS FILE

It prints the population, and the seconds without those that lifelib takes to compile and start.
"""

import importlib
import sys
import time

LAYERS = {"hashlife": 1, "streamlife": -1}


def main() -> None:
    algorithm, memory, generations, path = sys.argv[1:]
    # It has no types, and need not be installed.
    session = importlib.import_module("lifelib").load_rules("b3s23")
    started = time.perf_counter()
    tree = session.lifetree(memory=int(memory), n_layers=LAYERS[algorithm])
    population = tree.load(path).advance(int(generations)).population
    print(population, time.perf_counter() - started)


if __name__ == "__main__":
    main()
