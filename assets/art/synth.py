"""A small synthesiser for effects and looping music. It writes the same 22,050 Hz mono WAV files every time.

A wave is a list of samples from -1 to 1. Make one with `tone` or `noise`, shape it, combine it and save it:

    jump = envelope(tone((300, 700), 0.18, square), decay=0.1)
    boom = envelope(low_pass(noise(0.6), (3000, 150)), decay=0.15)
    coin = chain(pluck(note("B5"), 0.06), pluck(note("E6"), 0.2))
    save(folder / "jump.wav", jump)

    tune = song(120, Part(lead, "C5 - E5 G5 | A5 - - ."), Part(bass, "C3 . G2 ."), Part(drums, "k h s h"))
    save(folder / "music.wav", tune, loop=True)
"""

import math
import re
import struct
import wave as wave_file
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

RATE = 22050

Wave = list[float]
Shape = Callable[[float], float]  # one period, as the phase goes from 0 to 1
Sweep = float | tuple[float, ...]  # a frequency in hertz, or several to glide through
Instrument = Callable[[float, float], Wave]  # from hertz and the seconds held; it may ring on for longer


def sine(phase: float) -> float:
    return math.sin(math.tau * phase)


def triangle(phase: float) -> float:
    return 4 * abs((phase + 0.75) % 1 - 0.5) - 1


def saw(phase: float) -> float:
    return 2 * ((phase + 0.5) % 1) - 1


def pulse(width: float) -> Shape:
    """The narrower, the more nasal."""
    return lambda phase: 2 * ((phase < width) - width) / (1 + abs(1 - 2 * width))


square = pulse(0.5)


def note(name: str) -> float:
    """The hertz of a name such as A4, F#3 or Bb2."""
    match = re.fullmatch(r"([A-G])([#b]?)(\d)", name)
    if not match:
        raise ValueError(f"{name!r} is not a note")
    semitone = "C D EF G A B".index(match[1]) + {"#": 1, "b": -1, "": 0}[match[2]]
    return 440 * math.pow(2, (semitone - 9) / 12 + int(match[3]) - 4)


def glide(sweep: Sweep, count: int) -> list[float]:
    """A frequency for each sample, moving evenly in pitch."""
    stops = sweep if isinstance(sweep, tuple) else (sweep,)
    if len(stops) == 1:
        return [stops[0]] * count
    places = (divmod(i / count * (len(stops) - 1), 1) for i in range(count))
    return [stops[int(leg)] * math.pow(stops[int(leg) + 1] / stops[int(leg)], part) for leg, part in places]


def tone(pitch: Sweep, seconds: float, shape: Shape = sine, vibrato: float = 0, wobble: float = 6) -> Wave:
    """`vibrato` is in semitones, at `wobble` hertz."""
    samples, phase = [], 0.0
    for i, hertz in enumerate(glide(pitch, round(seconds * RATE))):
        step = hertz / RATE
        if vibrato:
            step *= math.pow(2, vibrato / 12 * sine(wobble * i / RATE))
        # Four looks at each sample take most of the aliasing out of sharp edges.
        samples.append(sum(shape((phase + step * look) % 1) for look in (0, 0.25, 0.5, 0.75)) / 4)
        phase = (phase + step) % 1
    return samples


def noise(seconds: float, pitch: Sweep = RATE, seed: int = 0) -> Wave:
    """A new random level `pitch` times a second: hiss when high, a rumble when low."""
    dice, samples, level, due = Random(seed), [], 0.0, 1.0
    for hertz in glide(pitch, round(seconds * RATE)):
        if due >= 1:
            level, due = dice.uniform(-1, 1), due % 1
        samples.append(level)
        due += hertz / RATE
    return samples


def silence(seconds: float) -> Wave:
    return [0.0] * round(seconds * RATE)


def envelope(
    wave: Wave, attack: float = 0.004, decay: float = math.inf, sustain: float = 0, release: float = 0.02
) -> Wave:
    """Rises for `attack` seconds, sinks towards `sustain` (by 63% each `decay`), and ends with `release`."""
    rise, fall = max(attack * RATE, 1), max(release * RATE, 1)
    return [
        sample * min(i / rise, 1) * min((len(wave) - 1 - i) / fall, 1)
        * (sustain + (1 - sustain) * math.exp(-max(i - rise, 0) / (decay * RATE)))
        for i, sample in enumerate(wave)
    ]


def low_pass(wave: Wave, cutoff: Sweep, resonance: float = 0) -> Wave:
    """A two-pole filter. `resonance`, from 0 to just under 1, makes it ring at the cutoff."""
    samples, band, low = [], 0.0, 0.0
    damping = math.sqrt(2) * (1 - resonance)
    for sample, hertz in zip(wave, glide(cutoff, len(wave))):
        g = math.tan(math.pi * min(hertz / RATE, 0.49))
        middle = (band + g * (sample - low)) / (1 + g * (g + damping))
        samples.append(low + g * middle)
        band, low = 2 * middle - band, low + 2 * g * middle
    return samples


def high_pass(wave: Wave, cutoff: Sweep) -> Wave:
    return [sample - low for sample, low in zip(wave, low_pass(wave, cutoff))]


def gain(wave: Wave, volume: float) -> Wave:
    return [sample * volume for sample in wave]


def drive(wave: Wave, amount: float = 3) -> Wave:
    """Soft distortion, for punch."""
    return [math.tanh(sample * amount) for sample in wave]


def delay(wave: Wave, seconds: float) -> Wave:
    return silence(seconds) + wave


def chain(*waves: Wave) -> Wave:
    """One after another."""
    return [sample for wave in waves for sample in wave]


def mix(*waves: Wave) -> Wave:
    """All at once."""
    total = [0.0] * max(map(len, waves))
    for wave in waves:
        total[:len(wave)] = [a + b for a, b in zip(total, wave)]
    return total


def echo(wave: Wave, seconds: float = 0.12, feedback: float = 0.3, repeats: int = 3) -> Wave:
    return mix(*(delay(gain(wave, feedback**n), seconds * n) for n in range(repeats + 1)))


def lead(hertz: float, seconds: float) -> Wave:
    """A singing pulse, for a melody."""
    voice = low_pass(tone(hertz, seconds + 0.04, pulse(0.3), vibrato=0.1), 3200)
    return envelope(voice, 0.008, 0.15, sustain=0.6, release=0.06)


def flute(hertz: float, seconds: float) -> Wave:
    voice = mix(tone(hertz, seconds + 0.06, triangle, vibrato=0.12), gain(tone(2 * hertz, seconds), 0.1))
    return envelope(voice, 0.03, 0.3, sustain=0.75, release=0.1)


def pluck(hertz: float, seconds: float) -> Wave:
    """Bright and short, for arpeggios."""
    return envelope(low_pass(tone(hertz, seconds + 0.03, saw), (hertz * 7, hertz * 1.5)), 0.002, 0.13)


def bell(hertz: float, seconds: float) -> Wave:
    partials = ((1, 0.7, 0.3), (2, 0.25, 0.15), (4.02, 0.12, 0.05))
    return mix(*(
        gain(envelope(tone(hertz * ratio, seconds + 0.4), 0.002, decay, release=0.2), volume)
        for ratio, volume, decay in partials if hertz * ratio < RATE / 2
    ))


def pad(hertz: float, seconds: float) -> Wave:
    """Soft strings, for chords."""
    strings = mix(*(tone(hertz * detune, seconds + 0.25, saw) for detune in (0.996, 1.004)))
    return gain(envelope(low_pass(strings, 1100), 0.15, release=0.35), 0.4)


def bass(hertz: float, seconds: float) -> Wave:
    growl = gain(low_pass(tone(hertz, seconds, square), (1200, 300)), 0.35)
    return envelope(mix(tone(hertz, seconds, triangle), growl), 0.004, 0.2, sustain=0.55, release=0.03)


DRUMS = {"k": 1.0, "s": 2.0, "h": 3.0, "o": 4.0, "t": 5.0}


def drums(which: float, seconds: float) -> Wave:
    """In a part, k is the kick, s the snare, h the hi-hat, o the open hi-hat and t a tom."""
    if which == DRUMS["k"]:
        return envelope(tone((170, 60, 48, 42), 0.2), 0.001, 0.08)
    if which == DRUMS["s"]:
        skin = envelope(tone((230, 160), 0.1, triangle), 0.001, 0.035)
        return gain(mix(skin, envelope(high_pass(noise(0.18), 900), 0.001, 0.05)), 0.5)
    if which == DRUMS["t"]:
        return gain(envelope(tone((190, 110, 90), 0.28), 0.001, 0.1), 0.8)
    decay = 0.015 if which == DRUMS["h"] else 0.07
    return gain(envelope(high_pass(noise(5 * decay, seed=1), 7000), 0.001, decay), 0.2)


@dataclass(frozen=True)
class Part:
    """One word a step: a note, a chord such as C4+E4+G4, `-` to hold or `.` to rest. `|` is for the eye."""

    instrument: Instrument
    notes: str
    volume: float = 1
    steps_per_beat: float = 2
    echo: float = 0  # the feedback of an echo three quarters of a beat later

    def steps(self) -> list[str]:
        return self.notes.replace("|", " ").split()


def perform(part: Part, beat: float, beats: float) -> Wave:
    """Repeats a part for a number of beats."""
    steps = part.steps()
    steps = [steps[i % len(steps)] for i in range(round(beats * part.steps_per_beat))]
    step = beat / part.steps_per_beat
    played: dict[tuple[str, int], Wave] = {}
    track = silence(beat * beats)
    for i, word in enumerate(steps):
        if word in ("-", "."):
            continue
        held = next((n for n, later in enumerate(steps[i + 1:], 1) if later != "-"), len(steps) - i)
        if (word, held) not in played:
            pitches = (DRUMS.get(name) or note(name) for name in word.split("+"))
            played[word, held] = mix(*(part.instrument(hertz, held * step) for hertz in pitches))
        start, sound = round(i * step * RATE), played[word, held]
        track += [0.0] * (start + len(sound) - len(track))
        track[start:start + len(sound)] = mix(track[start:start + len(sound)], sound)
    return gain(echo(track, 0.75 * beat, part.echo) if part.echo else track, part.volume)


def song(beats_per_minute: float, *parts: Part, loop: bool = True) -> Wave:
    """As long as the longest part; the others repeat. In a loop, what rings on is heard over the start."""
    beat = 60 / beats_per_minute
    beats = max(len(part.steps()) / part.steps_per_beat for part in parts)
    whole = mix(*(perform(part, beat, beats) for part in parts))
    length = round(beat * beats * RATE)
    return mix(*(whole[start:start + length] for start in range(0, len(whole), length))) if loop else whole


def mu_law(sample: int) -> int:
    """The byte for a sample of 16 bits, as in G.711."""
    size = min(abs(sample), 32635) + 132
    exponent = size.bit_length() - 8
    return 255 - ((sample < 0) << 7 | exponent << 4 | size >> exponent + 3 & 15)


def save(path: Path, wave: Wave, peak: float = 0.6, loop: bool = False, compact: bool = False) -> None:
    """Scales to a peak and writes 16 bits a sample, or 8 bits of mu-law if `compact`.

    Unless it loops, its ends are eased against clicks.
    """
    if not loop:
        wave = envelope(wave, attack=0.001, release=0.004)
    scale = 32767 * peak / max(abs(sample) for sample in wave)
    path.parent.mkdir(parents=True, exist_ok=True)
    if compact:
        data = bytes(mu_law(round(sample * scale)) for sample in wave)
        chunks = (b"fmt " + struct.pack("<IHHIIHHH", 18, 7, 1, RATE, RATE, 1, 8, 0)
                  + b"fact" + struct.pack("<II", 4, len(data))
                  + b"data" + struct.pack("<I", len(data)) + data + bytes(len(data) % 2))
        path.write_bytes(b"RIFF" + struct.pack("<I", len(chunks) + 4) + b"WAVE" + chunks)
        return
    with wave_file.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"={len(wave)}h", *(round(sample * scale) for sample in wave)))
