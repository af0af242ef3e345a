"""The whole field: the road strip for those who race, and the picture and standings for those who watch."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw
from textual.content import Content

from kermis_client.art.large_type import write_large
from kermis_client.art.palette import CREAM, GOLD, HAZE, MINT, NIGHT, PINK, RAIL, SKY, mix
from kermis_client.art.picture import Caption, Picture, stamp
from kermis_client.art.sprites import recoloured, smooth_sprite
from kermis_client.games.bridges.landscape import ASPHALT
from kermis_client.games.bridges.timeline import VERDICT_MS, crosses, eased, share
from kermis_client.widgets.line import fit
from kermis_protocol.games.bridges import OUTCOME_MS, BridgesSettings, BridgesView, Car
from kermis_protocol.text import minutes

_LANE = 6
_BEACH_CELLS = 4
_FIELDS = ("#5cae46", "#54a340", "#66b84e", "#5cae46", "#8fbf48", "#54a340", "#4c9a3c")
_NARROWEST_ENTRY = 20
_STATES = {None: ("", HAZE), "stranded": ("stranded", PINK), "fine": ("★ beach", GOLD)}
_TEST_STATES = {None: ("", HAZE), "stranded": ("stopped", HAZE), "fine": ("✓ handed in", GOLD)}


class Racer(NamedTuple):
    name: str
    colour: str
    lane: int
    """Its place in the order of the seats."""
    aside: str = ""


def road_strip(
    road: Sequence[int], racers: Sequence[Racer], mine: tuple[int, int] | None, goal: int, width: int
) -> Content:
    """Each stretch shows its cars by initial, or their number. `mine` is a lane, and its rivers as told so far."""
    length = max(_BEACH_CELLS + 1, width - 10)
    stretch = (length - _BEACH_CELLS) / goal
    cells = [Content.styled("━", RAIL)] * length

    def place(rivers: int) -> int:
        return round(min(rivers, goal) * stretch)

    for river in range(1, goal + 1 if stretch > 2 else 0):
        cells[place(river) - 1] = Content.styled("≈", SKY)
    groups: dict[int, list[Racer]] = {}
    for rivers, racer in zip(road, racers, strict=False):
        if mine is None or racer.lane != mine[0]:
            groups.setdefault(place(rivers), []).append(racer)
    for start, group in groups.items():
        marks = [Content.styled(_initial(racer.name), f"bold {NIGHT} on {racer.colour}") for racer in group]
        if len(marks) > max(1, min(stretch - 2, length - start - 1)):
            marks = [Content.styled(digit, f"bold {NIGHT} on {HAZE}") for digit in str(len(group))]
        cells[start + 1 : start + 1 + len(marks)] = marks
    if mine:
        cells[place(mine[1])] = Content.styled("▶", f"bold {GOLD}")
    return Content.assemble(" ", *cells[:length], (" ★ beach", GOLD))


def progress(car: Car, settings: BridgesSettings, now: int) -> float:
    """In rivers. A car moves up while it crosses, as it does in its own scene."""
    if crosses(car, settings) and not car.ending:
        return car.rivers - 1 + eased(share(now - car.changed_at, VERDICT_MS, OUTCOME_MS - VERDICT_MS))
    return car.rivers


def field_picture(
    width: int, height: int, cars: Sequence[Car], racers: Mapping[str, Racer], settings: BridgesSettings, now: int
) -> Picture:
    """From above the polder: the rivers run down the picture, and the sea is on the right."""
    goal = settings.goal
    scale = 2 if width >= 140 and height >= 2 * _LANE * len(cars) + 16 else 1
    sky = min(height // 3, 14 * scale) if height >= 20 else 0
    lanes = max(1, min(len(cars), (height - sky - 1) // (_LANE * scale)))
    has_names = lanes == len(cars)
    start, beach = (18 if has_names else 6) * scale, width - 14 * scale
    pitch = min(12 * scale, (height - sky) // lanes) // 2 * 2
    top = (sky + (height - sky - pitch * lanes) // 2) // 2 * 2
    picture = Picture(_polder(width, height, sky, range(start, beach), goal, scale).copy())
    draw = ImageDraw.Draw(picture.image)
    for lane in range(lanes):
        y = top + lane * pitch + pitch // 2
        draw.rectangle((0, y, beach + 2 * scale, y + 2 * scale - 1), ASPHALT)
    crowd: Counter[tuple[int, int]] = Counter()
    for car in reversed(cars):
        if racer := racers.get(car.player):
            lane, y = racer.lane % lanes, top + racer.lane % lanes * pitch + pitch // 2
            x = (
                start
                + (beach + 3 * scale - start) * min(goal, progress(car, settings, now)) / goal
                - min(3, crowd[lane, car.rivers])
            )
            crowd[lane, car.rivers] += 1
            colour = mix(racer.colour, "#404050", 0.6) if car.ending == "stranded" else racer.colour
            stamp(picture.image, recoloured("holland", "racer", colour, scale), x, y + scale + 1)
            if has_names:
                picture.captions.append(Caption(7 * scale, y // 2, f" {racer.name} ", NIGHT, racer.colour, 13 * scale))
    return picture


def announce_leader(
    picture: Picture, view: BridgesView, racers: Mapping[str, Racer], settings: BridgesSettings, now: int
) -> None:
    """Across the sky, for a projector: the clock, and who is ahead."""
    width, height = picture.image.size
    band = min(16, height // 5) // 2 * 2
    ImageDraw.Draw(picture.image).rectangle((0, 0, width, band - 1), NIGHT)
    clock, ink = (minutes(now), CREAM) if view.ends_at is None else (minutes(max(0, view.ends_at - now) + 999), PINK)
    write_large(picture, clock, ink, (width * 0.12, band / 2), (width * 0.22, band))
    leader = max(view.cars, key=lambda car: int(progress(car, settings, now)), default=None)
    if leader and (racer := racers.get(leader.player)) and (rivers := int(progress(leader, settings, now))):
        words, colour = f"{racer.name} {rivers}/{settings.goal}", racer.colour
    else:
        words, colour = "To the beach!", GOLD
    write_large(picture, words, colour, (width * 0.62, band / 2), (width * 0.72, band))


def standings(
    cars: Sequence[Car], racers: Mapping[str, Racer], settings: BridgesSettings, size: tuple[int, int], now: int
) -> Content:
    """In as many columns as it takes. A test has no places: its cars are in the order of the seats."""
    goal, is_test = settings.goal, settings.mode == "test"
    if is_test:
        cars = sorted((car for car in cars if car.player in racers), key=lambda car: racers[car.player].lane)
    width, rows = size[0], max(1, size[1])
    columns = max(1, min(-(-len(cars) // rows), width // _NARROWEST_ENTRY))
    entry_width = min(90, width // columns)
    entries = [
        _progress_entry(car, racers[car.player], goal, entry_width)
        if is_test
        else _entry(place, car, racers[car.player], goal, entry_width, now)
        for place, car in enumerate(cars[: rows * columns], start=1)
        if car.player in racers
    ]
    margin = Content(" " * ((width - columns * entry_width) // 2))
    return Content("\n").join(margin + Content().join(entries[row::rows]) for row in range(rows))


def _entry(place: int, car: Car, racer: Racer, goal: int, width: int, now: int) -> Content:
    state, colour = _STATES.get(car.ending, _STATES["fine"])
    right = Content.styled(f" {car.rivers:>{len(str(goal))}}/{goal}", f"bold {CREAM if not car.ending else colour}")
    if width >= 36:
        right += Content.assemble(
            (f" {car.wrong:>2} wrong", PINK if car.wrong else MINT), f" {car.used_at(now) // 1000:>3} s"
        )
    if width >= 60:
        right += Content.assemble((f"  {state:<9}", colour), (f"{racer.aside:>9}", HAZE))
    left = Content.styled(f" {place:>2} ", HAZE)
    return (
        left
        + fit(Content.styled(racer.name, f"bold {racer.colour}"), width - 5 - right.cell_length)
        + right
        + Content(" ")
    )


def _progress_entry(car: Car, racer: Racer, goal: int, width: int) -> Content:
    state, colour = _TEST_STATES.get(car.ending, _TEST_STATES["fine"])
    right = Content.styled(f" {car.rivers:>{len(str(goal))}}/{goal}", f"bold {CREAM if not car.ending else colour}")
    if width >= 36:
        right += Content.styled(f"  {state:<11}", colour)
    if width >= 60:
        right += Content.styled(f"{racer.aside:>9}", HAZE)
    name = fit(Content.styled(racer.name, f"bold {racer.colour}"), width - 3 - right.cell_length)
    return Content.assemble("  ", name, right, " ")


def _initial(name: str) -> str:
    return name[0] if name and Content(name[0]).cell_length == 1 else "●"


@lru_cache(maxsize=2)
def _polder(width: int, height: int, sky: int, road: range, goal: int, scale: int) -> Image.Image:
    image = Image.new("RGB", (width, height), "#5cae46")
    draw = ImageDraw.Draw(image)
    for y in range(sky, height, 2 * scale):  # a patchwork of meadows and bulb fields
        for x in range(-(y * 7 % 23) * scale, width, 23 * scale):
            colour = _FIELDS[(x // scale + 5 * (y // (2 * scale))) % len(_FIELDS)]
            draw.rectangle((x, y, x + 23 * scale, y + 2 * scale), colour)
    for y in range(sky):
        draw.line((0, y, width, y), mix("#2f7fe0", "#bfe6ff", y / sky))
    draw.rectangle((road.stop - 2 * scale, sky, width, height), "#e8d49a")
    draw.rectangle((width - 5 * scale, sky, width, height), "#2f78c0")
    draw.line((width - 5 * scale, sky, width - 5 * scale, height), "#ffffff")
    stretch = (road.stop + 3 * scale - road.start) / goal
    for river in range(goal if stretch >= 3 else 0):
        x = round(road.start + (river + 0.5) * stretch)
        draw.rectangle((x, sky, x + (scale if stretch >= 6 else 0), height), "#3f8fd0")
    props = ("farm", "tree", "church", "poplar", "houses", "pine", "dune", "lighthouse")
    for number, name in enumerate(props if sky else ()):
        stamp(image, smooth_sprite("holland", name, scale), width * (number + 0.4) / (len(props) + 0.3), sky + 1)
    return image
