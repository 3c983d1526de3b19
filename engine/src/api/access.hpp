#pragma once

#include "base/fail.hpp"
#include "runtime/engine_state.hpp"

#include <strata/engine.hpp>
#include <strata/error.hpp>
#include <strata/filter.hpp>
#include <strata/layout.hpp>
#include <strata/subscription.hpp>
#include <strata/view.hpp>

namespace strata::detail {

// Turns handles into ids and back, checking them on the way in.
//
// A handle that is gone throws `stale_handle`, as does a call on a null one. A handle given as an argument
// to something else throws `invalid_argument` if it is null, or from another layout or engine.
struct Access {
    static EngineState& engine_state(const Engine& engine) { return *engine.engine_state_; }

    template <class Self> static auto* owner(const Self& handle) { return handle.owner_; }
    template <class Self> static std::uint64_t key(const Self& handle) { return handle.key_; }
    // What an instance's handle holds, and where that leads now. The two differ only for a migrant.
    static InstanceRef identity(const Instance& handle) { return {handle.owner_, handle.key_}; }
    static InstanceRef locate(const Instance& handle) {
        if (handle.owner_ == nullptr) return {};
        const Whereabouts now = handle.owner_->world.identities.locate(handle.key_);
        return {&now.world->owner(), now.key};
    }
    static LayoutState* owner(const Instance& handle) { return locate(handle).layout; }
    static InstanceKey key(const Instance& handle) { return locate(handle).key; }
    // The id or index in any handle but an instance's. Unchecked.
    template <class Self> static std::uint32_t index(const Self& handle) { return low_half(handle.key_); }
    static LayerId id(const Layer& layer) { return LayerId{low_half(layer.key_)}; }
    // `none` once it has been freed.
    static LayerIndex index(const Layer& layer) { return layer.owner_->world.layers.find(id(layer)); }

    // Making handles

    template <class Self, class Owner> static Self make(Owner& owner, std::uint64_t key) {
        Self handle;
        handle.owner_ = &owner;
        handle.key_ = key;
        return handle;
    }
    // Null for key 0.
    static Instance instance(LayoutState& layout_state, InstanceKey key) {
        if (key == 0) return {};
        const InstanceRef first = layout_state.world.identities.first_keys().of({&layout_state, key});
        return make<Instance>(*first.layout, first.key);
    }
    // A Layout, Layer or Camera.
    template <class Self> static Self part(LayoutState& layout_state, std::uint32_t index = 0) {
        if constexpr (std::is_same_v<Self, Layer>)
            index = static_cast<std::uint32_t>(layout_state.world.layers.id(index));
        return make<Self>(layout_state, join(layout_state.world.serial(), index));
    }
    static Layout layout_or_null(LayoutState* layout_state) {
        return layout_state != nullptr ? part<Layout>(*layout_state) : Layout();
    }
    // It may be stale.
    static Layer layer(LayoutState& layout_state, LayerId id) {
        return make<Layer>(layout_state, join(layout_state.world.serial(), static_cast<std::uint32_t>(id)));
    }
    static Filter group_filter(GroupId group) {
        Filter filter;
        filter.selector_.group = group;
        return filter;
    }
    // Null for `none`.
    static Image image(EngineState& engine, ImageId id) {
        Image handle;
        if (id == none) return handle;
        handle.owner_ = &engine;
        handle.key_ = join(engine.images().serial(id), id);
        handle.asset_ = AssetRef(engine.images().asset(id));
        return handle;
    }
    // For a new listener.
    static Subscription subscription(EngineState& engine, const Listener& listener) {
        const auto made = make<Subscription>(engine, listener.id());
        engine.undo_log().add([made] { made.cancel(); }, UndoLog::Kind::subscription);
        return made;
    }

    // For a new listener of a layout.
    static Subscription subscription(LayoutState& layout_state, const Listener& listener,
                                     std::uint32_t topic) {
        layout_state.subscriptions.add(listener, {layout_state.states.maker, topic});
        return subscription(layout_state.engine_state, listener);
    }

    static void end_with(Listener& listener, const Instance& instance) {
        listener.end_with(instance.owner_->world, instance.key_);
    }

    // The handle that a method was called on

    // Whether it is current, and no migrant's.
    static bool is_direct(const Instance& handle) {
        return handle.owner_ != nullptr && handle.owner_->world.instances().exists(handle.key_);
    }
    static bool is_current(const Instance& handle) { return is_direct(handle) || leads_to_migrant(handle); }
    // Whether a stream has it in a part that has left, or will make it again under this handle.
    static bool is_awaited(const Instance& handle) {
        return handle.owner_ != nullptr &&
               handle.owner_->world.identities.migrants().awaited.contains(handle.key_);
    }
    static InstanceRef checked(const Instance& handle, CallSite site = CallSite::current()) {
        if (is_direct(handle)) [[likely]]
            return identity(handle);
        return checked_migrant(handle, site);
    }
    static LayoutState& layout_state(const Instance& handle, CallSite site = CallSite::current()) {
        return *checked(handle, site).layout;
    }
    template <class Self> static bool is_current(const Handle<Self, LayoutState>& handle) {
        if (handle.owner_ == nullptr || handle.owner_->world.serial() != high_half(handle.key_)) return false;
        if constexpr (std::is_same_v<Self, Layer>) return index(static_cast<const Layer&>(handle)) != none;
        // A failed `install` takes back those that it has added.
        if constexpr (std::is_same_v<Self, Camera>)
            return index(handle) < handle.owner_->world.camera_rig.camera_count();
        return true;
    }
    template <class Self>
    static LayoutState& layout_state(const Self& handle, CallSite site = CallSite::current()) {
        if (!is_current(handle)) fail_stale(handle, site);
        return *handle.owner_;
    }
    // An Image, Family or ObjectType.
    template <class Self>
    static EngineState& engine_of(const Self& handle, CallSite site = CallSite::current()) {
        if (handle.owner_ == nullptr) fail_called_on_null(noun(handle), site);
        if constexpr (std::is_same_v<Self, Image>) {
            if (is_orphan(handle)) fail_called_on("an image whose engine is gone", site);
        }
        return *handle.owner_;
    }

    // Handles as arguments

    template <class Self>
    static LayoutState& layout_of_argument(const Self& handle, const EngineState& engine,
                                           CallSite site = CallSite::current()) {
        if (handle.owner_ == nullptr) fail_null(noun(handle), site);
        if (!is_current(handle)) fail(ErrorCode::stale_handle, "cannot use " + stale_name(handle), site);
        if (&handle.owner_->engine_state != &engine) fail_foreign(noun(handle), "engine", site);
        return *owner(handle);
    }
    // The slot of an Instance, or the index of a Layer or Camera, which must be in `layout_state`.
    template <class Self>
    static std::uint32_t index_in(const LayoutState& layout_state, const Self& handle,
                                  CallSite site = CallSite::current()) {
        if (&layout_of_argument(handle, layout_state.engine_state, site) != &layout_state)
            fail_foreign(noun(handle), "layout", site);
        if constexpr (std::is_same_v<Self, Layer>) {
            if (!handle) fail(ErrorCode::stale_handle, "cannot use " + stale_name(handle), site);
        }
        return std::is_same_v<Self, Instance> ? slot_of(key(handle)) : index(handle);
    }
    static bool was_removed_from(const LayoutState& layout_state, const Layer& layer) {
        return layer.owner_ == &layout_state && high_half(layer.key_) == layout_state.world.serial() &&
               !layer;
    }
    // The id of an Image, Family or ObjectType, which must be from `engine`.
    template <class Self>
    static std::uint32_t index_in(const EngineState& engine, const Self& handle,
                                  CallSite site = CallSite::current()) {
        if (handle.owner_ == nullptr) fail_null(noun(handle), site);
        if (handle.owner_ != &engine) fail_foreign(noun(handle), "engine", site);
        return index(handle);
    }
    // `none` for a null image.
    static ImageId optional_image(const EngineState& engine, const Image& image,
                                  CallSite site = CallSite::current()) {
        // A new engine may have the address of an old one.
        if (image && is_orphan(image)) fail_foreign(noun(image), "engine", site);
        return image ? index_in(engine, image, site) : none;
    }
    static const Selector& selector(const LayoutState& layout_state, const Filter& filter,
                                    CallSite site = CallSite::current()) {
        if (filter.engine_ != nullptr && filter.engine_ != &layout_state.engine_state)
            fail_foreign("filter", "engine", site);
        return filter.selector_;
    }
    static DefaultComponent open(const AnyComponent& any) {
        return {any.type_, any.value_, any.copy_construct_};
    }
    static AnyComponent wrap(const DefaultComponent& component) {
        return {*component.type, component.value, component.copy_construct};
    }
    // `spec` lends its memory to the result.
    static ViewSpec view(const Layout& layout, const View& view, ViewSpec spec = {});

    [[noreturn]] static void fail_null(std::string_view noun, CallSite site = CallSite::current());
    [[noreturn]] static void fail_foreign(std::string_view noun, std::string_view home,
                                          CallSite site = CallSite::current());

private:
    static bool leads_to_migrant(const Instance& handle);
    static InstanceRef checked_migrant(const Instance& handle, CallSite site);
    static bool is_orphan(const Image& image) {
        return static_cast<const CachedAsset*>(image.asset_.get())->is_orphan();
    }

    static std::string_view noun(const Camera&) { return "camera"; }
    static std::string_view noun(const Family&) { return "family"; }
    static std::string_view noun(const Image&) { return "image"; }
    static std::string_view noun(const Input&) { return "input"; }
    static std::string_view noun(const Instance&) { return "instance"; }
    static std::string_view noun(const Layer&) { return "layer"; }
    static std::string_view noun(const Layout&) { return "layout"; }
    static std::string_view noun(const ObjectType&) { return "type"; }

    // Of a handle that is not null.
    static std::string stale_name(const Instance& handle);
    static std::string stale_name(const Layer& handle);
    template <class Self> static std::string stale_name(const Self& handle) {
        return removed_name(noun(handle));
    }
    static std::string removed_name(std::string_view noun);

    template <class Self> [[noreturn]] static void fail_stale(const Self& handle, CallSite site) {
        if (handle.owner_ == nullptr) fail_called_on_null(noun(handle), site);
        fail_called_on(stale_name(handle), site);
    }
    [[noreturn]] static void fail_called_on_null(std::string_view noun, CallSite site);
};

// Has `undo(layout_state)` called if the install or the state's constructor that is under way fails.
template <class Undo> void log_undo(LayoutState& layout_state, const Undo& undo) {
    UndoLog& log = layout_state.engine_state.undo_log();
    if (!log.is_open()) return;
    log.add([layout = Access::part<Layout>(layout_state), undo] {
        if (layout) undo(*Access::owner(layout));
    });
}

// Throws `invalid_argument` for an empty std::function.
template <class Function> void require_callback(const Function& fn, CallSite site = CallSite::current()) {
    if (!fn) Access::fail_null("callback", site);
}

}  // namespace strata::detail
