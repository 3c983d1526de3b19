#include "animation/sheet_clips.hpp"

#include "animation/clip_library.hpp"
#include "base/check.hpp"
#include "base/digest.hpp"

#include <strata/engine.hpp>

#include <algorithm>
#include <bit>

namespace strata::detail {

namespace {

bool same_point(const FramePoint& a, const FramePoint& b) {
    return a.name == b.name && a.at == b.at;
}

bool same_box(const FrameBox& a, const FrameBox& b) {
    return a.name == b.name && a.area == b.area;
}

// A sheet's frames have no shape.
bool same_frame(const Frame& a, const Frame& b) {
    return a.image == b.image && a.duration == b.duration && a.origin == b.origin && !a.shape && !b.shape &&
           std::ranges::equal(a.points, b.points, same_point) &&
           std::ranges::equal(a.boxes, b.boxes, same_box);
}

bool same_clip(const Clip& a, const Clip& b) {
    return a.name == b.name && a.direction == b.direction && a.passes == b.passes &&
           std::ranges::equal(a.frames, b.frames, same_frame);
}

std::uint64_t timing_of(std::span<const Clip> clips) {
    Digest digest;
    for (const Clip& clip : clips) {
        for (const Frame& frame : clip.frames) digest.add(std::bit_cast<std::uint64_t>(frame.duration));
    }
    return digest.value();
}

// Whether a name stands for a version of these clips. The answer does not depend on what has been freed.
bool is_version(const ClipLibrary::Named& named, const SheetClips& origin, std::span<const Clip> clips) {
    return named.file == origin.sheet.file &&
           (named.reloads.contains(origin.frame_duration) || named.timing == timing_of(clips));
}

// For a name that the game has defined.
bool has_clips(Engine& engine, const std::string& name, std::span<const Clip> clips) {
    return std::ranges::equal(find_clip_set(engine, name).clips(), clips, same_clip);
}

void free_sheet_clips(ClipLibrary& library, std::uint32_t sheet, const ClipSetData* set) {
    std::erase_if(library.by_sheet[sheet], [set](const auto& each) { return each.second == set; });
    if (library.by_sheet[sheet].empty()) library.by_sheet.erase(sheet);
    const auto named = library.names.find(set->name);
    if (named != library.names.end() && named->second.set == set) named->second.set = nullptr;
    library.sets.erase(set);
}

// What a name has been given before, if it is still in memory.
ClipSetData* find_loaded(const ClipLibrary& library, const std::string& name, const SheetClips& origin,
                         std::span<const Clip> clips) {
    const auto sets = library.by_sheet.find(origin.sheet.id);
    if (sets == library.by_sheet.end()) return nullptr;
    for (const auto& [key, set] : sets->second) {
        if (set->name == name && std::ranges::equal(set->clips, clips, same_clip)) return set;
    }
    return nullptr;
}

// The name must be free, or have these clips or another version of them.
ClipSetData& give_name(Engine& engine, const std::string& name, const SheetClips& origin,
                       std::vector<Clip> clips, Reload reload) {
    auto& library = engine.state<ClipLibrary>();
    const auto known = library.names.find(name);
    ClipSetData* const old = known != library.names.end() ? known->second.set : nullptr;
    ClipSetData* set = old;
    // The game may have defined the very same clips.
    if (old == nullptr || known->second.file) {
        set = find_loaded(library, name, origin, clips);
        if (set == nullptr) {
            auto made = std::make_unique<ClipSetData>(engine, name, std::move(clips));
            set = made.get();
            const auto free = [&library, sheet = origin.sheet.id, set] {
                free_sheet_clips(library, sheet, set);
            };
            library.add(std::move(made), asset_cache(engine),
                        {.bytes = origin.sheet.whole().bytes(),
                         .free = free,
                         .is_outdated = [&whole = origin.sheet.whole()] { return whole.is_outdated(); }});
        }
        ClipLibrary::Named& named = library.names[name];
        named.set = set;
        named.file = origin.sheet.file;
        const std::uint64_t timing = timing_of(set->clips);
        if (std::exchange(named.timing, timing) != timing) named.reloads.clear();
        named.reloads[origin.frame_duration] = std::move(reload);
        library.names_by_file[origin.sheet.file].insert(name);
    } else {
        known->second.kept = AssetRef(*old);  // it could not come back as the sheet's
    }
    if (old != set) set->is_saved_by_name = true;
    if (old != set && old != nullptr) old->is_saved_by_name = false;
    if (!set->origin) set->origin = origin;
    library.by_sheet[origin.sheet.id][{origin.frame_duration, origin.name}] = set;
    return *set;
}

// Where the version is part of the name, a new one would otherwise add a name with each change of the file.
void drop_other_versions(ClipLibrary& library, std::uint64_t file, const std::string& name) {
    if (name.find(art_mark) == std::string::npos) return;
    std::erase_if(library.names_by_file[file], [&](const std::string& other) {
        return other != name && other.find(art_mark) != std::string::npos && library.names.erase(other) > 0;
    });
}

}  // namespace

ClipSet define_sheet_clips(Engine& engine, const SheetClips& origin, std::vector<Clip> clips, Reload reload) {
    auto& library = engine.state<ClipLibrary>();
    const auto serves = [&](const std::string& name) {
        const ClipLibrary::Named& named = library.names.at(name);
        return is_version(named, origin, clips) ||
               (!named.file && has_clips(engine, name, clips) &&
                (!named.set->origin || named.set->origin->sheet.id == origin.sheet.id));
    };
    std::string name = origin.name;
    for (int number = 2; library.names.contains(name) && !serves(name); ++number)
        name = origin.name + " " + std::to_string(number);

    ClipSetData& set = give_name(engine, name, origin, std::move(clips), std::move(reload));
    drop_other_versions(library, origin.sheet.file, name);
    if (std::exchange(set.is_saved_by_name, false)) set.origin = origin;
    return set.handle();
}

ClipSet define_named_sheet_clips(Engine& engine, const SheetClips& origin, std::vector<Clip> clips,
                                 Reload reload) {
    auto& library = engine.state<ClipLibrary>();
    if (const auto known = library.names.find(origin.name); known != library.names.end()) {
        const ClipLibrary::Named& named = known->second;
        if (named.file ? !is_version(named, origin, clips) : !has_clips(engine, origin.name, clips))
            return {};
    }
    return give_name(engine, origin.name, origin, std::move(clips), std::move(reload)).handle();
}

ClipSet find_sheet_clips(Engine& engine, const SheetClips& origin) {
    auto& library = engine.state<ClipLibrary>();
    const std::pair key{origin.frame_duration, origin.name};
    auto sets = library.by_sheet.find(origin.sheet.id);
    if (sets == library.by_sheet.end() || !sets->second.contains(key)) {
        // They may have been freed, and the file may have changed since.
        std::uint32_t newest = origin.sheet.id;
        for (const std::string& name : NameSet(library.names_by_file[origin.sheet.file])) {
            const ClipSet set = find_clip_set(engine, name);
            if (set) newest = ClipSetData::of(set).origin->sheet.id;
        }
        sets = library.by_sheet.find(library.by_sheet.contains(origin.sheet.id) ? origin.sheet.id : newest);
    }
    if (sets != library.by_sheet.end()) {
        const ClipLibrary::SetsOfSheet& all = sets->second;
        if (const auto same = all.find(key); same != all.end()) return same->second->handle();
        // The game may have given them another name since.
        const auto alike = all.lower_bound({origin.frame_duration, {}});
        if (alike != all.end() && alike->first.first == origin.frame_duration) return alike->second->handle();
        const auto is_first = [&](const auto& each) { return each.second == all.begin()->second; };
        if (std::ranges::all_of(all, is_first)) return all.begin()->second->handle();
    }
    fail(ErrorCode::not_found, "the save plays the clips of the sheet " + in_quotes(origin.name) +
                                   ", which is not loaded with the frame duration that it had");
}

}  // namespace strata::detail
