// What happens when the hero uses a person, a sign, a chest or a lock.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {
namespace {

using steps::run;
using steps::when;

constexpr int potion_price = 10;

StepFunction<bool> owns(const std::string& item, int count = 1) {
    return [=](Layout place) { return hero_of(place).get<const Hero>().count(item) >= count; };
}

SequenceStep hand_over(const std::string& item, int count = 1) {
    return run([=](Layout place) { hero_of(place).get<Hero>().bag[item] -= count; });
}

StepFunction<bool> has_done(const std::string& deed) {
    return [=](Layout place) { return hero_of(place).get<const Hero>().has_done(deed); };
}

SequenceStep remember(const std::string& deed) {
    return run([=](Layout place) { hero_of(place).get<Hero>().deeds.insert(deed); });
}

SequenceStep open_it(const std::string& clip) {
    return run([=](StepContext& step) {
        play_clip(step.actor("it"), clip);
        step.actor("it").remove<Usable>();
    });
}

// clang-format off
void define_people(Engine& engine) {
    define_scene(engine, "keeper", {
        say("keeper", tr("What would you know?"), {tr("The way"), tr("The warden"), tr("Nothing")}),
        when(answered(0), {say("keeper", tr("Cross the bridge, and climb north through the woods. The barrow is in the cliff."))}),
        when(answered(1), {say("keeper", tr("No blade harms him on his feet. Let him [color=gold]strike the floor[/color], and hit him while he is dazed."))}),
        remember("asked the way"),
    });

    define_scene(engine, "fisher", {
        say("fisher", tr("No light, no boats, no fish. So I brew! A potion for {price} coins?").with("price", potion_price),
            {tr("Buy one"), tr("Not now")}),
        when(answered(0), {
            when(owns("coin", potion_price),
                 {hand_over("coin", potion_price), receive("potion")},
                 {say("fisher", tr("Your purse is too light. Try the bushes: people drop things."))}),
        }),
        remember("met the fisher"),
    });

    const SequenceStep trade = steps::in_order({
        say("child", tr("My [wave]shell[/wave]! May I have it back?"), {tr("Here you are"), tr("Not yet")}),
        when(answered(0),
             {hand_over("shell"), remember("gave the shell"), say("child", tr("Thank you! Take my lucky charm.")), receive("heart")},
             {say("child", tr("That is [shake]mean[/shake]."))}),
    });
    define_scene(engine, "child", {
        when(has_done("gave the shell"),
             {say("child", tr("The shell says that you will win."))},
             {when(owns("shell"), {trade},
                   {say("child", tr("I hid my [color=cyan]singing shell[/color] deep in the woods, over the river. Now there are bats."))})}),
    });
}

void define_things(Engine& engine) {
    for (const Item& item : items())
        define_scene(engine, "chest/" + item.id, {open_it("chest_open"), sound("chest"), steps::wait(0.3), receive(item.id)});

    define_scene(engine, "lock", {
        when(owns("key"),
             {hand_over("key"), open_it("lock_open"), sound("unlock"), run([](StepContext& step) { step.actor("it").set_collides(false); })},
             {say("", tr("It is locked. The key cannot be far."))}),
    });

    const std::map<std::string, Phrase> signs{
        {"village", tr("Gull Haven. ↑ The orchard   → The bridge")},
        {"bridge", tr("The woods lie over the river. Mind the slimes.")},
        {"barrow", tr("↑ The barrow. Let those who sleep there lie.")},
        {"entrance", tr("The guards bar the doors until the last of them has fallen.")},
        {"crates", tr("A weight for each plate. If a crate is stuck, leave the room and come back.")},
    };
    for (const auto& [key, words] : signs) define_scene(engine, "sign/" + key, {say("", words)});
}
// clang-format on

}  // namespace

void define_conversations(Engine& engine) {
    define_people(engine);
    define_things(engine);
}

}  // namespace sandbox::adventure
