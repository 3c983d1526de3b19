#include "files/live_document.hpp"

#include <strata/formats/level.hpp>

#include <algorithm>
#include <utility>

using namespace strata;

namespace sandbox {

namespace {

template <class T> T step_from(const std::vector<T>& all, const T& from, int step) {
    const auto count = std::ssize(all), index = std::ranges::find(all, from) - all.begin();
    return *(all.begin() + ((index + step) % count + count) % count);
}

}  // namespace

LiveDocument::LiveDocument(std::filesystem::path path, const DocumentOptions& options,
                           const EngineConfig& config)
    : path_(std::move(path)), config_(config) {
    open(options);
}

bool LiveDocument::changed() {
    const Stamps before = std::exchange(seen_, stamps());
    loaded_.insert(seen_.begin(), seen_.end());  // those that a world has read since
    return seen_ == before && seen_ != loaded_;
}

bool LiveDocument::reload() {
    return load(DocumentOptions(wanted_)) || (level_is_gone() && load({}));
}

bool LiveDocument::step(int step) {
    if (document_.storeys.size() > 1)
        return load({.whole = true, .storey = step_from(document_.storeys, wanted_.storey, step)});
    return document_.levels.size() > 1 && show_level(step_from(document_.levels, wanted_.level, step));
}

bool LiveDocument::show_level(const std::string& level) {
    return load({.level = level});
}

bool LiveDocument::show_world() {
    DocumentOptions options{.whole = true};
    try {
        for (const LevelInfo& level : level_infos(path_)) {
            if (level.name == document_.level) options.storey = {level.world, level.depth};
        }
    } catch (const Error& failure) {
        error_ = failure.what();
        return false;
    }
    return load(options);
}

void LiveDocument::open(const DocumentOptions& options) {
    wanted_ = options;
    loaded_ = stamps();  // first, so that a save during the load counts as a change
    auto engine = std::make_shared<Engine>(config_);
    Document fresh = open_document(*engine, path_, options);
    // A level that is now broken cannot tell which files would mend it.
    if (fresh.is_world()) fresh.sources->files = document_.sources->files;
    document_ = std::move(fresh);
    engine_ = std::move(engine);
    wanted_.level = document_.level;
    wanted_.storey = document_.storey;
    error_.clear();

    const Stamps before = std::exchange(loaded_, stamps());
    for (auto& [file, stamp] : loaded_) {
        if (before.contains(file)) stamp = before.at(file);
    }
}

bool LiveDocument::level_is_gone() const {
    try {
        return !wanted_.level.empty() && std::ranges::count(level_names(path_), wanted_.level) == 0;
    } catch (const Error&) {
        return false;  // a broken file says nothing about its levels
    }
}

bool LiveDocument::load(const DocumentOptions& options) {
    try {
        open(options);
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
    std::ranges::for_each(document_.sources->files, add);
    return found;
}

}  // namespace sandbox
