"""The witch and what comes for her. All face right."""

from canvas import Canvas
from sheet import Tag

from .pixels import OUTLINE, figure, mirrored

HAT = """
    ...eee.........
    ..eEEee........
    .R..eEeR.......
    .y..eEeeR......
    ....eEeeR......
    ...eEeeeRR.....
    ...GyyWYyGg....
    .eEEeeeeeeeRRR.
    RRRRRRRRRRRRrrr
"""
FACE = """
    .noosssssso
    .oOOSTkTTkO
    oOOOSTkTTko
    oOo.sETTTE.
    no.........
"""
CLOAK = """
    ..rRRyRr.
    .RReeeeRT
    .ReeEeRr.
    RReeeeRR.
    gGyyyGGg.
"""
LANTERN = ".U. gGg YWY yYy gGg"
BOOTS = ("..u..u. ..UU.UU", ".u....u UU....UU", "...uu.. ...UUU.")

BAT_BODY = "p...p pVVVp VyVyV VVVVV .OvO."
BAT_WINGS = tuple(map(mirrored, (
    "PP...... pPP..... VppP.... .VVpp... ..vVVp.. ....vV..",
    "........ ........ ..PPP... .PpppP.. PpVVVp.. p.v.vV..",
    "........ ........ ........ ....PP.. ..PPpp.. .PpVVV.. .pVv.... .pv.....",
)))

SKULL = """
    .oOOOOo.
    oOOOOOOo
    oOkkOkkO
    nOkeOkeO
    .noOkOo.
    ..OnOnO.
"""
RIBS = ("..nooon.o .o.kOk.o. o.nooon..", "..nooon.. .o.kOk.oo .onooon..")
SHINS = (".o..o. o....o oo...oo", "..oo.. ..oo.. ..ooo.")

SLIMES = ("""
    ....fff....
    ..ffFFffL..
    .fFWFfffLL.
    .fFfkffkLL.
    LfffkffkLLl
    LLfffiiLLll
    lLLLLLLLlli
    .illllllii.
""", """
    ....fff....
    ...fFFfL...
    ..fFWffLL..
    ..fFkffkL..
    .LffkffkLl.
    .LfffiiLLl.
    .LLffiiLll.
    ..lLLLLll..
    ...illli...
""", """
    ...fffff...
    .ffFWFffLL.
    LfFfkffkLLl
    LffffiiLLll
    lLLLLLLLlli
    illllllliii
""")

GHOST = """
    ...cCCc...
    .cCCCCCCc.
    .CCCCCCCC.
    cCCAACAACc
    cCCAACAACc
    cCCCCCCCcc
    BcCCCAACcC
    BccCCAAccB
    .BcccccccB
"""
GHOST_TAILS = ("bBBcBBcBb. bB.bB.bB.. b.........", ".bBBcBBcB. .b.Bb.Bb.. ..........",
               "bBcBBcBBb. .Bb.Bb.b.. .b..b.....")

PUMPKIN = """
    ........Lf........
    ....ggg.lL.ggg....
    ..gGGyGgllgGGGgg..
    .gGyyGgGyGGgGGGgh.
    gGyyGgGyGGGGgGGggh
    gGyGkGGGGGGGGkGggh
    gGGkWkkGGGGkkWkggh
    gGGkYWYkGGkYWYkggh
    gGGGkkkGGGGkkkgggh
    gGkGGgGGkkGGgggkgh
    hgkYkkYkkkkYkkYkhh
    .hgkYYWYYYYWYYkgh.
    ..hgkkYkkkkYkkhh..
    ....hhhhhhhhhh....
"""
VINES = ("""
    ..lLLlilLLLlilL...
    .Ll..ilLLlli..lL..
    fL...ilLllii...Lf.
    f.f..li...il..f.f.
    ....Ll.....lL.....
    ...LLl.....lLL....
""", """
    ..lLLlilLLLlilL...
    ..Ll.ilLLlli.lL...
    ..fL.ilLllii.Lf...
    .f.f..li.il..f.f..
    ......Ll.lL.......
    .....LLl.lLL......
""")

HEXER = """
    .O......O..
    .oO.pp.Oo..
    ..opPPpo...
    ..pPpppV...
    .pPkkkkkV..
    .pPkFkFkV..
    .VpkkkkkV..
    ..VpkkkV...
    .VppyypVVf.
    .VpPppVVv..
    VVpPppVVv..
    VppPppVVvv.
"""
HEMS = ("vVVpVVVvvv. v.vV.vV.v..", "vVVVpVVvvv. .vV.vV.v.v.")
STAFFS = (".P. PIP .P. .U. .u. .u. .u. .u. .u. .u. .w.", ".I. IWI .I. .U. .u. .u. .u. .u. .u. .u. .w.")


def witch(boots: int, bob: int, swing: int) -> Canvas:
    return figure(21, 22, (BOOTS[boots], 6, 19), (CLOAK, 6, 14 - bob + 1), (FACE, 4, 11 - bob),
                  (HAT, 3, 2 - bob), (LANTERN, 15 + swing, 15 - bob))


def bat(wings: int, lift: int) -> Canvas:
    canvas = figure(17, 14, (BAT_WINGS[wings], 1, 2 - lift), (BAT_BODY, 6, 4 - lift))
    canvas.box(6, 13, 5, 1, OUTLINE)  # its shadow
    return canvas


def slime(shape: int, lift: int) -> Canvas:
    return figure(13, 13, (SLIMES[shape], 1, 12 - len(SLIMES[shape].split()) - lift))


def clips() -> dict[str, Tag]:
    gait = ((0, 1, 0), (1, 0, 0), (0, 1, 1), (1, 0, 1))  # the stride, the bob, and a sway at half the pace
    return {
        "witch": Tag([witch(0, 0, 0), witch(0, 1, 0)], 380),
        "witch walking": Tag([witch(1, 0, 1), witch(2, 1, 0), witch(1, 0, 0), witch(0, 1, 1)]),
        "bat": Tag([bat(0, 0), bat(1, 0), bat(2, 1), bat(1, 1)], 80),
        "slime": Tag([slime(0, 0), slime(2, 0), slime(1, 1), slime(1, 2)], 130),
        "skeleton": Tag([figure(12, 15, (SHINS[step], 3, 11), (RIBS[step], 1, 7 + bob),
                                (SKULL, 1 + sway, 1 + bob))
                         for step, bob, sway in gait], 140),
        "ghost": Tag([figure(12, 16, (GHOST, 1, 1 + sink), (GHOST_TAILS[tail], 1, 10 + sink))
                      for tail, sink in ((0, 0), (1, 1), (2, 2), (1, 1))], 150),
        "pumpkin": Tag([figure(21, 22, (VINES[step], 2, 15), (PUMPKIN, 1 + sway, 1 + bob))
                        for step, bob, sway in gait], 190),
        "hexer": Tag([figure(15, 17, (HEXER, 1, 1 + bob), (HEMS[step], 1, 13 + bob), (STAFFS[sway], 10, 3))
                      for step, bob, sway in gait], 170),
    }
