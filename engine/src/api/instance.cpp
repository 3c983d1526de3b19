// An instance's own properties. Its overlaps, order, relatives and components have files of their own.
#include "api/checked_instance.hpp"
#include "base/check.hpp"

namespace strata {

using namespace detail;

namespace {

// Whether an instance's pose can be read as it is stored, which takes no call.
bool is_plain(const Instance& instance) {
    const InstanceRef held = Access::identity(instance);
    return Access::is_direct(instance) && !held.layout->world.data(slot_of(held.key)).related;
}

bool is_finite(Double2 value) {
    return both_below(magnitudes(value), Double2(HUGE_VAL));
}

// Apart, so that the usual way saves no registers for what this calls.
template <class Fn>
[[gnu::noinline]] decltype(auto) the_long_way(Instance instance, Fn fn, CallSite site = CallSite::current()) {
    return fn(CheckedInstance(instance, site), site);
}

void move_to(const CheckedInstance& self, Vec2 position) {
    const bool jumps = !self.layout_state.ticking && position != self.settled().data().position;
    self.world.set_position(self.slot, position);
    if (jumps) self.tell_of_jump();
}

// What a game sets holds until the next frame of a clip, so that frame has to be stepped.
void end_timing(const CheckedInstance& self) {
    if (self.appearance().timed)
        self.layout_state.end_timing(Access::instance(self.layout_state, self.data().key));
}

void tell_of_rearrangement(const CheckedInstance& self, Instance instance) {
    if (self.layout_state.rearranged != nullptr && self.appearance().has_drawable)
        self.layout_state.rearranged(instance, instance.parent());
}

}  // namespace

bool Instance::alive() const {
    if (owner_ == nullptr) return false;
    const Whereabouts now = owner_->world.identities.locate(key_);
    return now.world->alive(now.key);
}

void Instance::destroy() const {
    // One that is away is refused, since it would return as if nothing had happened.
    if (!alive() && !Access::is_awaited(*this)) return;
    const CheckedInstance self(*this);
    self.world.destroy(self.slot);
}

bool Instance::leaving() const {
    return CheckedInstance(*this).data().departs;
}

ObjectType Instance::type() const {
    const CheckedInstance self(*this);
    return Access::make<ObjectType>(self.layout_state.engine_state, self.data().type);
}

const Vec2& Instance::stored_position() const {
    if (is_plain(*this)) return owner_->world.data(slot_of(key_)).position;
    return the_long_way(*this, [](const CheckedInstance& self, CallSite) -> const Vec2& {
        return self.settled().data().position;
    });
}

void Instance::set_position(Vec2 position) const {
    const Double2 to(position.x, position.y);
    if (is_plain(*this) && is_finite(to) && owner_->world.try_set_position(slot_of(key_), to)) return;
    the_long_way(*this, [position](const CheckedInstance& self, CallSite site) {
        move_to(self, finite(position, "the position", site));
    });
}

void Instance::move_by(Vec2 offset) const {
    if (is_plain(*this)) {
        const Double2 to = Double2(owner_->world.data(slot_of(key_)).position) + Double2(offset.x, offset.y);
        if (is_finite(to) && owner_->world.try_set_position(slot_of(key_), to)) return;
    }
    the_long_way(*this, [offset](const CheckedInstance& self, CallSite site) {
        move_to(self, finite(self.settled().data().position + offset, "the moved position", site));
    });
}

void Instance::teleport(Vec2 position) const {
    const CheckedInstance self(*this);
    const Vec2 now = self.settled().data().position;
    const Vec2 start = self.layout_state.ticking ? self.world.previous_position(self.slot) : now;
    self.world.teleport(self.slot, finite(position, "the position"));
    if (position != start) self.tell_of_jump();
}

double Instance::angle() const {
    if (is_plain(*this)) return owner_->world.rotation(slot_of(key_)).angle();
    return the_long_way(
        *this, [](const CheckedInstance& self, CallSite) { return self.settled().rotation().angle(); });
}

void Instance::set_angle(double degrees) const {
    // What is slanted is finite.
    if (is_plain(*this) && owner_->world.try_set_angle(slot_of(key_), degrees)) return;
    the_long_way(*this, [degrees](const CheckedInstance& self, CallSite site) {
        self.world.set_angle(self.slot, finite(degrees, "the angle", site));
    });
}

Vec2 Instance::size() const {
    return CheckedInstance(*this).data().size;
}

void Instance::set_size(Vec2 size) const {
    const CheckedInstance self(*this);
    self.world.set_size(self.slot, not_negative(size, "the size"));
}

void Instance::snap_size(Vec2 size) const {
    const CheckedInstance self(*this);
    self.world.snap_size(self.slot, not_negative(size, "the size"));
}

Vec2 Instance::scale() const {
    return CheckedInstance(*this).settled().transform().scale;
}

void Instance::set_scale(Vec2 scale) const {
    const CheckedInstance self(*this);
    self.world.set_scale(self.slot, finite(scale, "the scale"));
}

Vec2 Instance::origin() const {
    return CheckedInstance(*this).transform().origin;
}

void Instance::set_origin(Vec2 origin) const {
    const CheckedInstance self(*this);
    finite(origin, "the origin");
    end_timing(self);
    self.world.set_origin(self.slot, origin);
}

glm::bvec2 Instance::flip() const {
    return CheckedInstance(*this).settled().transform().flip;
}

void Instance::set_flip(bool x, bool y) const {
    const CheckedInstance self(*this);
    self.world.set_flip(self.slot, {x, y});
}

Vec2 Instance::previous_position() const {
    const CheckedInstance self(*this);
    return self.settled().world.previous_position(self.slot);
}

double Instance::previous_angle() const {
    const CheckedInstance self(*this);
    return self.settled().world.previous_angle(self.slot);
}

Rect Instance::shape_bounds() const {
    const CheckedInstance self(*this);
    return self.settled().world.shape_bounds(self.data());
}

Rect Instance::bounds() const {
    const CheckedInstance self(*this);
    return self.settled().world.pose(self.slot).bounds();
}

Image Instance::image() const {
    const CheckedInstance self(*this);
    return Access::image(self.layout_state.engine_state, self.world.image(self.slot));
}

void Instance::set_image(const Image& image) const {
    const CheckedInstance self(*this);
    const ImageId id = Access::optional_image(self.layout_state.engine_state, image);
    end_timing(self);
    self.world.set_image(self.slot, id);
    tell_of_rearrangement(self, *this);
}

bool Instance::visible() const {
    const CheckedInstance self(*this);
    return self.world.followers.own_visible(self.slot);
}

void Instance::set_visible(bool visible) const {
    const CheckedInstance self(*this);
    if (visible == self.world.followers.own_visible(self.slot)) return;
    self.world.followers.set_visible(self.slot, visible);
    tell_of_rearrangement(self, *this);
}

bool Instance::shown() const {
    return CheckedInstance(*this).appearance().visible;
}

double Instance::opacity() const {
    const CheckedInstance self(*this);
    return self.world.followers.own_opacity(self.slot);
}

void Instance::set_opacity(double opacity) const {
    const CheckedInstance self(*this);
    self.world.followers.set_opacity(self.slot, std::clamp(finite(opacity, "the opacity"), 0.0, 1.0));
}

double Instance::shown_opacity() const {
    return CheckedInstance(*this).appearance().opacity;
}

Color Instance::tint() const {
    return CheckedInstance(*this).appearance().tint;
}

void Instance::set_tint(Color tint) const {
    CheckedInstance(*this).edit_appearance().tint = tint;
}

Color Instance::flash() const {
    return CheckedInstance(*this).appearance().flash;
}

void Instance::set_flash(Color flash) const {
    CheckedInstance(*this).edit_appearance().flash = flash;
}

Blend Instance::blend() const {
    return CheckedInstance(*this).appearance().blend;
}

void Instance::set_blend(Blend blend) const {
    CheckedInstance(*this).edit_appearance().blend = known(blend, Blend::atop, "the blend mode");
}

Layout Instance::layout() const {
    return Access::part<Layout>(Access::layout_state(*this));
}

bool Instance::collides() const {
    return CheckedInstance(*this).data().collides;
}

void Instance::set_collides(bool collides) const {
    const CheckedInstance self(*this);
    self.world.set_collides(self.slot, collides);
}

Shape Instance::shape() const {
    return CheckedInstance(*this).transform().shape;
}

void Instance::set_shape(const Shape& shape) const {
    const CheckedInstance self(*this);
    end_timing(self);
    self.world.set_shape(self.slot, shape);
}

}  // namespace strata
