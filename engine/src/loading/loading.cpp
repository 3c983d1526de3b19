#include "api/tick_hooks.hpp"
#include "assets/image_file.hpp"
#include "base/check.hpp"
#include "base/scope_guard.hpp"
#include "base/within_memory.hpp"
#include "loading/load_task.hpp"
#include "replay/game_files.hpp"
#include "saving/asset_names.hpp"

#include <strata/engine.hpp>
#include <strata/subscription.hpp>

namespace strata {

using namespace detail;

namespace detail {

// The work of one Loading. The engine shares it, so that giving it up never has to touch an engine.
struct LoadQueue {
    struct Item {
        std::unique_ptr<LoadTask> task;
        std::shared_ptr<LoadOutcome> outcome;
    };

    bool is_done() const { return items.empty() || next == items.size(); }

    // `is_read` is asked once for each task that is about to begin.
    void advance(std::size_t budget, FunctionRef<bool(const LoadTask&)> is_read) {
        const auto running = set_for_scope(is_running, true);
        while (!is_done() && !is_dropped && budget > 0) {
            has_begun = has_begun || is_read(*items[next].task);
            if (!has_begun) return;
            advance_next(budget);
        }
        if (!is_done()) return;
        // Nothing will be taken back now.
        for (; released < items.size(); ++released) items[released] = {};
    }

    void advance_next(std::size_t& budget) {
        // A hook may add to the items.
        LoadTask& task = *items[next].task;
        LoadOutcome& outcome = *items[next].outcome;
        const auto give_up = [&](ErrorCode code, const std::string& cause) {
            errors.push_back(outcome.error.emplace(code, cause));
            task.take_back();
        };
        const ScopeGuard go_on([&] {
            if (!outcome.value.has_value() && !outcome.error) return;
            ++next;
            has_begun = false;
        });
        try {
            outcome.value = task.advance(budget);
        } catch (const Error& error) {
            give_up(error.code(), cause_of(error));
        } catch (...) {
            give_up(ErrorCode::invalid_argument, "a callback threw while the file was loaded");
            throw;
        }
    }

    // What the game has not got hold of would otherwise stay for good.
    void abandon(bool engine_lives) {
        for (const Item& item : std::exchange(items, {})) {
            if (!item.task || item.outcome->is_taken || item.outcome->error) continue;
            item.outcome->value.reset();
            item.outcome->error.emplace(ErrorCode::invalid_argument, "its Loading was given up");
            if (engine_lives) item.task->take_back();
        }
    }

    Engine* engine = nullptr;
    std::vector<Item> items;
    std::size_t next = 0, released = 0;
    std::vector<Error> errors;
    bool has_begun = false;  // with the next
    bool is_running = false;
    bool is_dropped = false;
};

}  // namespace detail

namespace {

class LoadQueues : public TransientState {
public:
    explicit LoadQueues(Engine& engine)
        : engine_(engine), background_(engine.state<Background>()),
          hook_(hook_ticks(engine, [this](TickMoment moment) {
              if (moment == TickMoment::ended) advance();
          })) {}
    LoadQueues(const LoadQueues&) = delete;
    LoadQueues& operator=(const LoadQueues&) = delete;
    ~LoadQueues() {
        for (const auto& queue : queues_) {
            queue->engine = nullptr;
            queue->abandon(false);
        }
    }

    std::shared_ptr<LoadQueue> add() {
        queues_.push_back(std::make_shared<LoadQueue>());
        queues_.back()->engine = &engine_;
        return queues_.back();
    }

private:
    void advance() {
        // A copy, since a hook may start another Loading.
        for (const auto& queue : std::vector(queues_)) {
            if (queue->is_running) continue;
            if (!queue->is_done()) background_.take_turn();
            queue->advance(load_work_per_tick, [this](const LoadTask& task) {
                return recorded_fact(engine_, "<loading>", [&] { return task.is_read(); });
            });
            if (!queue->is_dropped) continue;
            queue->abandon(true);
            std::erase(queues_, queue);
        }
    }

    Engine& engine_;
    Background& background_;
    std::vector<std::shared_ptr<LoadQueue>> queues_;
    Subscription hook_;
};

}  // namespace

class detail::LoadOwner {
public:
    explicit LoadOwner(Engine& engine) : queue(engine.state<LoadQueues>().add()) {}
    LoadOwner(const LoadOwner&) = delete;
    LoadOwner& operator=(const LoadOwner&) = delete;
    ~LoadOwner() {
        queue->is_dropped = true;
        if (queue->is_running) return;
        for (const LoadQueue::Item& item : queue->items) {
            if (item.task) item.task->stop_reading();
        }
    }

    std::shared_ptr<LoadQueue> queue;
};

const std::any& LoadOutcome::take() {
    if (error) throw *error;  // NOLINT(*-throw-by-value-catch-by-reference): each call throws a copy
    if (!value.has_value())
        fail(ErrorCode::invalid_argument,
             "the file is not loaded yet; wait for Loading::done, or call Loading::finish");
    is_taken = true;
    return value;
}

Engine& LoadAccess::engine_of(const Loading& loading) {
    Engine* const engine = loading.owner_->queue->engine;
    if (engine == nullptr) fail(ErrorCode::stale_handle, "the Loading's engine has been destroyed");
    return *engine;
}

void LoadAccess::enqueue(const Loading& loading, std::unique_ptr<LoadTask> task,
                         std::shared_ptr<LoadOutcome> outcome) {
    loading.owner_->queue->items.push_back({std::move(task), std::move(outcome)});
}

Loading::Loading(Engine& engine) : owner_(std::make_shared<LoadOwner>(engine)) {}

Loaded<Image> Loading::load_image(const std::filesystem::path& path, const ImageDef& def) const {
    const ApiCall call;
    known(def.filtering, Filtering::linear, "an image's filtering");
    Engine& engine = LoadAccess::engine_of(*this);
    const auto read = [path, def] {
        return within_memory(path, [&] { return DecodedImage(read_image(path), def); });
    };
    return LoadAccess::add(*this, engine.state<Background>().start(read), work_of_handing_over,
                           [&engine, file = full_path(path), def](Pending<DecodedImage>& reading) {
                               return add_image_once(engine, file, reading.take(), 0,
                                                     [&engine, file, def] { engine.load_image(file, def); });
                           });
}

double Loading::progress() const {
    const LoadQueue& queue = *owner_->queue;
    if (queue.is_done()) return 1;
    const double of_next = queue.has_begun ? (1 + queue.items[queue.next].task->share_done()) / 2 : 0;
    return (static_cast<double>(queue.next) + std::min(of_next, 0.99)) /
           static_cast<double>(queue.items.size());
}

bool Loading::done() const {
    return owner_->queue->is_done();
}

std::vector<Error> Loading::errors() const {
    return owner_->queue->errors;
}

void Loading::finish() const {
    const ApiCall call;
    const std::shared_ptr<LoadQueue> queue = owner_->queue;
    if (queue->is_running)
        fail(ErrorCode::invalid_argument, "a Loading cannot be finished by one of its own hooks");
    queue->advance(SIZE_MAX, [](const LoadTask&) { return true; });
}

}  // namespace strata
