"""The effects, and a graveyard dance in D minor."""

from pathlib import Path

from synth import (Part, Wave, bass, bell, chain, delay, drive, drums, echo, envelope, flute,
                   low_pass, mix, noise, note, pad, pluck, save, song, square, tone, triangle)

MELODY = """
    D5 - F5 A5 - G#5 A5 . | F5 - D5 F5 - E5 D5 . | D5 - F5 Bb5 - A5 G5 F5 | E5 - C#5 E5 A4 - - . |
    D5 - F5 A5 - D6 C6 A5 | Bb5 - G5 Bb5 - A5 G5 . | F5 A5 F5 D5 E5 G5 E5 C#5 | D5 - - - . A4 B4 C#5
"""
CHORDS = """
    D4+F4+A4 - D4+F4+A4 - | D4+F4+Bb4 - C#4+E4+A4 - | D4+F4+A4 - D4+G4+Bb4 - | D4+F4+A4 C#4+E4+A4 D4+F4+A4 -
"""
ROOTS = """
    D2 D3 A2 D3 D2 D3 A2 C3 | D2 D3 A2 D3 D2 D3 C3 A2 |
    Bb1 Bb2 F2 Bb2 Bb1 Bb2 F2 Bb2 | A1 A2 E2 A2 A1 A2 B2 C#3 |
    D2 D3 A2 D3 D2 D3 A2 F2 | G2 G3 D3 G3 G2 G3 D3 Bb2 |
    A2 A3 F3 D3 A1 A2 E2 A2 | D2 D3 A2 F2 D2 A2 B2 C#3
"""


def chimes(names: str, step: float) -> Wave:
    return mix(*(delay(bell(note(name), 0.15), number * step) for number, name in enumerate(names.split())))


def music() -> Wave:
    """Bells take the tune first, and a flute joins them for its repeat."""
    return song(152, Part(bell, MELODY, 0.55, echo=0.25), Part(flute, ". " * 64 + MELODY, 0.4),
                Part(pad, CHORDS, 0.22, steps_per_beat=0.5), Part(bass, ROOTS, 0.5),
                Part(drums, "k h s h k k s h | k h s h k h s o", 0.55))


def make(folder: Path) -> None:
    effects = {
        "bolt": envelope(mix(tone((760, 240), 0.14, triangle), low_pass(noise(0.14), 2000)), decay=0.05),
        "pop": envelope(mix(tone((420, 130), 0.08, square), noise(0.05, 5000)), decay=0.025),
        "smash": drive(envelope(mix(tone((160, 50), 0.25), low_pass(noise(0.25), (2500, 200))), decay=0.07)),
        "gem": chain(pluck(note("A5"), 0.02), pluck(note("E6"), 0.08)),
        "heal": chimes("D5 A5 D6", 0.06),
        "hurt": drive(envelope(mix(tone((330, 90), 0.24, square), noise(0.12, 3000)), decay=0.09)),
        "hex": envelope(tone((260, 520, 390), 0.28, triangle, vibrato=2, wobble=24), 0.04, 0.15),
        "nova": envelope(mix(tone((130, 40), 0.5), low_pass(noise(0.5), (6000, 300), 0.6)), 0.01, 0.15),
        "level": chimes("D5 F#5 A5 D6 F#6", 0.06),
        "wave": echo(chimes("D3 G#3 D4", 0.01), 0.2, 0.4, 3),
        "lose": chimes("A4 G#4 F4 E4 D4", 0.2),
        "win": mix(chimes("D5 F#5 A5 D6 A5 D6 F#6 A6", 0.13), pad(note("D4"), 1.4), pad(note("F#4"), 1.4)),
    }
    for name, wave in effects.items():
        save(folder / f"{name}.wav", wave)
    save(folder / "music.wav", music(), loop=True)
