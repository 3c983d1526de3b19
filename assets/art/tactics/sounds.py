"""The noise of battle, and a march in D minor."""

from pathlib import Path

import synth
from synth import Part, Wave, chain, delay, drive, echo, envelope, gain, high_pass, low_pass, mix, noise, note
from synth import saw, song, square, tone, triangle


def brass(hertz: float, seconds: float) -> Wave:
    pipes = mix(*(tone(hertz * detune, seconds + 0.05, saw, vibrato=0.06) for detune in (0.998, 1.003)))
    voice = low_pass(pipes, (hertz * 2, hertz * 6, hertz * 4, hertz * 3))
    return gain(envelope(voice, 0.03, 0.25, sustain=0.7, release=0.08), 0.5)


def knock(hertz: float) -> Wave:
    thud = envelope(tone((hertz, hertz * 0.55), 0.09, triangle), decay=0.03)
    return mix(thud, gain(envelope(low_pass(noise(0.05), 3000), decay=0.012), 0.7))


def march() -> Wave:
    call = "D4 - - A4 A4 - G4 F4 | G4 - - E4 C4 - - . | D4 - F4 G4 A4 - D5 C5 | A4 - - - - - . . |"
    rise = "Bb4 - - C5 D5 - C5 Bb4 | A4 - - G4 F4 - E4 D4 | E4 - G4 F4 E4 - C#4 E4 | D4 - - - - - . . |"
    answer = "F5 - E5 D5 A5 - - . | G5 - E5 C5 E5 - G5 - | F5 E5 D5 E5 F5 - A5 - | E5 - - - - - . . |"
    rest = ". " * 32
    descant = rest + "A5 - - - F5 - - - | E5 - - - G5 - C6 - | A5 - - - D6 - - - | C6 - - - A5 - - - |" + rest
    chords = "D3+F3+A3 C3+E3+G3 D3+F3+A3 C3+E3+A3 " * 2 + "D3+F3+Bb3 C3+F3+A3 C#3+E3+A3 D3+F3+A3"
    roots = ("D2", "C2", "D2", "A2") * 2 + ("Bb2", "F2", "A2", "D2")
    return song(
        126,
        Part(brass, call + answer + rise, 0.7, echo=0.2),
        Part(synth.flute, descant, 0.22, echo=0.25),
        Part(synth.pad, chords, 0.3, steps_per_beat=0.25),
        Part(synth.bass, " ".join(f"{root} - . {root} {root} - {root} ." for root in roots), 0.45),
        Part(synth.drums, "k . s s s . k . k . s . s s s s | k . s s s . k . t . t . s . s s", 0.5, 4),
    )


def save(folder: Path) -> None:
    steel = mix(*(envelope(tone(hertz, 0.16), 0.001, 0.035) for hertz in (1870, 2790, 4130)))
    rubble = mix(*(delay(knock(120 + n * 47 % 110), n * 0.055) for n in range(7)))
    thump = envelope(tone((150, 45), 0.3), decay=0.08)
    shot = mix(thump, envelope(low_pass(noise(0.3), (3500, 200)), decay=0.06))
    effects = {
        "select": (chain(synth.pluck(note("A4"), 0.04), synth.pluck(note("D5"), 0.08)), 0.35),
        "order": (chain(brass(note("A3"), 0.05), brass(note("D4"), 0.16)), 0.4),
        "refuse": (envelope(low_pass(tone((150, 110), 0.18, square), 900)), 0.35),
        "build": (chain(knock(260), knock(330)), 0.55),
        "clash": (mix(gain(steel, 0.4), envelope(high_pass(noise(0.08), 1500), decay=0.015)), 0.45),
        "bow": (envelope(low_pass(noise(0.16), (4200, 900), 0.7), 0.02, 0.05), 0.4),
        "fall": (envelope(low_pass(tone((340, 380, 130), 0.17, saw), 1300, 0.5), decay=0.1), 0.35),
        "cannon": (drive(shot), 0.6),
        "blast": (drive(envelope(low_pass(noise(0.6, seed=2), (2200, 90)), decay=0.13)), 0.6),
        "crumble": (mix(rubble, envelope(low_pass(noise(0.6, seed=3), (1200, 150)), decay=0.2)), 0.6),
        "horn": (echo(chain(brass(note("D3"), 0.3), brass(note("A3"), 0.6)), 0.15, repeats=2), 0.5),
        "victory": (song(150, Part(brass, "D4 D4 D4 A4 - F#4 A4 - D5+A4+F#4 - - -", 1, 3), loop=False), 0.6),
        "defeat": (song(130, Part(brass, "A3 G3 F3 E3 D3+A2 - - -"), loop=False), 0.55),
    }
    for name, (wave, peak) in effects.items():
        synth.save(folder / f"{name}.wav", wave, peak)
    synth.save(folder / "march.wav", march(), 0.45, loop=True)
