#include "api/access.hpp"
#include "base/check.hpp"

namespace strata {

using namespace detail;

namespace {

EngineConfig checked_config(const EngineConfig& config) {
    positive(Vec2(config.viewport), "the viewport");
    finite(1 / positive(config.tick_rate, "the tick rate"), "the length of a tick");
    positive(config.max_ticks_per_advance, "max_ticks_per_advance");
    return config;
}

void check_cell_size(Vec2 size, std::string_view what) {
    if (finite(size, what) != Vec2{} && std::min(size.x, size.y) < 1)
        reject(what, "zero, or at least 1 each way", size);
}

}  // namespace

Engine::Engine(const EngineConfig& config) {
    const ApiCall call;
    engine_state_ = std::make_unique<EngineState>(*this, checked_config(config));
}

Engine::~Engine() {
    engine_state_->release_game_objects();
}

StateBag& Engine::states() {
    return engine_state_->states();
}

const EngineConfig& Engine::config() const {
    return engine_state_->config();
}

Vec2 Engine::screen_size() const {
    return engine_state_->screen_size();
}

Subscription Engine::on_screen_resized(std::function<void()> fn) {
    require_callback(fn);
    return Access::subscription(*engine_state_, engine_state_->call_at(TickMoment::resized, std::move(fn)));
}

Image Engine::load_image(const std::filesystem::path& path, const ImageDef& def) {
    const ApiCall call;
    Image image = Access::image(*engine_state_, engine_state_->images().load(path, def));
    engine_state_->collect_assets();
    return image;
}

Image Engine::make_image(glm::ivec2 size, std::span<const Color> pixels, const ImageDef& def) {
    const ApiCall call;
    engine_state_->collect_assets();
    return Access::image(*engine_state_, engine_state_->images().make(size, pixels, def));
}

Image Engine::make_target(std::string_view name, glm::ivec2 size, const ImageDef& def) {
    const ApiCall call;
    engine_state_->collect_assets();
    return Access::image(*engine_state_, engine_state_->images().make_target(name, size, def));
}

void Engine::set_normal_map(const Image& image, const Image& normals) {
    const ApiCall call;
    if (!image) Access::fail_null("image");
    engine_state_->images().set_normal_map(Access::optional_image(*engine_state_, image),
                                           Access::optional_image(*engine_state_, normals));
}

Family Engine::family(std::string_view name) {
    const ApiCall call;
    return Access::make<Family>(*engine_state_, engine_state_->types().family(name));
}

ObjectType Engine::define(const TypeDef& def) {
    const ApiCall call;
    TypeInfo info{.name = def.name,
                  .image = Access::optional_image(*engine_state_, def.image),
                  .size = not_negative(def.size, "a type's size"),
                  .origin = finite(def.origin, "a type's origin"),
                  .shape = def.shape,
                  .collides = def.collides,
                  .families = {}};
    if (info.size == Vec2{} && def.image) info.size = engine_state_->images().size(info.image);
    if (def.image) info.kept_image = AssetRef(engine_state_->images().asset(info.image));
    for (const Family& family : def.families)
        info.families.push_back(Access::index_in(*engine_state_, family));
    for (const AnyComponent& component : def.components) info.components.push_back(Access::open(component));
    return Access::make<ObjectType>(*engine_state_, engine_state_->types().define(std::move(info)));
}

ObjectType Engine::type(std::string_view name) const {
    const ObjectType found = find_type(name);
    if (!found) fail(ErrorCode::not_found, "there is no type named " + in_quotes(name));
    return found;
}

ObjectType Engine::find_type(std::string_view name) const {
    const TypeId id = engine_state_->types().find_type(name);
    return id == none ? ObjectType() : Access::make<ObjectType>(*engine_state_, id);
}

Layout Engine::add_layout(const LayoutDef& def) {
    const ApiCall call;
    if (def.bounds) well_formed(*def.bounds, "a layout's bounds");
    check_cell_size(def.collision_cell_size, "the collision cell size");
    check_cell_size(def.render_cell_size, "the render cell size");
    LayoutState& added = engine_state_->add_layout(def);
    log_undo(added,
             [](LayoutState& layout_state) { layout_state.engine_state.discard_layout(layout_state); });
    return Access::part<Layout>(added);
}

Layout Engine::find_layout(std::string_view name) const {
    for (LayoutState* layout_state : engine_state_->layout_states()) {
        if (layout_state->name == name) return Access::part<Layout>(*layout_state);
    }
    return {};
}

Layout Engine::layout(std::string_view name) const {
    if (const Layout found = find_layout(name)) return found;
    fail(ErrorCode::not_found, "there is no layout named " + in_quotes(name));
}

std::vector<Layout> Engine::layouts() const {
    std::vector<Layout> all;
    for (LayoutState* layout_state : engine_state_->layout_states())
        all.push_back(Access::part<Layout>(*layout_state));
    return all;
}

Layout Engine::upcoming() const {
    return Access::layout_or_null(engine_state_->upcoming());
}

std::optional<double> Engine::transition_progress() const {
    const TransitionRun* const run = engine_state_->transition_under_way();
    return run != nullptr ? std::optional(run->progress(config().tick_rate)) : std::nullopt;
}

Layout Engine::current() const {
    return Access::layout_or_null(engine_state_->current());
}

void Engine::go_to(Layout layout) {
    const ApiCall call;
    engine_state_->go_to(Access::layout_of_argument(layout, *engine_state_));
}

void Engine::remove_layout(Layout layout) {
    const ApiCall call;
    engine_state_->remove_layout(Access::layout_of_argument(layout, *engine_state_));
}

void Engine::discard_layout(Layout layout) {
    const ApiCall call;
    engine_state_->discard_layout(Access::layout_of_argument(layout, *engine_state_));
}

void Engine::add_overlay(Layout layout, const OverlayOptions& options) {
    const ApiCall call;
    engine_state_->add_overlay({&Access::layout_of_argument(layout, *engine_state_), options.pauses});
}

void Engine::remove_overlay(Layout layout) {
    const ApiCall call;
    engine_state_->remove_overlay(Access::layout_of_argument(layout, *engine_state_));
}

std::vector<Layout> Engine::overlays() const {
    std::vector<Layout> all;
    for (const Overlay& overlay : engine_state_->overlays().shown())
        all.push_back(Access::part<Layout>(*overlay.layout));
    return all;
}

bool Engine::has_overlay(Layout layout) const {
    const ApiCall call;
    return layout && engine_state_->overlays().shows(Access::layout_of_argument(layout, *engine_state_));
}

Subscription Engine::add_system(std::function<void(Layout, double)> fn, Phase phase, int order) {
    require_callback(fn);
    known(phase, Phase::late, "the phase");
    auto on_layout = [fn = std::move(fn)](LayoutState& layout_state, double dt) {
        fn(Access::part<Layout>(layout_state), dt);
    };
    TickListener& system =
        engine_state_->systems().add(engine_state_->listeners(), std::move(on_layout), phase, order);
    system.is_builtin = states().maker == StateBag::by_engine;
    return Access::subscription(*engine_state_, system);
}

Subscription Engine::on_tick_end(std::function<void()> fn) {
    require_callback(fn);
    return Access::subscription(*engine_state_, engine_state_->call_at(TickMoment::ended, std::move(fn)));
}

Subscription Engine::defer(std::function<void()> fn) {
    require_callback(fn);
    return Access::subscription(*engine_state_, engine_state_->call_at(TickMoment::deferred, std::move(fn)));
}

void Engine::tick() {
    const ApiCall call;
    engine_state_->tick();
}

void Engine::advance(double seconds) {
    const ApiCall call;
    engine_state_->advance(not_negative(seconds, "the time to advance"));
}

bool Engine::paused() const {
    return engine_state_->paused();
}

void Engine::set_paused(bool paused) {
    engine_state_->set_paused(paused);
}

std::uint64_t Engine::tick_count() const {
    return engine_state_->tick_count();
}

FrameRates Engine::frame_rates() const {
    return engine_state_->frame_times().rates();
}

double Engine::frame_time(std::size_t frames_ago) const {
    return engine_state_->frame_times().at(frames_ago);
}

}  // namespace strata
