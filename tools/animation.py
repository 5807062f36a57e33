"""Redraw docs/horizon.gif, the live figure that the README shows: python -m tools.animation"""

from base64 import b64decode
from io import BytesIO

from PIL import Image

import course_lib as cl
from tools.notebook import ROOT


def main() -> None:
    explorer, frames = cl.explore.horizon(), []
    for t0 in [5, 6, 7, 8, 7, 6, 5, 4, 3, 2, 1, 2, 3, 4]:
        explorer.controls["t0"].value = t0
        frames.append(Image.open(BytesIO(b64decode(explorer.still()["image/png"]))))
    frames[0].save(ROOT / "docs" / "horizon.gif", save_all=True, append_images=frames[1:], duration=600, loop=0)


if __name__ == "__main__":
    main()
