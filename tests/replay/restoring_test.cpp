// What saving and restoring must leave alone, and what they must refuse.
#include "base/tagged.hpp"
#include "replay/twins.hpp"

namespace strata::test {
namespace {

using strata::detail::Tag;
using strata::detail::TaggedWriter;

struct Brittle {
    static void install(Layout layout) {
        layout.on_added<Brittle>([layout](Instance, Brittle&) {
            if (layout.restoring() && layout.engine().state<bool>()) throw std::runtime_error("snapped");
        });
    }
};

TEST_CASE_FIXTURE(Twins, "restoring, whether it works or fails, leaves the seeds of later layouts alone") {
    register_component<Brittle>(engine, "Brittle");
    layer.spawn(red, {0, 0}).add<Brittle>();
    const Snapshot snapshot = take_snapshot(layout);
    restore_snapshot(engine, snapshot);
    engine.state<bool>() = true;
    CHECK_THROWS_WITH(restore_snapshot(engine, snapshot), "snapped");
    CHECK(engine.layouts().size() == 2);
    engine.discard_layout(engine.add_layout({.name = "a level that failed to load"}));
    CHECK(engine.add_layout({.name = "next"}).random() == other.engine.add_layout({.name = "next"}).random());
}

struct Lucky {
    std::uint64_t number = 0;

    static void install(Layout layout) {
        layout.on_added<Lucky>([layout](Instance, Lucky& lucky) { lucky.number = layout.random().next(); });
    }
};

TEST_CASE_FIXTURE(Twins, "a component that an update adds draws the same numbers whenever it is loaded") {
    register_component<Lucky>(other.engine, "Lucky", {{"number", &Lucky::number}});
    other.engine.define({.name = "hero", .components = {Lucky{}}});
    layer.spawn(engine.define({.name = "hero"}), {0, 0});
    const Layout first = copy();
    other.engine.add_layout({.name = "menu"});
    CHECK(instances_of(first)[0].get<Lucky>().number != 0);
    CHECK(state_hash(copy()) == state_hash(first));
    CHECK(first.random() == layout.random());
}

struct Fuel {
    int left = 5;

    void validate() const {
        if (left < 0) throw Error(ErrorCode::invalid_argument, "the tank is overdrawn");
    }
};

TEST_CASE_FIXTURE(Twins, "what loading would refuse is not saved") {
    register_component<Fuel>(engine, "Fuel", {{"left", &Fuel::left}});
    layer.spawn(red, {0, 0}).add<Fuel>().left = -1;
    CHECK_ERROR(invalid_argument,
                "the component \"Fuel\" of an instance of \"red\" cannot be saved: the tank",
                take_snapshot(layout));
    CHECK_NOTHROW(state_hash(layout));
}

struct Portal {
    Layer exit{};
};

TEST_CASE_FIXTURE(Twins, "a state that cannot be saved is named") {
    register_state<Portal>(engine, "Portal", {{"exit", &Portal::exit}});
    layout.state<Portal>().exit = engine.add_layout({.name = "cave"}).add_layer({.name = "floor"});
    CHECK_ERROR(invalid_argument,
                "the state \"Portal\" cannot be saved: a field refers to a layer of another",
                take_snapshot(layout));
}

TEST_CASE_FIXTURE(Twins, "the engine's names are refused, before the first snapshot and after it") {
    for (int round = 0; round < 2; ++round) {
        CHECK_ERROR(invalid_argument, "engine's own", register_unsaved<Fuel>(engine, "strata.Fuel"));
        CHECK_ERROR(invalid_argument, "engine's own", register_state<Brittle>(engine, "strata.Brittle"));
        CHECK_ERROR(invalid_argument, "engine's own", register_unsaved<Solid>(engine, "strata.Solid"));
        CHECK(take_snapshot(layout));
    }
}

struct Diaries {
    std::vector<std::string> lines{};
    std::vector<std::shared_ptr<const std::vector<std::string>>> volumes{};
};

// A snapshot whose one state has one field.
Snapshot forged_diaries(std::string_view field, const std::function<void(TaggedWriter&)>& value) {
    TaggedWriter out;
    out.tag(Tag::record);
    out.field("version");
    out.integer(1);
    out.field("states");
    out.list(1);
    out.tag(Tag::record);
    out.field("name");
    out.word("Diaries");
    out.field("value");
    out.tag(Tag::record);
    out.field(field);
    value(out);
    for (int open = 0; open < 3; ++open) out.end_record();
    return Snapshot(out.finish());
}

TEST_CASE_FIXTURE(Twins, "a small snapshot cannot ask for the same bytes again and again") {
    register_state<Diaries>(engine, "Diaries", {{"lines", &Diaries::lines}, {"volumes", &Diaries::volumes}});
    SUBCASE("through a long word") {
        const std::string longest(255, 'a');
        const Snapshot snapshot = forged_diaries("lines", [&](TaggedWriter& out) {
            out.list(3);
            for (const std::string& word : {longest, longest + "b", std::string("c")}) out.word(word);
        });
        CHECK(restore_snapshot(engine, snapshot).state<Diaries>().lines.at(1) == longest + "b");

        // The list of words ends with 255, the longest and then "c". Now the first takes in the second.
        std::vector<std::byte> bytes(snapshot.bytes().begin(), snapshot.bytes().end());
        const auto length = bytes.end() - 8 - 2 - 255 - 2;
        REQUIRE(length[0] == std::byte{0xFF});
        length[0] = std::byte{0x81};
        length[1] = std::byte{2};
        CHECK_ERROR(bad_file, "a name is too long", restore_snapshot(engine, Snapshot(bytes)));
    }
    SUBCASE("through shared values that overlap") {
        // Each volume's one line is a text that holds all the volumes after it.
        constexpr std::size_t count = 1000, step = 7;
        std::string nest(count * step + 128, '\0');
        for (std::size_t at = 0; at < count * step; at += step) {
            const std::size_t rest = nest.size() - at - step;
            nest.replace(at, step,
                         {7, 1, 7, 1, 5, static_cast<char>(rest | 0x80), static_cast<char>(rest >> 7)});
        }
        const Snapshot snapshot = forged_diaries("unread", [&](TaggedWriter& out) {
            out.text(nest);
            const std::size_t start = out.offset() - nest.size();
            out.field("volumes");
            out.list(count);
            for (std::size_t volume = 0; volume < count; ++volume) out.again(start + volume * step);
        });
        CHECK_ERROR(bad_file, "shared values overlap", restore_snapshot(engine, snapshot));
    }
}

// Checking every tick's whole input would go through 200 GB.
TEST_CASE("a recording in which a long text outlasts many changes is read") {
    constexpr std::int64_t changes = 50'000, text_part = 4, wheel_part = 9;
    TaggedWriter track;
    for (std::int64_t tick = 0; tick < changes; ++tick) {
        track.integer(1);
        if (tick == 0) {
            track.integer(text_part);
            track.text(std::string(4'000'000, 'a'));
        }
        track.integer(wheel_part);
        track.list(2);
        for (const std::int64_t notches : {tick, tick}) track.integer(notches);
        track.tag(Tag::null);
    }
    const Recording recording{.tick_count = changes, .tape = {.input = track.finish()}};
    CHECK((Recording::from_bytes(recording.to_bytes()).tape.input == recording.tape.input));
}

}  // namespace
}  // namespace strata::test
