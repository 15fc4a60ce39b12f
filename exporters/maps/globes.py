"""The `globes` view: each main world as it looks from orbit."""

from exporters.maps.blocks import GLOBE_RADIUS, GLOBE_Y, shows_only_stars
from exporters.maps.drawn import Drawn, combined, symbols_at
from exporters.maps.elements import Element, circle_steps, clip_path, group, number, path, picture
from exporters.maps.geometry import DISC_Y, Box
from exporters.maps.scene import Scene
from exporters.maps.worlds import disc_of
from exporters.surfaces.pictures import main_picture

_SMALLEST_RADIUS = 17
_LARGEST_SIZE = 10  # the size digit from which a picture is the largest
_CLIP = "globe-edge"


def globe_definitions() -> list[Element]:
    return [clip_path(_CLIP, [path(circle_steps(0, 0, GLOBE_RADIUS))])]


def draw_globes(scene: Scene) -> Drawn:
    """Draw each world's picture, larger for a larger world. One without a picture has its usual disc."""
    globes, discs = [], []
    for system, x, y in scene.systems:
        if jpeg := main_picture(system):
            size = min(system.digit("size") or _LARGEST_SIZE, _LARGEST_SIZE)  # a belt fills its room
            radius = _SMALLEST_RADIUS + (GLOBE_RADIUS - _SMALLEST_RADIUS) * size / _LARGEST_SIZE
            image = picture(jpeg, Box(0, 0, 0, 0).grown(GLOBE_RADIUS), clip_path=f"url(#{_CLIP})")
            moved = f"translate({number(x)} {number(y + GLOBE_Y)})scale({radius / GLOBE_RADIUS:.2f})"
            globes.append(group([image], transform=moved))
        elif not shows_only_stars(system):
            discs.append((disc_of(system), x, y + DISC_Y))
    return combined([Drawn(globes), symbols_at(discs)])
