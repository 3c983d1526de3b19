/// @file
/// Loading files in the background, while the game goes on.
#pragma once

#include <strata/error.hpp>
#include <strata/fwd.hpp>
#include <strata/image.hpp>

#include <any>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace strata {

namespace detail {

struct LoadAccess;
class LoadOwner;

struct LoadOutcome {
    /// Throws unless it has a value, and notes that the game has it.
    const std::any& take();

    std::any value{};
    std::optional<Error> error{};
    bool is_taken = false;
};

}  // namespace detail

/// What one file of a Loading becomes. Copies share it, and it outlasts the Loading.
template <class T> class Loaded {
public:
    /// One that never gets ready.
    Loaded() = default;
    Loaded(const Loaded&) = default;
    Loaded& operator=(const Loaded&) = default;
    ~Loaded() = default;

    /// Whether it has been loaded, or has failed.
    bool ready() const { return outcome_->value.has_value() || outcome_->error; }
    /// Why it has failed, if it has.
    const std::optional<Error>& error() const { return outcome_->error; }
    /// Throws that error, or `invalid_argument` before it is ready.
    T get() const { return std::any_cast<T>(outcome_->take()); }

private:
    friend struct detail::LoadAccess;

    std::shared_ptr<detail::LoadOutcome> outcome_ = std::make_shared<detail::LoadOutcome>();
};

/// Files that another thread reads, and that the engine then takes in at the ends of ticks, a little at a
/// time and in the order in which they were added. `load_level`, `load_sheet` and Audio::load_sound add to
/// one as well.
///
/// A recording holds the ticks at which that happened, so a game may act on all that a Loading says. Copies
/// share the work, and dropping the last gives up what is left of it.
class Loading {
public:
    /// With nothing to load yet.
    explicit Loading(Engine& engine);
    // Moving copies, so that none is ever empty.
    Loading(const Loading&) = default;
    Loading& operator=(const Loading&) = default;
    ~Loading() = default;

    /// As Engine::load_image.
    Loaded<Image> load_image(const std::filesystem::path& path, const ImageDef& def = {}) const;

    /// From 0 to 1, where each file counts alike. It is 1 only when all are done.
    double progress() const;
    /// Whether each file has been loaded or has failed.
    bool done() const;
    /// Those of the files that have failed so far, in order.
    std::vector<Error> errors() const;
    /// Waits for the rest and takes it in now. Throws `invalid_argument` in a hook of one of its own levels.
    void finish() const;

private:
    friend struct detail::LoadAccess;

    std::shared_ptr<detail::LoadOwner> owner_;
};

}  // namespace strata
