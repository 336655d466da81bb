#!/usr/bin/env python3
"""Prints as JSON the size of the PNG that Skia would write for a picture's pixels.

usage: skia_png.py PICTURE.png    (needs `pip install skia-python`)
"""
import json
import sys

import skia


def main() -> None:
    picture = skia.Image.open(sys.argv[1])
    # Through a surface, or Skia hands back the file as it is.
    surface = skia.Surface(picture.width(), picture.height())
    surface.getCanvas().drawImage(picture, 0, 0)
    print(json.dumps({"bytes": surface.makeImageSnapshot().encodeToData().size()}))


if __name__ == "__main__":
    main()
