"""The effects, and a tune each for the island, the barrow and the warden."""

from pathlib import Path

from platformer.sounds import chime, thud
from synth import (Part, Wave, bass, bell, chain, delay, drive, drums, echo, envelope, flute, gain, high_pass,
                   lead, low_pass, mix, noise, pad, pluck, pulse, save, saw, song, square, tone, triangle)

# A jig in D Dorian, with six steps to a bar.
ISLAND = """
    D5 - E5 F5 - G5 | A5 - - A5 G5 F5 | G5 - E5 C5 - E5 | G5 - - - - . |
    F5 - G5 A5 - C6 | B5 - G5 D5 - G5 | A5 - F5 E5 - C5 | D5 - - - - . |
    A5 - C6 D6 - - | C6 - A5 F5 - A5 | G5 - A5 C6 - G5 | E5 - - - D5 E5 |
    F5 - D5 Bb5 - A5 | G5 - E5 C6 - G5 | A5 G5 F5 E5 - C#5 | D5 - - - - .
"""
ISLAND_CHORDS = "Dm Dm C C F G Am Dm Dm F C Am Bb C A Dm"
# The island's first phrase, slowed and darkened.
BARROW = "D5 - Eb5 F5 | A5 - - . | G5 - Eb5 C5 | D5 - - . | Bb5 - A5 F5 | G5 - Eb5 C#5"
WARDEN = """
    D5 - . D5 F5 - A5 - | Ab5 - G5 F5 D5 - - . | Eb5 - . Eb5 G5 - Bb5 - | A5 - G5 F5 E5 - C#5 - |
    D6 - . A5 F5 - A5 - | Bb5 - A5 G5 F5 - D5 - | Eb5 G5 Bb5 G5 Eb6 - D6 - | C#6 - A5 - E5 F5 E5 C#5
"""
CHORDS = {"Dm": "D3 A3 D4 F4", "C": "C3 G3 C4 E4", "F": "F3 A3 C4 F4", "G": "G3 B3 D4 G4",
          "Am": "A2 A3 C4 E4",
          "Bb": "Bb2 F3 Bb3 D4", "A": "A2 A3 C#4 E4", "Eb": "Eb3 Bb3 Eb4 G4", "Cm": "C3 G3 C4 Eb4"}


def bars(chords: str, pattern: str) -> str:
    """A bar for each chord. The pattern's fields are the chord's notes, from the lowest."""
    return " ".join(pattern.format(*CHORDS[name].split()) for name in chords.split())


def tunes() -> dict[str, Wave]:
    dread, fight = "Dm Dm Cm Dm Bb Eb", "Dm Dm Eb A Dm Bb Eb A"
    return {
        "island": song(
            68, Part(flute, ISLAND, 0.62, 3, echo=0.2),
            Part(pluck, bars(ISLAND_CHORDS, "{0} {1} {2} {3} {2} {1}"), 0.4, 3),
            Part(pad, bars(ISLAND_CHORDS, "{1}+{3}"), 0.22, 0.5),
            Part(bass, bars(ISLAND_CHORDS, "{0} ."), 0.4, 1),
            Part(drums, "k . h t . h k . h t h h", 0.22, 3)),
        "barrow": song(
            66, Part(bell, BARROW, 0.5, 1, echo=0.4), Part(pad, bars(dread, "{0}+{1}+{3}"), 0.45, 0.25),
            Part(pluck, bars(dread, ". {2} . {1} . {3} . ."), 0.16, echo=0.4),
            Part(drums, "k k . . . . . .", 0.35)),
        "warden": song(
            148, Part(lead, WARDEN, 0.5, echo=0.2),
            Part(bass, bars(fight, "{0} {0} {2} {0} {0} {1} {0} {2}"), 0.6),
            Part(pluck, bars(fight, "{3} {2} {1} {2} " * 4), 0.22, 4),
            Part(drums, "k h s h k k s h k h s h k t s t", 0.65)),
    }


def whoosh(seconds: float, *cutoffs: float) -> Wave:
    return envelope(low_pass(noise(seconds), cutoffs, 0.6), seconds / 3, seconds / 3)


def knock(high: float, low: float, seconds: float) -> Wave:
    return mix(envelope(tone((high, low), seconds, triangle), decay=seconds / 3), thud(seconds, high * 8))


def rattle(count: int, step: float, pitch: float) -> Wave:
    knocks = (knock(pitch * (1 + n * 7 % 5 / 8), pitch * 0.7, step * 1.5) for n in range(count))
    return mix(*(delay(gain(wave, 1 - n / (count + 2)), n * step) for n, wave in enumerate(knocks)))


def effects() -> dict[str, tuple[Wave, float]]:
    """Each with its peak."""
    growl = low_pass(tone((55, 92, 80, 42), 1.2, saw, vibrato=1.5, wobble=27), (500, 1300, 300), 0.6)
    fanfare = song(132, Part(lead, "D5 . D5 F#5 - A5 D6 - - B5 - C#6 D6 - - - - -", 0.6, 3),
                   Part(pad, "D4+F#4+A4 - G4+B4 A4+C#5 D4+F#4+A4 -", 0.6, 1),
                   Part(bass, "D3 - G2 A2 D3 -", 0.5, 1), loop=False)
    return {
        "swing": (whoosh(0.16, 700, 4200, 1200), 0.35),
        "hit": (drive(knock(420, 110, 0.12)), 0.45),
        "hurt": (envelope(tone((620, 480, 190), 0.24, pulse(0.25), vibrato=1.2, wobble=34), decay=0.15),
                 0.45),
        "fall": (song(200, Part(flute, "A5 F5 D5 C#5 D4 - -"), loop=False), 0.45),
        "defeat": (mix(envelope(tone((520, 70), 0.26, square), decay=0.08), whoosh(0.3, 3500, 400)), 0.4),
        "cut": (envelope(high_pass(noise(0.18, (9000, 2500)), 1200), decay=0.05), 0.3),
        "shatter": (mix(rattle(5, 0.04, 1300), thud(0.15, 6000)), 0.4),
        "coin": (chime("A5 E6", 0.05), 0.3),
        "heart": (chime("F5 A5 D6", 0.06), 0.35),
        "chest": (chain(envelope(tone((90, 150, 130), 0.22, pulse(0.08)), 0.04), knock(220, 120, 0.1)), 0.35),
        "treasure": (chime("D5 F#5 A5 D6 A5 D6 F#6", 0.09), 0.5),
        "unlock": (chain(knock(1100, 900, 0.06), knock(700, 500, 0.08), knock(160, 70, 0.25)), 0.45),
        "gate": (chain(rattle(6, 0.04, 420), knock(130, 55, 0.25)), 0.45),
        "plate": (chain(knock(300, 220, 0.05), knock(190, 110, 0.12)), 0.4),
        "push": (envelope(low_pass(noise(0.3, 420), 700, 0.4), 0.04, release=0.1), 0.3),
        "stairs": (rattle(4, 0.12, 150), 0.35),
        "talk": (envelope(tone((520, 560), 0.04, triangle), decay=0.03), 0.2),
        "potion": (chain(*(envelope(tone((hertz, hertz * 1.8), 0.08), decay=0.04)
                           for hertz in (260, 320, 400)),
                         chime("A5 D6", 0.06)), 0.4),
        "slam": (drive(mix(knock(110, 32, 0.55), thud(0.6, 1600))), 0.7),
        "cast": (echo(envelope(tone((180, 900, 500), 0.3, saw, vibrato=2, wobble=21), 0.1, 0.15), 0.08),
                 0.35),
        "roar": (envelope(drive(mix(growl, thud(1.2, 900))), 0.12, release=0.5), 0.6),
        "crumble": (mix(rattle(12, 0.09, 100), thud(1.4, 700)), 0.65),
        "kindle": (mix(whoosh(0.7, 300, 2400, 600), delay(gain(chime("D5 A5 D6", 0.12), 0.5), 0.2)), 0.5),
        "secret": (chime("E5 G5 Bb5 A5 C#6 E6", 0.1), 0.45),
        "fanfare": (fanfare, 0.55),
    }


def save_sounds(folder: Path) -> None:
    for name, (wave, peak) in effects().items():
        save(folder / f"{name}.wav", wave, peak, compact=True)
    for name, wave in tunes().items():
        save(folder / f"{name}.wav", wave, 0.45, loop=True, compact=True)
