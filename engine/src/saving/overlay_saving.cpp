#include "saving/overlay_saving.hpp"

namespace strata::detail {
namespace {

// Layouts go by their places in the save.
struct SavedOverlay {
    void fields(Archive& archive) {
        archive("layout", layout);
        archive("pauses", pauses, false);
        if (!archive.hashing()) archive("unsaved_below", unsaved_below, 0);
    }

    std::size_t layout = 0;
    bool pauses = false;
    std::size_t unsaved_below = 0;
};

LayoutState& layout_at(Serializer& serializer, std::size_t place) {
    if (place >= serializer.layouts.size()) serializer.archive.refuse("there is no such layout");
    return *serializer.layouts[place].state;
}

std::optional<std::size_t> place_of(const Serializer& serializer, std::uint32_t serial) {
    for (std::size_t place = 0; place < serializer.layouts.size(); ++place) {
        if (serializer.layouts[place].state->world.serial() == serial) return place;
    }
    return std::nullopt;
}

void serialize_source(Serializer& serializer, InputSource& source) {
    using Kind = InputSource::Kind;
    Archive& archive = serializer.archive;
    InputSources& sources = serializer.engine().router().sources;
    archive("kind", source.kind);
    if (source.kind > Kind::on_screen) archive.refuse("there is no such kind of input");
    if (source.is_action()) {
        std::string name = archive.loading() ? std::string() : sources.name_of(source);
        archive("action", name);
        source.number = sources.number_of(name);
        return;
    }
    archive("number", source.number);
    const std::size_t count = source.kind == Kind::key ? InputSnapshot{}.keys.held.bits.size()
                              : source.kind == Kind::mouse
                                  ? InputSnapshot{}.mouse.held.bits.size()
                                  : std::size_t{max_pads} * InputSource::buttons_per_pad;
    if (source.kind != Kind::finger && static_cast<std::uint64_t>(source.number) >= count)
        archive.refuse("there is no such button");
}

void serialize_held_input(Serializer& serializer) {
    Archive& archive = serializer.archive;
    const std::uint64_t tick = serializer.engine().router().tick();
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < serializer.layouts.size(); ++place) {
        if (!serializer.layouts[place].state->held_input.entries.empty()) places.push_back(place);
    }
    if (places.empty() && !archive.loading()) return;
    archive.records("held_input", places.size(), [&](std::size_t index) {
        std::size_t place = archive.loading() ? 0 : places[index];
        archive("layout", place);
        HeldInput& held = layout_at(serializer, place).held_input;
        bool missed_ticks = held.tick != tick;
        archive("missed_ticks", missed_ticks, false);
        if (archive.loading()) held.tick = missed_ticks ? tick - 1 : tick;
        archive.records("held", held.entries.size(), [&](std::size_t at) {
            HeldInput::Entry& entry = archive.loading() ? held.entries.emplace_back() : held.entries[at];
            serialize_source(serializer, entry.source);
            archive("position", entry.position, {});
            finite(entry.position, "a touch");
        });
    });
}

}  // namespace

void save_overlays(Serializer& serializer) {
    std::vector<SavedOverlay> saved;
    std::size_t unsaved = 0;
    for (const auto& [layout, pauses] : serializer.engine().resumed_overlays()) {
        if (!layout->saved) ++unsaved;
        if (const auto place = place_of(serializer, layout->world.serial()))
            saved.push_back({*place, pauses, unsaved});
    }
    if (!saved.empty()) serializer.archive("overlays", saved);
}

std::vector<Overlay> load_overlays(Serializer& serializer) {
    std::vector<SavedOverlay> saved;
    serializer.archive("overlays", saved);
    const std::span<const Overlay> unsaved = serializer.engine().overlays().shown();
    std::vector<Overlay> stack;
    std::size_t placed = 0;
    for (const SavedOverlay& each : saved) {
        LayoutState& layout = layout_at(serializer, each.layout);
        if (std::ranges::count(stack, &layout, &Overlay::layout) > 0)
            serializer.archive.refuse("a layout is an overlay twice");
        while (placed < std::min(each.unsaved_below, unsaved.size())) stack.push_back(unsaved[placed++]);
        stack.push_back({&layout, each.pauses});
    }
    while (placed < unsaved.size()) stack.push_back(unsaved[placed++]);
    return stack;
}

void save_routed_input(Serializer& serializer) {
    serialize_held_input(serializer);
    Archive& archive = serializer.archive;
    std::vector<InputRouter::Claim>& claims = serializer.engine().router().claims;
    if (claims.empty()) return;
    archive.records("consumed_input", claims.size(), [&](std::size_t index) {
        serialize_source(serializer, claims[index].source);
        std::vector<std::size_t> seen_by;
        for (const std::uint32_t serial : claims[index].seen_by) {
            if (const auto place = place_of(serializer, serial)) seen_by.push_back(*place);
        }
        archive("seen_by", seen_by);
        std::optional<std::size_t> owner = place_of(serializer, claims[index].owner);
        archive("owner", owner, std::nullopt);
        archive("lasts", claims[index].lasts, false);
    });
}

std::vector<InputRouter::Claim> load_routed_input(Serializer& serializer) {
    serialize_held_input(serializer);
    Archive& archive = serializer.archive;
    std::vector<InputRouter::Claim> claims = serializer.engine().router().claims;
    archive.records("consumed_input", 0, [&](std::size_t) {
        InputSource source;
        serialize_source(serializer, source);
        auto claim = std::ranges::find(claims, source, &InputRouter::Claim::source);
        if (claim == claims.end()) claim = claims.insert(claim, {.source = source});
        std::vector<std::size_t> seen_by;
        archive("seen_by", seen_by);
        for (const std::size_t place : seen_by)
            claim->seen_by.push_back(layout_at(serializer, place).world.serial());
        std::optional<std::size_t> owner;
        archive("owner", owner);
        bool lasts = false;
        archive("lasts", lasts);
        claim->lasts |= lasts;
        if (owner) claim->owner = layout_at(serializer, *owner).world.serial();
    });
    return claims;
}

}  // namespace strata::detail
