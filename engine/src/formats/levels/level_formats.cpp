#include "formats/levels/level_formats.hpp"

#include "base/check.hpp"
#include "base/file_kind.hpp"
#include "base/within_memory.hpp"
#include "formats/levels/level_saving.hpp"

#include <strata/engine.hpp>

namespace strata {

using namespace detail;

namespace {

enum class LevelFormat { tiled, ldtk };

// A level's file, parsed already if it is JSON.
struct LevelFile {
    explicit LevelFile(const std::filesystem::path& path) {
        const std::string extension = lower_extension(path);
        if (extension == ".tmx" || extension == ".xml") return;
        if (extension != ".tmj" && extension != ".json" && extension != ".ldtk") {
            fail(ErrorCode::bad_file, path_text(path) +
                                          ": a level's name ends in .tmx, .tmj, .ldtk or .json" +
                                          file_kind(path).remark());
        }
        const Json root =
            json.emplace(path, std::initializer_list<std::string_view>{"data", "intGridCsv"}).root();
        if (root.is_object() && (root.find("jsonVersion") || root.find("levels") || root.find("worlds"))) {
            format = LevelFormat::ldtk;
        } else if (!root.is_object() || !root.find("layers") || !root.find("tilewidth")) {
            root.fail("this is neither a Tiled map nor an LDtk project" + file_kind(path).remark());
        }
    }

    LevelFormat format = LevelFormat::tiled;
    std::optional<JsonFile> json;
};

template <class Fn> auto with_level_file(const std::filesystem::path& path, const Fn& fn) {
    return within_memory(path, [&] { return fn(LevelFile(path)); });
}

}  // namespace

Level load_level(Engine& engine, const std::filesystem::path& path, const LevelOptions& options) {
    const ApiCall call;
    return with_level_file(path, [&](const LevelFile& file) {
        engine.state<LevelSaving>();
        LevelLoad load(engine, path, options);
        return file.format == LevelFormat::ldtk ? load_ldtk(load, *file.json)
                                                : load_tiled(load, file.json ? &*file.json : nullptr);
    });
}

void detail::read_level_assets(Engine& engine, const std::filesystem::path& path,
                               const LevelOptions& options) {
    with_level_file(path, [&](const LevelFile& file) {
        LevelLoad load(engine, path, options);
        if (file.format == LevelFormat::ldtk) {
            load_ldtk_assets(load, *file.json);
        } else {
            load_tiled_assets(load, file.json ? &*file.json : nullptr);
        }
    });
}

std::vector<std::string> level_names(const std::filesystem::path& path) {
    const ApiCall call;
    return with_level_file(path, [&](const LevelFile& file) {
        return file.format == LevelFormat::ldtk ? ldtk_level_names(*file.json)
                                                : tiled_level_names(path, file.json ? &*file.json : nullptr);
    });
}

}  // namespace strata
