"""The effects, and a walking tune in G."""

from pathlib import Path

from synth import (Part, Wave, bass, bell, chain, delay, drums, echo, envelope, flute, gain, low_pass, mix,
                   noise, note, pluck, pulse, save, song, square, tone, triangle)

MELODY = """
    D5 - G5 A5 B5 - A5 G5 | E5 - G5 - D5 - - . | C5 - E5 G5 A5 - G5 E5 | F#5 - A5 - D5 - - . |
    D5 - G5 A5 B5 - D6 B5 | G5 - B5 - E5 - - G5 | A5 - G5 E5 D5 - F#5 A5 | G5 - - - - - . .
"""
CHORDS = """
    G3 D4 B4 D4 G4 D4 B4 D4 | C4 G4 E4 G4 B3 G4 D4 G4 | A3 E4 C5 E4 A4 E4 C5 E4 | D4 A4 F#4 A4 D4 A4 F#4 A4 |
    G3 D4 B4 D4 G4 D4 B4 D4 | E4 B4 G4 B4 E4 B4 G4 B4 | C4 G4 E4 G4 D4 A4 F#4 A4 | G3 D4 G4 B4 D5 B4 G4 D4
"""
ROOTS = "G2 . D3 . | C3 . B2 . | A2 . E3 . | D3 . A2 . | G2 . D3 . | E3 . B2 . | C3 . D3 . | G2 D3 G2 ."


def chime(names: str, step: float) -> Wave:
    return mix(*(delay(bell(note(name), step), step * n) for n, name in enumerate(names.split())))


def thud(seconds: float, cutoff: float) -> Wave:
    return envelope(low_pass(noise(seconds), (cutoff, cutoff / 6)), decay=seconds / 3)


def save_sounds(folder: Path) -> None:
    effects = {
        "jump": (envelope(tone((260, 620), 0.14, pulse(0.3)), decay=0.08), 0.25),
        "land": (thud(0.09, 900), 0.3),
        "coin": (chain(pluck(note("B5"), 0.03), bell(note("E6"), 0.02)), 0.3),
        "gem": (chime("G5 B5 D6 G6 B6", 0.06), 0.5),
        "lantern": (mix(chime("D5 G5 B5", 0.11), gain(thud(0.4, 2400), 0.5)), 0.5),
        "spring": (envelope(tone((140, 420, 520), 0.32, triangle, vibrato=2, wobble=24), decay=0.16), 0.5),
        "stomp": (mix(envelope(tone((420, 90), 0.14, square), decay=0.06), thud(0.12, 3000)), 0.45),
        "hurt": (envelope(tone((700, 420, 160), 0.3, pulse(0.2), vibrato=1.5, wobble=30), decay=0.2), 0.45),
        "splash": (echo(thud(0.35, 5000), 0.07), 0.5),
        "snort": (2 * envelope(tone((110, 170), 0.09, pulse(0.15)), decay=0.06), 0.45),
        "spit": (mix(envelope(tone((900, 260), 0.08), decay=0.04), thud(0.05, 4000)), 0.4),
        "fanfare": (chime("G4 B4 D5 G5 D5 G5 B5 D6 G6", 0.11), 0.6),
    }
    for name, (wave, peak) in effects.items():
        save(folder / f"{name}.wav", wave, peak)
    tune = song(126, Part(flute, MELODY, 0.7, echo=0.25), Part(pluck, CHORDS, 0.35),
                Part(bass, ROOTS, 0.55, steps_per_beat=1), Part(drums, "k . h h s . h .", 0.4))
    save(folder / "music.wav", tune, 0.45, loop=True)
