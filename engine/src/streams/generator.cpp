// The parts that a game's own code makes.
#include "api/access.hpp"
#include "base/background.hpp"
#include "base/check.hpp"
#include "geometry/predicates.hpp"
#include "streams/part_source.hpp"

#include <glm/common.hpp>

#include <charconv>

namespace strata {
namespace detail {
namespace {

constexpr int farthest_cell = 1 << 30;

PartId id_of_cell(glm::ivec2 cell) {
    return join(static_cast<std::uint32_t>(cell.y), static_cast<std::uint32_t>(cell.x));
}

glm::ivec2 cell_of_id(PartId id) {
    return {static_cast<int>(low_half(id)), static_cast<int>(high_half(id))};
}

class GeneratorPlan final : public PartPlan {
public:
    GeneratorPlan(const Generator& generator, glm::ivec2 cell, std::uint64_t seed, std::any prepared)
        : generator_(generator), cell_(cell), seed_(seed), prepared_(std::move(prepared)) {}

    std::size_t step_count() const override { return static_cast<std::size_t>(generator_.steps); }

    // A step may set any number of tiles, so it counts as much as a good many instances.
    std::size_t run(std::size_t step, PartPlacing& placing) override {
        constexpr std::size_t cost = 64;
        const std::string name = std::to_string(step);
        if (placing.is_gone(name)) return 0;
        placing.make(name, 0, [&] {
            const CallbackScope callback;
            generator_.generate({placing.part(), cell_, static_cast<int>(step), &prepared_, seed_});
        });
        return cost;
    }

private:
    const Generator& generator_;
    glm::ivec2 cell_;
    std::uint64_t seed_;
    std::any prepared_;
};

class GeneratorReading final : public PartReading {
public:
    GeneratorReading(Engine& engine, const Generator& generator, glm::ivec2 cell, std::uint64_t seed)
        : generator_(generator), cell_(cell), seed_(seed) {
        if (generator.prepare)
            pending_.emplace(engine.state<Background>().start(
                [fn = generator.prepare, cell, seed] { return fn(cell, seed); }));
    }

    std::unique_ptr<PartPlan> finish(Engine& /*engine*/) override {
        return std::make_unique<GeneratorPlan>(generator_, cell_, seed_,
                                               pending_ ? pending_->take() : std::any());
    }

private:
    const Generator& generator_;
    glm::ivec2 cell_;
    std::uint64_t seed_;
    std::optional<Pending<std::any>> pending_;
};

class GeneratorSource final : public PartSource {
public:
    explicit GeneratorSource(Generator generator) : generator_(std::move(generator)) {}

    void each_part(const Rect& region, FunctionRef<void(PartId, const Rect&)> fn) const override {
        glm::ivec2 first = cell_at(region.min) - 1, last = cell_at(region.max);
        if (generator_.area) {
            first = glm::max(first, cell_at(generator_.area->min));
            last = glm::min(last, cell_at(generator_.area->max));
        }
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const Rect bounds = bounds_of(id_of_cell({x, y}));
                if (exists(bounds) && touch(region, bounds)) fn(id_of_cell({x, y}), bounds);
            }
        }
    }

    std::optional<PartId> find(std::string_view name) const override {
        glm::ivec2 cell{};
        const char* const end = name.data() + name.size();
        const char* const comma = std::from_chars(name.data(), end, cell.x).ptr;
        if (comma != end) std::from_chars(comma + 1, end, cell.y);
        const PartId id = id_of_cell(cell);
        return name_of(id) == name && exists(bounds_of(id)) ? std::optional(id) : std::nullopt;
    }

    std::string name_of(PartId part) const override {
        return std::to_string(cell_of_id(part).x) + "," + std::to_string(cell_of_id(part).y);
    }

    Rect bounds_of(PartId part) const override {
        const Vec2 cell = cell_of_id(part);
        return {cell * generator_.part_size, (cell + 1.0) * generator_.part_size};
    }

    std::unique_ptr<PartReading> read(Engine& engine, PartId part, std::uint64_t seed) override {
        return std::make_unique<GeneratorReading>(engine, generator_, cell_of_id(part), seed);
    }

private:
    bool exists(const Rect& bounds) const { return !generator_.area || generator_.area->overlaps(bounds); }
    glm::ivec2 cell_at(Vec2 point) const {
        const Vec2 cells =
            lower(upper(point / generator_.part_size, Vec2(-farthest_cell)), Vec2(farthest_cell));
        return {static_cast<int>(std::floor(cells.x)), static_cast<int>(std::floor(cells.y))};
    }

    Generator generator_;
};

}  // namespace
}  // namespace detail

using namespace detail;

void define_stream(Engine& engine, std::string_view name, Generator generator, StreamOptions options) {
    constexpr double least_side = 16;
    const ApiCall call;
    require_callback(generator.generate);
    const Vec2 size = finite(generator.part_size, "the size of a part");
    if (std::min(size.x, size.y) < least_side) reject("the size of a part", "at least 16 each way", size);
    if (generator.area) well_formed(*generator.area, "a generator's area");
    positive(generator.steps, "a generator's number of steps");
    detail::define_stream(engine, name, std::make_shared<GeneratorSource>(std::move(generator)),
                          std::move(options));
}

}  // namespace strata
