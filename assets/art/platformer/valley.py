"""The level. Each part shows one new thing in safety, and then asks for it.

A jump clears three tiles upwards or five across.
"""

from .course import Course


def meadow(c: Course) -> None:
    c.run(13).put("hero", 8).put("butterfly", 4, 2).put("butterfly", 12, 3)
    c.run(2, 0.5).run(10).coins(0, 3).planks(3, 4, 3).coins(3, 4, 3)
    c.water(3).arc(-0.5).run(9).put("sign", 2, text="Hold jump to go higher").put("butterfly", 6, 2)
    c.step(2).run(5).coins(1, 3).step(3).run(6).coins(2, 3).run(6, -0.5).coins(0, 6).run(2, -1)
    c.run(19).put("sign", 1, text="Boars charge at what they see. Land on them!").put("boar", 13, range=4)
    c.planks(6, 4, 3).coins(6, 4, 3).planks(11, 4, 6).coins(11, 4, 6)
    c.run(3, 1).run(9).row("thorns", 4, 2).arc(3).run(4, -0.5).run(4).water(4).arc(0)
    c.run(16).put("boar", 9, range=4).coins(3, 3).put("butterfly", 12, 2)
    c.run(7).put("sign", 1, text="Toadstools are springy").put("toadstool", 5)
    c.put("coin", 5, 4).put("coin", 5, 5.5).put("coin", 5, 7)
    c.step(6).run(12).coins(2, 3).planks(5, 3, 3).planks(10, 3, 6).put("gem", 11, 7.2)
    c.run(4, -1).coins(0, 4).run(6, -0.5).coins(1, 5)


def river(c: Course) -> None:
    c.run(10).put("lantern", 3).put("sign", 7, text="Foxes do not swim")
    c.water(12).waterfall(4, 3).put("raft", 5.5, -0.7, across=3.5, seconds=4.5).coins(4, 4, 1)
    c.run(6).coins(2, 2).water(14).planks(2, 3, 1).planks(8, 4, 2).coins(2, 3, 1).coins(8, 4, 2)
    c.run(18).put("sign", 1, text="Spitters cannot see through stone").block(7, 2, 2, 2).put("spitter", 14)
    c.coins(7, 2, 2).run(2, 0.5).run(4).step(-1).run(3)
    c.water(21).waterfall(9, 4).put("raft", 4.5, -0.7, across=2.5, seconds=4)
    c.put("raft", 15, -0.7, across=3, seconds=4, phase=0.5)
    c.arc(8.5).run(8).put("wasp", 4, 2.2).run(4, 0.5).coins(0, 4)
    c.run(17).put("boar", 10, range=4).planks(3, 3, 3).planks(8, 3, 5).put("wasp", 12, 7).planks(14, 3, 6)
    c.put("gem", 15, 7.2).coins(8, 3, 5).run(2, -1).run(4).water(4).arc(0).run(4).water(4).arc(0).run(5)


def cave(c: Course) -> None:
    c.run(8).put("lantern", 3).run(2, -0.5).mouth(1)
    c.material, c.headroom = "rock", 7
    c.run(5).run(8, -0.5).coins(1, 7).run(15).row("thorns", 3, 2).arc(2).row("thorns", 10, 3).arc(9.5)
    c.run(2, -1).run(16).put("boar", 10, range=4).block(3, 2, 1, 1).coins(7, 5)
    c.headroom = 10
    c.properties["nightfall"] = c.width * 16
    c.water(13).put("raft", 6, -0.7, across=4, seconds=5).coins(4, 5, 1)
    c.run(8).put("lantern", 4).step(2).run(12).put("spitter", 9).coins(2, 4)
    c.step(-2).run(17).row("thorns", 3, 11).planks(1, 4, 2).planks(7, 3, 3).planks(12, 4, 2).coins(7, 3, 3)
    c.planks(3, 3, 6).put("gem", 4, 7.2)
    c.run(7).put("wasp", 4, 2.2).water(4).arc(0).run(5).water(4).arc(0)
    c.headroom = 8
    c.run(14).put("boar", 8, range=3).run(5, 1).coins(0, 5).run(4).run(8, 0.5).coins(1, 6).run(3).mouth(-1)
    c.material, c.headroom = "earth", 0


def heights(c: Course) -> None:
    c.run(12).put("lantern", 7).run(6, 0.5).coins(1, 5)
    c.run(14).put("sign", 1, text="Down and jump drops through planks").put("spitter", 7)
    c.planks(10, 4, 3).coins(11, 2, 3).step(5).run(8).coins(2, 4).run(4, -0.5)
    c.run(20).put("boar", 7, range=3).put("boar", 14, range=3).planks(9, 4, 3).coins(9, 4, 3)
    c.water(7).put("raft", 3, 2, rise=2, seconds=4).put("coin", 3, 4).put("coin", 3, 5.5)
    c.step(5).run(9).coins(3, 3).run(3, -1).run(11).row("thorns", 4, 3).arc(3.5).run(2, 0.5)


def ruins(c: Course) -> None:
    c.material = "ruin"
    c.run(11).put("lantern", 4).columns(5, 1, 8).step(2).run(16).columns(6, 3, 7, 11).block(2, 11, 7, 1)
    c.put("boar", 9, range=4).coins(4, 7).water(4).arc(0).run(4).columns(3, 2).water(4).arc(0)
    c.step(1).run(13).put("spitter", 10).block(4, 2, 2, 2).columns(4, 8).coins(4, 2, 2)
    c.water(20).put("raft", 4.5, -0.7, across=2.5, seconds=3.6).block(9, 3, 1, 1).columns(0, 10)
    c.put("raft", 16, 0.5, rise=1.5, seconds=3).coins(9, 3, 1)
    c.step(2).run(12).put("wasp", 5, 2.2).columns(5, 2, 7).put("toadstool", 10)
    c.put("coin", 10, 5).put("coin", 10, 7)
    c.step(6).run(8).put("lantern", 4).columns(4, 1).step(-2).run(19).put("boar", 12, range=3)
    c.row("thorns", 4, 2).arc(3).columns(6, 8, 12, 16).block(7, 11, 7, 1)
    c.water(12).planks(2, 3, 1).planks(7, 3, 2).coins(2, 3, 1).coins(7, 3, 2).step(2).run(5)
    c.material = "earth"
    c.run(6, 0.5).coins(0, 6).run(24).put("beacon", 11)


def valley() -> Course:
    course = Course(row=46)
    for part in (meadow, river, cave, heights, ruins):
        part(course)
    return course
