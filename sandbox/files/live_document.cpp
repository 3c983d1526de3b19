#include "files/live_document.hpp"

#include <strata/formats/level.hpp>

#include <algorithm>
#include <utility>

using namespace strata;

namespace sandbox {

LiveDocument::LiveDocument(std::filesystem::path path, const std::string& level, const EngineConfig& config)
    : path_(std::move(path)), config_(config) {
    open(level);
}

bool LiveDocument::changed() {
    const Stamps before = std::exchange(seen_, stamps());
    return seen_ == before && seen_ != loaded_;
}

bool LiveDocument::reload() {
    return load(level_) || (level_is_gone() && load(""));
}

bool LiveDocument::step_level(int step) {
    const std::vector<std::string>& levels = document_.levels;
    const auto count = std::ssize(levels);
    if (count < 2) return false;
    const auto index = std::ranges::find(levels, level_) - levels.begin();
    return load(std::string(*(levels.begin() + ((index + step) % count + count) % count)));
}

void LiveDocument::open(const std::string& level) {
    level_ = level;
    loaded_ = stamps();  // first, so that a save during the load counts as a change
    auto engine = std::make_shared<Engine>(config_);
    document_ = open_document(*engine, path_, {.level = level});
    engine_ = std::move(engine);
    level_ = document_.level;
    error_.clear();

    const Stamps before = std::exchange(loaded_, stamps());
    for (auto& [file, stamp] : loaded_) {
        if (before.contains(file)) stamp = before.at(file);
    }
}

bool LiveDocument::level_is_gone() const {
    try {
        return !level_.empty() && std::ranges::count(level_names(path_), level_) == 0;
    } catch (const Error&) {
        return false;  // a broken file says nothing about its levels
    }
}

bool LiveDocument::load(const std::string& level) {
    try {
        open(level);
        return true;
    } catch (const std::exception& failure) {
        error_ = failure.what();
        return false;
    }
}

LiveDocument::Stamps LiveDocument::stamps() const {
    Stamps found;
    const auto add = [&found](const std::filesystem::path& file) {
        std::error_code missing;  // which has a stamp of its own
        found[file] = {std::filesystem::last_write_time(file, missing),
                       std::filesystem::file_size(file, missing)};
    };
    add(path_);
    std::ranges::for_each(document_.files, add);
    return found;
}

}  // namespace sandbox
