"""The effects, and a slow tune in D."""

from pathlib import Path

from platformer.sounds import chime, thud
from synth import Part, bass, envelope, flute, mix, pluck, pulse, save, song, tone, triangle

MELODY = "F#5 - A5 - B5 - A5 F#5 | E5 - - D5 B4 - - . | D5 - E5 F#5 G5 - F#5 D5 | E5 - - - A4 - - ."
CHORDS = """
    D4 A4 F#4 A4 D4 A4 F#4 A4 | B3 F#4 D4 F#4 B3 F#4 D4 F#4 |
    G3 D4 B3 D4 G3 D4 B3 D4 | A3 E4 C#4 E4 A3 E4 G4 E4
"""


def save_sounds(folder: Path) -> None:
    effects = {
        "chop": mix(envelope(tone((330, 150), 0.08, triangle), decay=0.03), thud(0.08, 2500)),
        "crack": mix(envelope(tone((1500, 1100), 0.06), decay=0.02), thud(0.14, 6000)),
        "dig": thud(0.2, 1300),
        "coin": chime("A5 D6", 0.05),
        "bleat": envelope(tone((380, 420, 350), 0.4, pulse(0.2), vibrato=1, wobble=16), decay=0.3),
    }
    for name, wave in effects.items():
        save(folder / f"{name}.wav", wave, 0.4)
    tune = song(76, Part(flute, MELODY, 0.55, echo=0.3), Part(pluck, CHORDS, 0.35),
                Part(bass, "D3 - - . | B2 - - . | G2 - - . | A2 - - .", 0.45, steps_per_beat=1))
    save(folder / "music.wav", tune, 0.35, loop=True)
