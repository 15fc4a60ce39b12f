"""The `globes` view: each main world as it looks from orbit."""

from exporters.maps.drawn import Drawn, combined, symbols_at
from exporters.maps.elements import Element, circle_steps, clip_path, group, number, path, picture
from exporters.maps.geometry import DISC_Y, Box
from exporters.maps.scene import Scene
from exporters.maps.worlds import disc_of, shows_only_stars
from exporters.surfaces.pictures import main_picture

_CENTRE_Y = -9
_LARGEST, _SMALLEST = 26, 17  # the radii of the pictures
_LARGEST_SIZE = 10  # the size digit from which a picture is the largest
_CLIP = "globe-edge"


def globe_definitions() -> list[Element]:
    return [clip_path(_CLIP, [path(circle_steps(0, 0, _LARGEST))])]


def draw_globes(scene: Scene) -> Drawn:
    """Draw each world's picture, larger for a larger world. One without a picture has its usual disc."""
    globes, discs = [], []
    for system, x, y in scene.systems:
        if jpeg := main_picture(system):
            size = min(system.digit("size") or _LARGEST_SIZE, _LARGEST_SIZE)  # a belt fills its room
            radius = _SMALLEST + (_LARGEST - _SMALLEST) * size / _LARGEST_SIZE
            image = picture(jpeg, Box(0, 0, 0, 0).grown(_LARGEST), clip_path=f"url(#{_CLIP})")
            moved = f"translate({number(x)} {number(y + _CENTRE_Y)})scale({radius / _LARGEST:.2f})"
            globes.append(group([image], transform=moved))
        elif not shows_only_stars(system):
            discs.append((disc_of(system), x, y + DISC_Y))
    return combined([Drawn(globes), symbols_at(discs)])
