/// @file
/// The root of a game.
#pragma once

#include <strata/color.hpp>
#include <strata/detail/handle.hpp>
#include <strata/detail/state_bag.hpp>
#include <strata/engine_config.hpp>
#include <strata/fwd.hpp>
#include <strata/image_def.hpp>
#include <strata/layout_def.hpp>
#include <strata/object_type.hpp>
#include <strata/phase.hpp>
#include <strata/stats.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace strata {

/// Options for Engine::add_overlay.
struct OverlayOptions {
    bool pauses =
        false;  ///< Whether the layouts below it stop ticking. They are drawn in their latest state.
};

/// The whole simulation: images, types and layouts. It needs no window, and several can live in one
/// process, each used by one thread at a time. Handles are safe while their engine lives.
class Engine {
public:
    /// Throws `invalid_argument` unless the viewport, the tick rate and the cap on ticks are positive.
    explicit Engine(const EngineConfig& config = {});
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    /// What it was made with.
    const EngineConfig& config() const;
    /// The size of the screen: the viewport, until a tick takes another from its input. See Scaling::expand.
    Vec2 screen_size() const;
    /// Runs `fn()` when `screen_size` has changed, before any layout has that tick.
    Subscription on_screen_resized(std::function<void()> fn);
    /// Its keys, mouse, touches, text, gamepads and actions.
    Input input() const;
    /// The player's files, which recordings carry and replays never change. See `<strata/files.hpp>`.
    Files files();
    /// The engine's one `T`, for what outlasts layouts. It is made on first use, from the engine if it has
    /// such a constructor, and lasts as long as the engine.
    template <class T> T& state() { return states().get<T>(*this); }
    /// Makes that `T` now, from the engine if it takes one first, and from `arguments`. Throws
    /// `invalid_argument` if it has already been made.
    template <class T, class... Arguments> T& make_state(Arguments&&... arguments) {
        return states().make_new<T>([&] {
            if constexpr (std::is_constructible_v<T, Engine&, Arguments...> && !std::is_aggregate_v<T>) {
                return std::make_shared<T>(*this, std::forward<Arguments>(arguments)...);
            } else {
                return std::make_shared<T>(std::forward<Arguments>(arguments)...);
            }
        });
    }

    /// @name Images, materials and types
    /// @{

    /// Reads an image file. The same file and options give the same handle while its pixels are the same.
    /// Throws `not_found`, `bad_file` or `limit_exceeded`.
    Image load_image(const std::filesystem::path& path, const ImageDef& def = {});
    /// A new image of pixels, given row by row from the top. Throws `invalid_argument` or `limit_exceeded`.
    Image make_image(glm::ivec2 size, std::span<const Color> pixels, const ImageDef& def = {});
    /// An image that views draw into: see View::into. The same arguments give the same one. It starts
    /// transparent. Each renderer has the pixels for itself, so Image::pixel throws and saves hold only the
    /// name. Throws `invalid_argument` for an empty name or size and for mipmaps, and `limit_exceeded` as
    /// `make_image` does.
    Image make_target(std::string_view name, glm::ivec2 size, const ImageDef& def = {});
    /// A new, ordinary image of a view of a layout as it is now, on a screen of that size. It needs no
    /// window, and leaves out effects and normal maps. Throws as `make_image` and Renderer::draw do.
    Image render_image(Layout layout, const View& view, glm::ivec2 size, const ImageDef& def = {});
    /// Makes lights show an image and its regions with bumps. Red points right and green up. A null map takes
    /// it away. Throws `invalid_argument` for another size than the image's, and for a target.
    void set_normal_map(const Image& image, const Image& normals);

    /// Adds a material. Its shader is compiled when it is first drawn, and a mistake in it is logged then.
    /// Throws `invalid_argument` for a name that is empty or taken and for a bad parameter, `limit_exceeded`
    /// past the limits of MaterialDef, and `not_found` or `bad_file` for its file.
    Material define_material(const MaterialDef& def);
    /// The game's material of a name, or else the built-in one. Throws `not_found`.
    Material material(std::string_view name);

    /// The family of a name, made on first use. So a misspelt name is a new, empty family. Throws
    /// `invalid_argument` for an empty name.
    Family family(std::string_view name);
    /// Adds a type. Throws `invalid_argument` if its name is empty or taken, for a negative size, or if it
    /// has two components of one type or two drawables.
    ObjectType define(const TypeDef& def);
    /// The type of a name. Throws `not_found`.
    ObjectType type(std::string_view name) const;
    /// The type of a name; null if there is none.
    ObjectType find_type(std::string_view name) const;

    /// @}
    /// @name Layouts
    /// @{

    /// Adds a layout. The first becomes current.
    Layout add_layout(const LayoutDef& def);
    /// The oldest layout of a name. Throws `not_found`.
    Layout layout(std::string_view name) const;
    /// The oldest layout of a name; null if there is none.
    Layout find_layout(std::string_view name) const;
    /// Every layout, oldest first.
    std::vector<Layout> layouts() const;
    /// The layout that ticks under any overlays; null before the first is added.
    Layout current() const;
    /// Makes a layout current, and so no overlay. Inside a tick, this waits for its end. Throws
    /// `invalid_argument` for one that is null or about to be removed.
    void go_to(Layout layout);
    /// The same with a transition, and taking instances along. See `<strata/room_change.hpp>`.
    void go_to(Layout layout, const GoToOptions& options);
    /// Where a `go_to` that waits leads; otherwise the current layout.
    Layout upcoming() const;
    /// How much of a Transition's time has passed, from 0 to below 1; nothing unless one is under way.
    std::optional<double> transition_progress() const;
    /// Frees a layout, and every handle into it goes stale. Inside a tick or another callback, this waits
    /// for its end. Throws `invalid_argument` for the layout that is current, or will be after a `go_to`.
    void remove_layout(Layout layout);
    /// Takes back an `add_layout`, for a loader that fails halfway. It differs from `remove_layout` in taking
    /// a current layout too, as the first one is: the oldest other becomes current, or none. If it was
    /// the last to be added, the next layout gets its seed.
    void discard_layout(Layout layout);

    /// @}
    /// @name Overlays
    /// Layouts that tick and draw over whichever is current, each on its own clock and without its
    /// background. The topmost ticks first, and the current layout last. Inside a tick, changes wait for its
    /// end.
    /// @{

    /// Puts a layout on top of the overlays, also if it is one already. Throws `invalid_argument` for one
    /// that is null, about to be removed, or current, or will be after a `go_to`.
    void add_overlay(Layout layout, const OverlayOptions& options = {});
    /// Takes a layout off the overlays, if it is one. The layout stays, and can be added again.
    void remove_overlay(Layout layout);
    /// From the bottom to the top.
    std::vector<Layout> overlays() const;
    /// Whether a layout is among them.
    bool has_overlay(Layout layout) const;

    /// @}
    /// @name Time
    /// @{

    /// Runs `fn(layout, dt)` in every tick of the current layout, whichever that is, and not for overlays. A
    /// phase runs by `order`, then by creation, together with the layout's own `on_tick` callbacks.
    Subscription add_system(std::function<void(Layout, double dt)> fn, Phase phase, int order = 0);

    /// Runs `fn()` after every tick, when all layouts are at rest and `go_to` has taken effect.
    Subscription on_tick_end(std::function<void()> fn);
    /// Runs `fn()` once in that place, after the tick under way or else the next: to take or restore a
    /// snapshot, say.
    Subscription defer(std::function<void()> fn);

    /// Runs one fixed step; a draw after it shows the latest state. Throws `invalid_argument` inside a tick.
    void tick();
    /// Lets real time pass and runs the steps that are due, up to the cap; a draw after it interpolates.
    /// Each call counts as one frame in `frame_rates`. Throws `invalid_argument` for negative seconds and
    /// inside a tick.
    void advance(double seconds);
    /// While paused, `advance` runs no steps and a draw shows the latest state. `tick` still runs one.
    /// What is pressed, scrolled or typed in a pause does not wait for its end, but a release does.
    bool paused() const;
    void set_paused(bool paused);
    /// How many steps have begun.
    std::uint64_t tick_count() const;
    /// The average and low frame rates of the latest calls of `advance`.
    FrameRates frame_rates() const;
    /// The seconds given to one of the latest 2,000 calls of `advance`; 0 for a frame that is not kept.
    double frame_time(std::size_t frames_ago = 0) const;

    /// @}

private:
    friend struct detail::Access;

    detail::StateBag& states();

    std::unique_ptr<detail::EngineState> engine_state_;
};

}  // namespace strata
