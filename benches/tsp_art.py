#!/usr/bin/env python3
"""A peer for portraits: TSP art, stippled by tspart and joined by fast-tsp, both on this machine.

usage: tsp_art.py PHOTO POINTS OUT.png    (needs `pip install tspart fast-tsp`)

Prints the seconds of each step as JSON. The picture has Wayword's usual margins.
"""
import json
import sys
import time

import fast_tsp
import numpy as np
from PIL import Image, ImageDraw, ImageOps
from scipy.spatial.distance import cdist
from tspart.voronoi import stipple_image

SCALE = 4
# The line's width, as a share of the mean distance between points.
WIDTH = 0.35


def main() -> None:
    photo_file, count, out = sys.argv[1:]
    photo = Image.open(photo_file).convert("L")
    begun = time.perf_counter()
    points = np.asarray(stipple_image(np.asarray(photo), points=int(count), logging=False)) * SCALE
    stippled = time.perf_counter()
    distances = cdist(points, points).round().astype(np.uint16)
    measured = time.perf_counter()
    tour = fast_tsp.find_tour(distances, stop_when_converged=True)
    joined = time.perf_counter()

    picture = Image.new("L", (photo.width * SCALE, photo.height * SCALE), "white")
    width = round(WIDTH * (picture.width * picture.height / len(points)) ** 0.5)
    ImageDraw.Draw(picture).line([tuple(points[stop]) for stop in tour], "black", width, "curve")
    ImageOps.expand(picture, round(min(picture.size) * 7 / 86), "white").save(out)
    print(json.dumps({"stipple_s": stippled - begun, "join_s": joined - measured}))


if __name__ == "__main__":
    main()
