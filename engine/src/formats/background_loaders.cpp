// Levels and sheets as the files of a Loading.
#include "base/check.hpp"
#include "base/within_memory.hpp"
#include "formats/levels/level_placing.hpp"
#include "formats/levels/level_reading.hpp"
#include "formats/levels/level_request.hpp"
#include "formats/sheets/sheet_data.hpp"
#include "loading/load_task.hpp"

namespace strata {

using namespace detail;

namespace {

class LevelTask final : public LoadTask {
public:
    LevelTask(Engine& engine, const std::filesystem::path& path, const LevelOptions& options)
        : engine_(engine), path_(path), options_(options) {
        request_.emplace(engine, read_options(engine, options), options.redirect != nullptr,
                         [path, level = options.level](const ReadOptions& how,
                                                       const FileFinder::Redirect& redirect,
                                                       Warnings& warnings) {
                             return read_level(path, level, how, redirect, warnings);
                         });
    }

    bool is_read() const override { return request_.value().is_ready(); }
    void stop_reading() override { request_.reset(); }

    std::any advance(std::size_t& budget) override {
        return within_memory(path_, [&]() -> std::any {
            if (!placing_) {
                LevelData data = request_.value().take(options_.redirect);
                data.def.saved = false;
                layout_ = placing_.emplace(engine_, std::move(data), options_).layout();
            }
            while (budget > 0 && placing_->steps_done() < placing_->step_count())
                budget -= std::min(budget, placing_->run_step());
            if (placing_->steps_done() < placing_->step_count()) return {};
            Level level = placing_->finish();
            placing_.reset();
            layout_.set_saved(true);
            return level;
        });
    }

    double share_done() const override {
        if (!placing_ || placing_->steps_done() == 0) return 0;
        return static_cast<double>(placing_->steps_done()) / static_cast<double>(placing_->step_count());
    }

    void take_back() override {
        if (layout_ && layout_ != engine_.current() && layout_ != engine_.upcoming())
            engine_.discard_layout(layout_);
    }

private:
    Engine& engine_;
    std::filesystem::path path_;
    LevelOptions options_;
    std::optional<LevelRequest> request_;
    std::optional<LevelPlacing> placing_;
    Layout layout_;
};

}  // namespace

Loaded<Level> load_level(const Loading& loading, const std::filesystem::path& path,
                         const LevelOptions& options) {
    const ApiCall call;
    return LoadAccess::add<Level>(loading,
                                  std::make_unique<LevelTask>(LoadAccess::engine_of(loading), path, options));
}

Loaded<Sheet> load_sheet(const Loading& loading, const std::filesystem::path& path,
                         const SheetOptions& options) {
    const ApiCall call;
    positive(options.frame_duration, "a sheet's frame duration");
    Engine& engine = LoadAccess::engine_of(loading);
    SheetOptions plain = options;
    plain.redirect = nullptr;
    const auto read = [path, plain](const FileFinder::Redirect& redirect, Warnings& warnings) {
        SheetOptions whole = plain;
        whole.redirect = redirect;
        return read_sheet(path, std::move(whole), warnings);
    };
    return LoadAccess::add(
        loading, BackgroundRead<SheetData>(engine, read, options.redirect != nullptr), load_work_per_tick / 4,
        [&engine, path, options](BackgroundRead<SheetData>& reading) {
            SheetData data = reading.take(options.redirect);
            return within_memory(path, [&] { return cut_sheet(engine, path, options, std::move(data)); });
        });
}

}  // namespace strata
