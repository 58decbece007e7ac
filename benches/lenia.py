"""Times Lenia in lifeforms-cli, beside the same rule in NumPy and SciPy.

python benches/lenia.py PATH_OF_LIFEFORMS_CLI

Both run the same start on a round world of 512 × 512. The peer takes real FFTs in single
precision, works in place, and is given its best of one thread and all of them.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import fft

SIDE = 512
SLOWNESS = 10
ROUNDS = 3
PEER_GENERATIONS = 100
LIBRARY = Path(__file__).parent.parent / "assets" / "library" / "lenia.toml"

Cells = NDArray[np.float32]


@dataclass
class Workload:
    name: str
    radius: int
    centre: float
    width: float
    cells: Cells
    # Ours runs for longer, so that starting the program and reading the file count for little.
    generations: int


def soup(radius: int) -> Workload:
    """Noise in patches, which grows into stripes that fill the world and keep moving."""
    patch = radius // 2
    noise = np.random.default_rng(radius).integers(0, 154, (SIDE // patch + 1,) * 2)
    cells = np.kron(noise, np.ones((patch, patch)))[:SIDE, :SIDE] / 255
    return Workload(f"full, R = {radius}", radius, 0.3, 0.04, cells.astype(np.float32), 1000)


def orbium() -> Workload:
    """It is the Library's first animal."""
    runs = LIBRARY.read_text(encoding="utf-8").split('"' * 3)[1]
    cells = np.zeros((SIDE, SIDE), np.float32)
    for y, row in enumerate(states_of(runs)):
        cells[y, : len(row)] = np.array(row) / 255
    return Workload("one Orbium", 13, 0.15, 0.015, cells, 20_000)


def states_of(runs: str) -> list[list[int]]:
    rows: list[list[int]] = [[]]
    for count, high, low in re.findall(r"(\d*)([p-y]?)([.A-X$])", "".join(runs.split())):
        for _ in range(int(count or 1)):
            if low == "$":
                rows.append([])
            else:
                tens = 24 * (ord(high) - ord("o")) if high else 0
                rows[-1].append(0 if low == "." else tens + ord(low) - ord("A") + 1)
    return rows


def peer(work: Workload, workers: int) -> tuple[float, float]:
    """The seconds for a generation, and the mass at the end."""
    offsets = np.fft.fftfreq(SIDE, 1 / SIDE)
    r = np.hypot(offsets[:, None], offsets[None, :]) / work.radius
    kernel = (r < 1) * (4 * r * (1 - r)) ** 4
    spectrum = fft.rfft2((kernel / kernel.sum()).astype(np.float32))
    cells = work.cells.copy()
    started = time.perf_counter()
    for _ in range(PEER_GENERATIONS):
        product = fft.rfft2(cells, workers=workers)
        product *= spectrum
        field = fft.irfft2(product, cells.shape, overwrite_x=True, workers=workers)
        field -= work.centre
        field *= field
        field *= -1 / (9 * work.width**2)
        field += 1
        np.maximum(field, 0, out=field)
        field *= field
        field *= field
        field *= 2 / SLOWNESS
        field -= 1 / SLOWNESS
        cells += field
        np.clip(cells, 0, 1, out=cells)
    return (time.perf_counter() - started) / PEER_GENERATIONS, float(cells.sum())


def ours(cli: str, path: Path, generations: int, *flags: str) -> tuple[float, float]:
    """The seconds for a generation, counting the whole process, and the mass at the end."""
    command = [cli, "run", str(path), "-g", str(generations), "--json", *flags]
    started = time.perf_counter()
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return (time.perf_counter() - started) / generations, report["mass"]


def main() -> None:
    cli = sys.argv[1]
    print("| World | SciPy | Lifeforms | Times as fast | On one thread | Masses |")
    print("|---|--:|--:|--:|--:|--:|")
    for work in [soup(13), soup(27), orbium()]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "animal.json"
            params = {"R": work.radius, "T": SLOWNESS, "m": work.centre, "s": work.width}
            path.write_text(json.dumps({"params": params, "cells": work.cells.tolist()}))
            start = Path(folder) / "start.rle"
            size = ["--size", f"{SIDE}x{SIDE}", "--edges", "wrap"]
            subprocess.run([cli, "run", path, *size, "-o", start], check=True, capture_output=True)

            theirs, their_mass = min(peer(work, workers) for workers in [1, -1] * ROUNDS)
            _, mass = ours(cli, start, PEER_GENERATIONS)
            shared, _ = min(ours(cli, start, work.generations) for _ in range(ROUNDS))
            alone, _ = ours(cli, start, work.generations, "--threads", "1")
        print(
            f"| {work.name} | {theirs * 1e3:.2f} ms | {shared * 1e3:.3f} ms | {theirs / shared:.1f}"
            f" | {theirs / alone:.1f} | {their_mass:,.0f} and {mass:,.0f} |"
        )


if __name__ == "__main__":
    main()
