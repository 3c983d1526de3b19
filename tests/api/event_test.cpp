#include "support/scene.hpp"

namespace strata::test {
namespace {

struct Noises : Scene {
    auto say(const std::string& word) {
        return [this, word](Instance, int number) { heard += word + std::to_string(number) + " "; };
    }

    Event<int>& event = layout.state<Event<int>>();
    Instance hero = layer.spawn(red, {});
    Instance enemy = layer.spawn(blue, {});
    std::string heard;
};

TEST_CASE_FIXTURE(Noises, "an event reaches the subscribers of its source and tag, oldest first") {
    event.subscribe(red, "", say("red"));
    event.subscribe(hero, "hit", say("hero"));
    event.subscribe(things, "hit", say("thing")).until_destroyed(enemy);
    event.subscribe(Instance(), "hit", say("layout"));
    event.post(hero, "hit", 1);
    event.post(hero, "miss", 2);
    event.post(enemy, "hit", 3);
    event.post({}, "hit", 4);
    event.deliver();
    CHECK(heard == "red1 hero1 thing1 red2 thing3 layout4 ");

    heard.clear();
    event.post(enemy, "hit", 5);
    event.post(hero, "hit", 6);
    enemy.destroy();
    event.deliver();
    CHECK(heard == "red6 hero6 ");
}

TEST_CASE_FIXTURE(Noises, "callbacks may post, subscribe, cancel and deliver") {
    Subscription later;
    event.subscribe(hero, "a", [&](Instance, int number) {
        later.cancel();
        event.subscribe(hero, "", say("new"));
        event.post(hero, "b", number + 1);
        event.deliver();
    });
    later = event.subscribe(hero, "a", say("cancelled"));
    event.post(hero, "a", 1);
    event.deliver();
    CHECK(heard == "");
    event.deliver();
    CHECK(heard == "new2 ");
}

TEST_CASE_FIXTURE(Noises, "ended subscriptions do not pile up") {
    const auto captured = std::make_shared<int>();
    for (int made = 0; made < 1000; ++made)
        event.subscribe(hero, std::to_string(made), [captured](Instance, int) {}).cancel();
    CHECK(captured.use_count() < 5);
}

}  // namespace
}  // namespace strata::test
