// Where a stream's parts come from: a generator, or an editor's files.
#pragma once

#include <strata/function_ref.hpp>
#include <strata/stream.hpp>

#include <cstdint>
#include <memory>

namespace strata::detail {

// Known only to its source. Saves hold a part's name instead.
using PartId = std::uint64_t;

// What the steps of a plan spawn through. Each instance is known by a name, a stage and its place among those
// that were spawned under the two, which is how a stream tells what has become of it.
class PartPlacing {
public:
    virtual const Part& part() const = 0;
    // Runs `fn`, with the layout's random numbers seeded by the part, the name and the stage. What it spawns
    // and play has since changed or destroyed is only a stand-in, which is removed as the step ends. Calls
    // may nest. What it does to the instances of that name is no change.
    virtual void make(std::string_view name, std::uint32_t stage, FunctionRef<void()> fn) = 0;
    // The same for a last step, which may change any of the part's instances. Once that has made a hero it is
    // left out, and what it had changed is kept instead.
    virtual void touch_up(FunctionRef<void()> fn) = 0;
    // Whether all that is made under a name would be stand-ins, or its first instance has just been
    // destroyed, so that it need not be made.
    virtual bool is_gone(std::string_view name) const = 0;
    // The first instance of a name's stage 0; null if that is gone or has yet to be made.
    virtual Instance find(std::string_view name) const = 0;

protected:
    ~PartPlacing() = default;
};

// A part that has been read. A save may come between any two steps, after which a new plan goes on with the
// next, so a step takes what it needs of the earlier ones from the layout and from PartPlacing::find.
class PartPlan {
public:
    virtual ~PartPlan() = default;

    virtual std::size_t step_count() const = 0;
    // Returns its work besides spawning, counted in instances. That must not depend on what is cached.
    virtual std::size_t run(std::size_t step, PartPlacing& placing) = 0;
};

// A part whose reading has begun in the background. Dropping it gives that up.
class PartReading {
public:
    virtual ~PartReading() = default;

    // Waits for it. All of a part's errors come from here or from its steps. It is called once.
    virtual std::unique_ptr<PartPlan> finish(Engine& engine) = 0;
};

// It may serve several layouts.
class PartSource {
public:
    virtual ~PartSource() = default;

    // Calls fn(id, bounds) for each part that overlaps or touches a region, at a cost that does not grow with
    // the world. The order is the same in every run.
    virtual void each_part(const Rect& region, FunctionRef<void(PartId, const Rect&)> fn) const = 0;
    virtual std::optional<PartId> find(std::string_view name) const = 0;
    // Unique.
    virtual std::string name_of(PartId part) const = 0;
    virtual Rect bounds_of(PartId part) const = 0;
    // It never throws for a bad file, and changes nothing that a game can see.
    virtual std::unique_ptr<PartReading> read(Engine& engine, PartId part, std::uint64_t seed) = 0;
};

// Checks the options, and throws `invalid_argument` for an empty name.
void define_stream(Engine& engine, std::string_view name, std::shared_ptr<PartSource> source,
                   StreamOptions options);

}  // namespace strata::detail
