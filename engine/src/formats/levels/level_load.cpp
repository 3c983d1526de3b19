#include "formats/levels/level_load.hpp"

#include "api/prepared_spawn.hpp"
#include "base/check.hpp"

#include <strata/animation.hpp>
#include <strata/engine.hpp>

#include <algorithm>

namespace strata::detail {

namespace {

struct KnownOwnArt : TransientState {
    std::size_t types_seen = 0;
    std::shared_ptr<const OwnArt> names = std::make_shared<OwnArt>();
};

}  // namespace

std::shared_ptr<const OwnArt> own_art_of(Engine& engine) {
    auto& known = engine.state<KnownOwnArt>();
    const auto animates = [](const AnyComponent& component) { return component.find<Animator>() != nullptr; };
    OwnArt added;
    for (; known.types_seen < type_count(engine); ++known.types_seen) {
        const ObjectType type = type_at(engine, known.types_seen);
        if (type.definition().image || std::ranges::any_of(type.definition().components, animates))
            added.emplace(type.name());
    }
    if (added.empty()) return known.names;
    added.insert(known.names->begin(), known.names->end());
    return known.names = std::make_shared<OwnArt>(std::move(added));
}

ReadOptions read_options(Engine& engine, const LevelOptions& options) {
    return {options.solid_layers, options.solid_values,  options.image_def,
            options.parallax,     options.tiled_project, finite(options.offset, "a level's offset"),
            own_art_of(engine)};
}

LevelLoad::Findings LevelLoad::findings() const {
    return {*this, warnings_.entries(), files_, finder_.moved(), shared_.kept};
}

void LevelLoad::add(const Findings& findings) {
    count_all(findings.tally);
    for (const auto& [file, message] : findings.warnings)
        warnings_.add(file == findings.tally.path() ? path() : file, message);
    files_.insert(findings.files.begin(), findings.files.end());
    finder_.add_moved(findings.moved);
}

PictureRef LevelLoad::image(const std::filesystem::path& file, std::optional<Color> key) {
    const std::filesystem::path found = finder_.follow(file);
    PictureRef picture = pictures_.read({found, key});
    add_file(found);
    return picture;
}

PictureRef LevelLoad::optional_image(const std::filesystem::path& file, std::optional<Color> key) {
    const std::filesystem::path found = finder_.find(file);
    if (!files_.contains(found) && !is_present(found)) {
        warn("it names the picture " + finder_.absence(file));
        return {};
    }
    if (unreadable_.contains(found)) return {};
    try {
        return image(file, key);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::bad_file) throw;
        unreadable_.insert(found);
        warn(cause_of(error));
        return {};
    }
}

void LevelLoad::check_picture_sizes(std::span<const PictureUse> pictures) {
    try {
        pictures_.check_sizes(pictures);
    } catch (const Error& error) {
        fail(error.code(), path_text(path()) + ": " + cause_of(error));
    }
}

std::filesystem::path LevelLoad::linked_file(const std::filesystem::path& file) {
    if (finder_.matches(file).size() > 1) {
        warn("a property names " + in_quotes(path_text(file)) +
             ", from which several files differ only in case or accents");
        return file;
    }
    const std::filesystem::path found = finder_.find(file);
    return found != file && is_present(found) ? found : file;
}

}  // namespace strata::detail
