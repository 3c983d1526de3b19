// An editor's world as the source of a stream.
#include "base/check.hpp"
#include "base/within_memory.hpp"
#include "formats/levels/level_builder.hpp"
#include "formats/levels/level_reading.hpp"
#include "formats/levels/level_request.hpp"
#include "formats/levels/level_saving.hpp"
#include "formats/tiled/project_file.hpp"
#include "formats/worlds/level_finder.hpp"
#include "formats/worlds/level_part.hpp"

#include <numeric>

namespace strata {

using namespace detail;

namespace {

// What the game's thread keeps from one part to the next.
struct WorldAssets {
    std::shared_ptr<const LevelOptions> options;
    LevelAssets assets;
    LevelHook on_level;
    std::unordered_set<std::string> logged{};
};

class WorldReading final : public PartReading {
public:
    WorldReading(LevelRequest request, std::shared_ptr<WorldAssets> world)
        : request_(std::move(request)), world_(std::move(world)) {}

    std::unique_ptr<PartPlan> finish(Engine& /*engine*/) override {
        constexpr std::size_t most_remembered = 256;
        if (world_->logged.size() > most_remembered) world_->logged.clear();
        return plan_level_part(request_.take(world_->options->redirect, &world_->logged), world_->options,
                               {world_, &world_->assets}, world_->on_level);
    }

private:
    LevelRequest request_;
    std::shared_ptr<WorldAssets> world_;
};

// The indices of the levels that a stream has, in the order of their names.
std::vector<std::size_t> choose_levels(const LevelList& list, const WorldOptions& options) {
    const std::string& world = options.world.empty() ? list.levels.front().world : options.world;
    std::vector<std::size_t> chosen(list.levels.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    std::erase_if(chosen, [&](std::size_t at) { return list.levels[at].world != world; });
    if (chosen.empty())
        fail(ErrorCode::not_found, path_text(list.path) + ": there is no world " + in_quotes(world));

    const auto depth_of = [&](std::size_t at) { return list.levels[at].depth; };
    const int depth =
        options.depth.value_or(std::ranges::count(chosen, 0, depth_of) > 0 ? 0 : depth_of(chosen[0]));
    std::erase_if(chosen, [&](std::size_t at) { return depth_of(at) != depth; });
    if (chosen.empty())
        fail(ErrorCode::not_found,
             path_text(list.path) + ": no level has the depth " + std::to_string(depth));

    const auto name_of = [&](std::size_t at) -> const std::string& { return list.levels[at].name; };
    std::ranges::sort(chosen, {}, name_of);
    if (const auto twin = std::ranges::adjacent_find(chosen, {}, name_of); twin != chosen.end())
        fail(ErrorCode::bad_file,
             path_text(list.path) + ": two levels are named " + in_quotes(name_of(*twin)));
    return chosen;
}

// Lists the folders that hold many parts, which takes as long as listing the parts, so that no part has to.
void list_large_folders(const LevelList& list, FileFinder& finder, SharedReads& shared) {
    constexpr std::size_t many = 32;
    std::map<std::filesystem::path, std::size_t> counts;
    for (const LevelInfo& level : list.levels) {
        if (level.file == list.path) continue;
        if (++counts[level.file.parent_path()] != many && &level != &list.levels.front()) continue;
        finder.matches(level.file);
        if (!list.project) tiled::project_key(level.file, shared);
    }
}

// A part's id is its level's index.
class WorldSource final : public PartSource {
public:
    WorldSource(Engine& engine, const std::filesystem::path& path, const WorldOptions& options)
        : reading_(read_options(engine, options.levels)),
          world_(
              std::make_shared<WorldAssets>(WorldAssets{std::make_shared<LevelOptions>(options.levels),
                                                        LevelAssets(engine, Husk::none), options.on_level})) {
        reading_.shares_layout = reading_.is_part = true;
        reading_.draws_background = options.levels.background;
        listings_.cache = reading_.cache = std::make_shared<ReadCache>();

        const auto list = std::make_shared<LevelList>(path, LevelList::Detail::places);
        FileFinder finder(path, options.levels.redirect, &listings_);
        list->measure_maps(finder);
        list_large_folders(*list, finder, listings_);
        list_ = list;
        by_name_ = choose_levels(*list, options);
        std::vector<Rect> bounds;
        bounds.reserve(by_name_.size());
        for (const std::size_t index : by_name_) bounds.push_back(bounds_of(index));
        finder_ = LevelFinder(bounds);
    }

    void each_part(const Rect& region, FunctionRef<void(PartId, const Rect&)> fn) const override {
        for (const std::size_t at : finder_.find(region)) fn(by_name_[at], bounds_of(by_name_[at]));
    }

    std::optional<PartId> find(std::string_view name) const override {
        const auto found = std::ranges::lower_bound(
            by_name_, name, {}, [this](std::size_t at) { return std::string_view(info(at).name); });
        return found != by_name_.end() && info(*found).name == name ? std::optional<PartId>(*found)
                                                                    : std::nullopt;
    }

    std::string name_of(PartId part) const override { return info(part).name; }

    Rect bounds_of(PartId part) const override {
        return {info(part).bounds.min + reading_.offset, info(part).bounds.max + reading_.offset};
    }

    std::unique_ptr<PartReading> read(Engine& engine, PartId part, std::uint64_t /*seed*/) override {
        ReadOptions options = reading_;
        options.offset += info(part).offset;
        options.own_art = own_art_of(engine);
        const auto read = [list = list_, part](const ReadOptions& how, const FileFinder::Redirect& redirect,
                                               Warnings& warnings) {
            return read_level(*list, static_cast<std::size_t>(part), how, redirect, warnings);
        };
        return std::make_unique<WorldReading>(
            LevelRequest(engine, std::move(options), world_->options->redirect != nullptr, read), world_);
    }

private:
    const LevelInfo& info(PartId part) const { return list_->levels[static_cast<std::size_t>(part)]; }

    ReadOptions reading_;
    std::shared_ptr<WorldAssets> world_;
    SharedReads listings_;
    std::shared_ptr<const LevelList> list_;
    std::vector<std::size_t> by_name_;
    LevelFinder finder_;  // among those
};

}  // namespace

void define_stream(Engine& engine, std::string_view name, const std::filesystem::path& path,
                   WorldOptions options) {
    const ApiCall call;
    if (!options.levels.level.empty())
        fail(ErrorCode::invalid_argument,
             "a stream has all the levels of its world, so `level` must be empty");
    engine.state<LevelSaving>();
    LevelBuilder::define_types(engine);  // now, since a new type has the shared tilesets made again
    auto source = within_memory(path, [&] { return std::make_shared<WorldSource>(engine, path, options); });
    detail::define_stream(engine, name, std::move(source), std::move(options.stream));
}

}  // namespace strata
