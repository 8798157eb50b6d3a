"""A species' picture as SVG: the game's bodies, standing still, in their true colours."""

import math
from typing import NamedTuple

from wildkin.scenario.fauna import SpeciesLooks

Point = tuple[float, float]
INK, DARK_FUR, CREAM, PINK = "#33261f", "#3d2a24", "#fff6e2", "#f59a9a"
_CONTRAST = 3.2  # most creatures are middling, so the middle of a range gets most of the change


def _wool(rx: float, ry: float, lobes: int) -> str:
    turns = (math.tau * lobe / lobes for lobe in range(lobes + 1))
    first, *rest = (f"{rx * math.cos(turn):.1f} {ry * math.sin(turn):.1f}" for turn in turns)
    bulge = 2.1 * (rx + ry) / lobes
    return f"M{first}{''.join(f'A{bulge:.1f} {bulge:.1f} 0 0 1 {point}' for point in rest)}Z"


class Beast(NamedTuple):
    """The trunk is drawn about its middle, and the other parts about their joints."""

    trunk: str
    behind: str  # its tail, and any bristles
    legs: Point  # the shortest and the longest
    thigh: float
    shoulder: Point
    hip: Point
    withers: Point
    neck: Point  # from the withers to the head
    head: str
    eye: Point
    nose: Point
    ear: str
    ear_pose: str
    trimmings: str  # antlers or teeth


_BEASTS = {
    "grazer": Beast(
        trunk=_wool(41, 24, 13),
        behind=f'<path transform="translate(-43 -12)" d="{_wool(8, 7, 6)}"/>',
        legs=(28, 58),
        thigh=7,
        shoulder=(18, 12),
        hip=(-23, 12),
        withers=(26, -4),
        neck=(13, -33),
        head="M-16-7C-17-22-4-29 8-26C17-24 21-17 29-12C38-7 37 5 28 8C19 12 6 13-4 10"
        "C-11 8-15 1-16-7Z",
        eye=(9, -9),
        nose=(33, -6),
        ear="M-3 3C-12-7-8-20 0-26C8-20 12-7 3 3Z",
        ear_pose="translate(-9 -16) rotate(-63)",
        trimmings="".join(
            f'<path d="M10-26Q14-32 14-42M13-32l7-4M2-27Q1-35-5-44M0-34l4-8" fill="none" '
            f'stroke="{colour}" stroke-width="{width}"/>'
            for colour, width in ((INK, 5.6), ("#f0dfba", 3))
        ),
    ),
    "scavenger": Beast(
        trunk="M-41 8C-42-6-30-15-16-24C-4-33 12-41 25-32C38-22 40 2 33 13C26 24 6 22-8 21"
        "C-24 23-40 23-41 8Z",
        behind='<path d="M-35-1C-48-5-62 2-68 17l6-2l-1 10l6-5l3 6C-47 20-46 10-35 7Z"/>'
        '<path d="M-32-8l-6-11l10 1l-4-12l11 3l-2-13l11 6l1-13l9 8l5-11l6 10l8-6l1 10l8-1'
        'L30-10Z"/>',
        legs=(21, 48),
        thigh=9,
        shoulder=(17, 10),
        hip=(-27, 10),
        withers=(22, -9),
        neck=(22, 1),
        head="M-15-4C-15-17-3-22 7-19C17-16 24-7 44-1C50 1 49 8 43 9C28 11 16 14 2 13"
        "C-8 12-15 6-15-4Z",
        eye=(7, -5),
        nose=(47, 2),
        ear="M-5 3C-15-6-10-20 0-20C10-20 15-6 5 3Z",
        ear_pose="translate(-6 -14) rotate(-29)",
        trimmings="",
    ),
    "hunter": Beast(
        trunk="M-50-3C-50-16-38-20-24-17C-10-14 2-13 16-19C32-25 48-15 48 0C48 14 36 20 21 19"
        "C6 18-8 10-22 12C-37 17-50 11-50-3Z",
        behind='<path d="M-42-12C-56-11-64-1-74-4C-82-7-77-21-88-36C-96-23-96-1-78 4'
        'C-64 7-54-2-42-2Z"/>',
        legs=(23, 48),
        thigh=10,
        shoulder=(26, 6),
        hip=(-35, 6),
        withers=(33, -3),
        neck=(21, -8),
        head="M-14-11C-9-22 8-23 18-15C22-11 27-9 32-7C38-4 37 5 31 7C29 13 16 15 4 14"
        "L-7 17l1-5l-12 1l5-6l-9-3l7-5Z",
        eye=(11, -6.5),
        nose=(34, -4),
        ear="M-8 3Q-8-11-1-22Q8-11 8 3Z",
        ear_pose="translate(-6 -15) rotate(-29)",
        trimmings='<path d="M23.5 6q1 8-3.5 15q-2.5-7-2-15Z" fill="#fff" stroke-width="1.2"/>'
        '<path d="M3-13l15 4" stroke-width="2.6"/>',
    ),
}
_SKULL = "M0-66C24-66 39-52 43-33C49-9 28 4 1 4C-28 4-49-9-43-33C-39-52-24-66 0-66Z"
_PEAR = "M0-25C15-25 22-13 26 3C31 21 18 31 0 31C-18 31-31 21-26 3C-22-13-15-25 0-25Z"
_STRIPES = (-6, -20, 8, -34, 22, -46, 34)  # where each crosses the back, the first to show first
_SPOTS = (
    (-14, -9),
    (1, -12),
    (-27, -4),
    (-3, 1),
    (13, -5),
    (-16, 5),
    (-37, -6),
    (24, -12),
    (11, 8),
)


def portrait(looks: SpeciesLooks, guild: str) -> str:
    """Only numbers and validated colours go into it, never a user's text."""
    body = _upright(looks) if looks.stance == "upright" else _beast(looks, _BEASTS[guild])
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-110 -174 220 188">'
        '<ellipse rx="66" ry="7" opacity=".16"/>'
        f'<g fill="{looks.coat}" stroke="{INK}" stroke-width="2" stroke-linejoin="round" '
        f'stroke-linecap="round">{body}</g></svg>'
    )


def _beast(looks: SpeciesLooks, it: Beast) -> str:
    length, plump = _between(*it.legs, looks.legs), _between(0.76, 1.3, looks.girth)
    (x, y), reach = it.withers, _between(0.85, 1.15, looks.legs)
    head = x + it.neck[0] * reach, y + it.neck[1] * reach
    leg, drop = _leg(length, it.thigh), it.hip[1] * plump
    far = "".join(_at((joint[0] + 10, drop - 2), _shaded(leg)) for joint in (it.hip, it.shoulder))
    near = "".join(_at((joint[0], drop), f'<path d="{leg}"/>') for joint in (it.hip, it.shoulder))
    neck = f'd="M{x} {y}L{head[0]:.1f} {head[1]:.1f}"'
    trunk = f'<g transform="scale(1 {plump:.2f})">{it.behind}{_coated(it.trunk, looks)}</g>'
    nose = f'<ellipse cx="{it.nose[0]}" cy="{it.nose[1]}" rx="3.4" ry="2.6" fill="{INK}"/>'
    mouth = f'<path d="M{it.nose[0] - 4} {it.nose[1] / 4 + 4}q-7 3-14 0" fill="none"/>'
    face = (
        f'<path d="{it.head}"/><g transform="{it.ear_pose}">{_ear(it.ear, looks)}</g>'
        f"{_eye(it.eye, 6.4, looks)}{nose}{mouth}{it.trimmings}"
    )
    return _at(
        (0, -length - drop),
        f'{far}{near}<path {neck} stroke-width="25"/>{trunk}'
        f'<path {neck} stroke="{looks.coat}" stroke-width="21"/>{_at(head, face, 1.1)}',
    )


def _upright(looks: SpeciesLooks) -> str:
    length, wide = _between(14, 36, looks.legs), _between(0.78, 1.48, looks.girth)
    leg, ear = _leg(length, 8), _ear("M-7 7C-20-12-9-32 0-32C9-32 20-12 7 7Z", looks)
    arm = '<path d="M-5.5-3C-7 6-7.5 13-6.5 18C-5 26 6 26 7 18C7.5 12 6 5 5.5-3Z"/>'
    pairs = [
        (f'<g transform="translate({side * 26} -52) rotate({side * 40})">{ear}</g>',
         f'<g transform="translate({side * 19 * wide:.1f} -32) rotate({side * -30})">{arm}</g>',
         _at((side * 12 * wide, 0), f'<path d="{leg}"/>'))
        for side in (-1, 1)
    ]  # fmt: skip
    ears, arms, legs = map("".join, zip(*pairs, strict=True))
    face = (
        f'{ears}<path d="M0-64C-3-74-1-80 7-84" fill="none"/>'
        f'<circle cx="9" cy="-86" r="6" fill="{looks.eyes}"/><path d="{_SKULL}"/>'
        f"{_eye((-10, -29), 11, looks)}{_eye((24, -29), 10, looks)}"
        '<path d="M1.5-13.5q3.5 5.5 7 .6q3.5 4.9 7-.6" fill="none"/>'
    )
    trunk = f'<g transform="translate(0 -25) scale({wide:.2f} 1)">{_coated(_PEAR, looks)}</g>'
    return _at((0, -0.9 * length), f"{legs}{arms}{trunk}{_at((1, -42), face)}", 0.9)


def _coated(outline: str, looks: SpeciesLooks) -> str:
    """A trunk with its pale belly, stripes and spots."""
    marks = f'<ellipse cy="30" rx="44" ry="19" fill="{CREAM}" opacity=".3"/>'
    for x, size in zip(_STRIPES, _grown(looks.stripes, len(_STRIPES)), strict=True):
        wedge = f"M{x - 6 * size:.1f}-44Q{x - 5} -8 {x + 2} {24 * size - 8:.1f}Q{x + 2}-14"
        opacity = (size > 0) * (0.3 + 0.45 * looks.stripes)
        marks += f'<path d="{wedge} {x + 8 * size:.1f}-44Z" fill="{DARK_FUR}" opacity="{opacity}"/>'
    for (x, y), size in zip(_SPOTS, _grown(looks.spots, len(_SPOTS)), strict=True):
        marks += (
            f'<circle cx="{x}" cy="{y}" r="{4.6 * size**0.6:.1f}" fill="{CREAM}" opacity=".7"/>'
        )
    return (
        f'<clipPath id="coat"><path d="{outline}"/></clipPath><path d="{outline}"/>'
        f'<g clip-path="url(#coat)" stroke="none">{marks}</g><path d="{outline}" fill="none"/>'
    )


def _grown(amount: float, marks: int) -> list[float]:
    """How far along each mark is. The first come early, and all are there by 1."""
    return [min(1, max(0, 1.7 * (amount**0.75 - 0.62 * mark / marks))) for mark in range(marks)]


def _leg(length: float, thigh: float) -> str:
    knee = 0.55 * length
    return (
        f"M{-thigh}-8Q{-thigh} {knee / 2:.1f}-4.5 {knee:.1f}V{length:.1f}H8q1-5-4-6"
        f"V{knee:.1f}Q{thigh} {knee / 2:.1f} {thigh}-8Z"
    )


def _ear(outline: str, looks: SpeciesLooks) -> str:
    size = f"{_between(0.75, 1.2, looks.ears):.2f} {_between(0.55, 1.45, looks.ears):.2f}"
    hollow = f'<path d="M0-1q-7-8 0-17q7 9 0 17" fill="{PINK}" stroke="none" opacity=".7"/>'
    return f'<g transform="scale({size})"><path d="{outline}"/>{hollow}</g>'


def _eye(middle: Point, radius: float, looks: SpeciesLooks) -> str:
    return _at(
        middle,
        '<g stroke="none"><circle r="10" fill="#fffdf6" stroke="#33261f" stroke-width="1.6"/>'
        f'<circle cx="1" r="8" fill="{looks.eyes}"/><circle cx="1.4" r="5" fill="{INK}"/>'
        '<circle cx="-1.5" cy="-3.5" r="2.8" fill="#fff"/></g>',
        radius / 10,
    )


def _shaded(outline: str) -> str:
    return f'<path d="{outline}"/><path d="{outline}" fill="#000" opacity=".18"/>'


def _at(place: Point, drawing: str, scale: float = 1) -> str:
    return f'<g transform="translate({place[0]:.1f} {place[1]:.1f}) scale({scale})">{drawing}</g>'


def _between(least: float, most: float, gene: float) -> float:
    share = 0.5 + math.tanh(_CONTRAST * (gene - 0.5)) / (2 * math.tanh(_CONTRAST / 2))
    return least + (most - least) * share
