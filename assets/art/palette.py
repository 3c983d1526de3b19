"""The one palette. A ramp runs from shadow to highlight, and warms as it brightens."""

Color = tuple[int, int, int]
Ramp = tuple[Color, ...]


def ramp(codes: str) -> Ramp:
    return tuple((int(code[0:2], 16), int(code[2:4], 16), int(code[4:6], 16)) for code in codes.split())


RED = ramp("3d1029 761a3a b5263f e8474a ff8870 ffd9bd")
BLUE = ramp("151b4a 1f3a8a 2465c9 38a0ee 82dcf7 e6fdff")
GOLD = ramp("59301f a35a25 e0922f f7c548 ffe88f fffbe0")
LEAF = ramp("12302e 1b4d3a 2a6e3f 46913f 78b84a bfdc6b")
PINE = ramp("0e2129 143639 1c4f48 2a6b55 468c62 7db375")
WOOD = ramp("2b1a24 4a2a2b 6e4033 96603f bf8a55 e3bb80")
STONE = ramp("232638 3d4259 5d657d 858fa3 b4bdc7 eef1ee")
SKIN = ramp("4a2a2b a35f4d d9916b f5bd8f ffdcb5 fff3dd")
NIGHT = ramp("0b0d1e 10132a 161a37 1e2145 292853 373061")
SKY = ramp("33498f 425da3 5974b5 788bc2 9c9fc9 c2aec7 e3b9bb f7c9ad ffdfb0 fff1c9")
HAZE = ramp("2b5062 3a6278 4f7091 6679a6 7d86b3 9794bd b3a3c2 dcc3d0 fde6dc")
VIOLET = ramp("261543 452672 6f3fa3 a265cf d69cee fbe3ff")
MOSS = ramp("131c2c 1a2838 1d3440 214047 274e4f 326159")
FUR = ramp("4a2a2b 9c3d26 d4602a f28a33 ffb454 ffdcb5")
SOIL = ramp("1f1522 33202b 55332f 7d4c37 a66f45 cf9a5e")
CAVE = ramp("14132b 211f40 35305c 504a7d 7572a3 a5abcf")
WATER = ramp("173a63 1f5c8a 2b87ad 4fb8cc 9be3e3")
MEADOW = ramp("1b4d3a 26603d 347541 448845 579a49 6fab4e 8fbf58 bfdc6b")
HEATH = ramp("33302f 4a4234 5f5638 756a3d 8a7c43 a08e4b b9a35a dcc47a")
RIVER = ramp("1c3f78 22548f 286ba5 3287b8 4aa6c6 7ccbd3 d5f4ee")

INK = STONE[0]
WHITE = GOLD[-1]
SHADOW = (13, 12, 40)  # the one colour that is saved translucent
