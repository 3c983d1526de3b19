// Placing a part: it is made as it first was, and then what play has changed takes the place of the rest.
#include "api/departure.hpp"
#include "base/scope_guard.hpp"
#include "base/scratch.hpp"
#include "streams/change_digest.hpp"
#include "streams/land.hpp"
#include "streams/subtrees.hpp"
#include "streams/travelling_listeners.hpp"

#include <numeric>

namespace strata::detail {
namespace {

std::uint64_t digest_of_name(std::string_view name) {
    Digest digest;
    digest.add(name);
    return digest.value();
}

std::optional<ChunkDigests> chunks_of(Instance instance) {
    const auto* const map = instance.find<const Tilemap>();
    return map != nullptr ? std::optional(ChunkEdits::digests(*map)) : std::nullopt;
}

// One tick's work on one part.
class PartMaker final : public PartPlacing {
public:
    PartMaker(Land& land, PlacedPart& placed, PostponedError& error)
        : land_(land), world_(land.layout.world), placed_(placed), error_(error), digest_(land.layout),
          seed_(digest_of(land.seed, digest_of_name(placed.part.name))) {}

    std::size_t advance(std::size_t budget) {
        const ScopeGuard if_a_step_throws([this] { remove_quietly(placed_.part.layout, stand_ins_); });
        hide_patches();
        while (placed_.stage == PlacedPart::Stage::making && placed_.step < placed_.plan->step_count() &&
               cost_ < budget) {
            cost_ += 1 + placed_.plan->run(placed_.step++, *this);
            remove_quietly(placed_.part.layout, std::exchange(stand_ins_, {}));
        }
        stack_newcomers(land_, placed_, newcomers_);
        show_patches();
        if (placed_.stage == PlacedPart::Stage::making && cost_ < budget) restore();
        while (placed_.stage == PlacedPart::Stage::entering && cost_ < budget) enter_next();
        return cost_;
    }

    const Part& part() const override { return placed_.part; }

    void make(std::string_view name_text, std::uint32_t stage, FunctionRef<void()> fn) override {
        const std::uint64_t name = digest_of_name(name_text);
        Scratch<std::size_t> earlier;
        for (auto [each, end] = placed_.by_name.equal_range(name); each != end; ++each)
            earlier.push_back(each->second);
        revise(earlier, [&] { spawn_under({name, stage, 0}, fn); });
    }

    void touch_up(FunctionRef<void()> fn) override {
        if (kept_ != nullptr && kept_->is_touch_up_spent) return;
        const std::vector<Native> before = placed_.natives;
        std::vector<std::size_t> all(before.size());
        std::iota(all.begin(), all.end(), 0);
        revise(all, [&] { spawn_under({touch_up_name(), 1, 0}, fn); });
        for (const std::size_t at : all) {
            Native& native = placed_.natives[at];
            native.is_touched_up = native.digest != before[at].digest || native.chunks != before[at].chunks;
        }
    }

    bool is_gone(std::string_view name) const override {
        // Another's hook may have destroyed it.
        if (const Native* const first = find_native({digest_of_name(name), 0, 0})) return !first->instance;
        return kept_ != nullptr && kept_->gone_names.contains(digest_of_name(name));
    }

    Instance find(std::string_view name) const override { return native_of({digest_of_name(name), 0, 0}); }

private:
    bool is_gone(const Origin& origin) const { return kept_ != nullptr && kept_->gone.contains(origin); }

    Native* find_native(const Origin& origin) const {
        for (auto [each, end] = placed_.by_name.equal_range(origin.name); each != end; ++each) {
            if (placed_.natives[each->second].origin == origin) return &placed_.natives[each->second];
        }
        return nullptr;
    }

    // Numbers what `fn` spawns from an origin on, but for what an inner call takes.
    void spawn_under(Origin next, FunctionRef<void()> fn) {
        // A stand-in that is made a second time goes by the same numbers, and anything else by further ones.
        const bool is_repeat =
            next.stage == 0 && !native_of(next) && (is_gone(next) || find_native(next) != nullptr);
        Scratch<std::tuple<Instance, Origin, bool>> made;
        const auto number = [&](InstanceKey key) {
            while (!is_repeat && find_native(next) != nullptr) ++next.number;
            const bool is_stand_in = is_gone(next) || find_native(next) != nullptr;
            if (!is_stand_in && kept_ != nullptr && kept_->wanted.contains(next))
                give_identity(land_.layout, key, kept_->wanted.at(next));
            made.emplace_back(Access::instance(land_.layout, key), next, is_stand_in);
            ++next.number;
        };
        const FunctionRef<void(InstanceKey)> hook(number);
        ScopeGuard if_it_throws([&] {
            for (const auto& each : made) stand_ins_.push_back(std::get<Instance>(each));
        });
        {
            const auto hooked = set_for_scope(land_.layout.spawned, &hook);
            const auto making = set_for_scope(hooks_.of_part, HookContext::OfPart::making);
            const auto seeded = set_for_scope(land_.layout.random,
                                              Random(digest_of(digest_of(seed_, next.name), next.stage)));
            fn();
        }
        if_it_throws.dismiss();
        for (const auto& [instance, origin, is_stand_in] : made) {
            if (instance && Access::owner(instance) == &land_.layout) claim(instance, origin, is_stand_in);
        }
    }

    void claim(Instance instance, const Origin& origin, bool is_stand_in) {
        ++cost_;
        instance.add(Streamed{});
        if (is_stand_in) {
            stand_ins_.push_back(instance);
            placed_.stand_ins.emplace_back(instance, origin);
            return;
        }
        newcomers_.push_back(instance);
        placed_.by_name.emplace(origin.name, placed_.natives.size());
        placed_.natives.push_back({instance, origin, digest_.of(instance), chunks_of(instance),
                                   has_resident_mark(world_, slot_of(Access::key(instance)))});
    }

    // What `fn` does to some natives is part of making them, unlike what play may have done meanwhile.
    void revise(std::span<const std::size_t> indices, FunctionRef<void()> fn) {
        struct Before {
            std::size_t index;
            bool is_unchanged;
            std::vector<ChunkPlace> edited;
        };
        std::vector<Before> all;
        for (const std::size_t index : indices) {
            const Native& native = placed_.natives[index];
            if (!native.instance) continue;
            const ChunkDigests none_yet;
            all.push_back({index, native.digest && native.digest == digest_.of(native.instance),
                           ChunkEdits::differences(native.chunks.value_or(none_yet),
                                                   chunks_of(native.instance).value_or(none_yet))});
        }
        fn();
        for (const Before& before : all) {
            Native& native = placed_.natives[before.index];
            if (!native.instance) {
                native.instance = {};  // it will be destroyed each time
                continue;
            }
            native.digest = before.is_unchanged ? digest_.of(native.instance) : std::nullopt;
            native.was_resident |= has_resident_mark(world_, slot_of(Access::key(native.instance)));
            native.chunks = chunks_of(native.instance);
            if (!native.chunks) continue;
            for (const ChunkPlace& place : before.edited) (*native.chunks)[place] = 0;
        }
    }

    void restore() {
        if (kept_ != nullptr) restore_kept();
        placed_.plan.reset();
        placed_.by_name = {};
        placed_.stand_ins = {};
        placed_.stage = PlacedPart::Stage::entering;
        placed_.step = 0;
    }

    Instance native_of(const Origin& origin) const {
        const Native* const native = find_native(origin);
        return native != nullptr && native->instance ? native->instance : Instance();
    }

    Tilemap* map_of(const TilePatch& patch) const {
        const Instance instance = native_of(patch.map);
        return instance ? instance.find<Tilemap>() : nullptr;
    }

    // Play meets a half placed part with its edited tiles, and may edit them further. The steps meet it
    // without.
    void show_patches() const {
        if (placed_.stage != PlacedPart::Stage::making) return;
        for (TilePatch& patch : land_.kept.patches_of(placed_.part.name)) {
            if (Tilemap* const map = map_of(patch))
                patch.hidden = ChunkEdits::exchange(*map, patch.chunk, patch.runs);
        }
    }
    void hide_patches() const {
        for (TilePatch& patch : land_.kept.patches_of(placed_.part.name)) {
            const std::optional<std::string> hidden = std::exchange(patch.hidden, std::nullopt);
            if (Tilemap* const map = hidden ? map_of(patch) : nullptr)
                patch.runs = ChunkEdits::exchange(*map, patch.chunk, *hidden);
        }
    }

    // Nothing that is kept changes until the last step that can fail.
    void restore_kept() {
        Parcel parcel;
        std::vector<Instance> covers;
        std::optional<Unpacking> unpacking;
        land_.kept.edit(placed_.part.name, [&](KeptPart& kept) {
            parcel = std::move(kept.parcel);
            ScopeGuard put_back([&] { kept.parcel = std::move(parcel); });
            if (parcel.member_count > 0) unpacking.emplace(parcel, land_.layout);
            put_back.dismiss();
            covers = std::exchange(kept.covers, {});
            kept.parcel = {};
            kept.wanted = {};
            kept.patches = {};
        });
        kept_ = land_.kept.find(placed_.part.name);
        if (unpacking) placed_.guests = unpacking->instances();
        Replacements originals;
        for (const auto& [stand_in, origin] : placed_.stand_ins) {
            if (is_gone(origin) && kept_->gone.at(origin) != Instance())
                originals[stand_in] = kept_->gone.at(origin);
        }
        replace_held_handles(land_.layout, originals);

        stack_guests(covers);
        cost_ += placed_.guests.size();
        if (unpacking) unpacking->finish(error_);
        for (const Instance guest : placed_.guests) {
            if (guest) guest.add(Streamed{});
        }
    }

    void stack_guests(std::span<const Instance> covers) const {
        std::vector<std::tuple<std::int64_t, Slot, Slot>> covered;
        for (std::size_t at = 0; at < covers.size(); ++at) {
            const Instance guest = placed_.guests[at];
            const Slot slot = slot_of(Access::key(guest));
            if (covers[at] && covers[at].layer() == guest.layer() && world_.followers.leader(slot) == slot)
                covered.emplace_back(world_.z_order().key(slot), slot, slot_of(Access::key(covers[at])));
        }
        std::ranges::sort(covered);
        stack_newcomers(land_, placed_, placed_.guests);
        for (const auto& [key, guest, cover] : covered)
            world_.followers.move_beside(guest, cover, ZSide::below);
    }

    void enter_next() {
        const std::size_t index = placed_.step++;
        const bool is_native = index < placed_.natives.size();
        if (index >= placed_.natives.size() + placed_.guests.size()) {
            placed_.stage = PlacedPart::Stage::whole;
            placed_.step = 0;
            return;
        }
        const Instance instance =
            is_native ? placed_.natives[index].instance : placed_.guests[index - placed_.natives.size()];
        if (!instance) return;
        instance.get<Streamed>().has_entered = true;
        const auto& on_enter = land_.definition->options.on_enter;
        if (!on_enter) return;
        ++cost_;
        const auto entering = set_for_scope(hooks_.subject, Access::identity(instance).key);
        const auto call = [&] { error_.run([&] { on_enter(instance); }); };
        is_native ? revise({&index, 1}, call) : call();
    }

    Land& land_;
    World& world_;
    PlacedPart& placed_;
    PostponedError& error_;
    ChangeDigest digest_;
    std::uint64_t seed_;
    HookContext& hooks_ = land_.layout.engine_state.listeners().hooks;
    const KeptPart* kept_ = land_.kept.find(placed_.part.name);
    std::vector<Instance> newcomers_;
    std::vector<Instance> stand_ins_;  // of the step under way
    std::size_t cost_ = 0;
};

}  // namespace

std::uint64_t touch_up_name() {
    return digest_of_name({});
}

std::size_t advance_part(Land& land, PlacedPart& part, std::size_t budget, PostponedError& error) {
    return PartMaker(land, part, error).advance(budget);
}

void give_up_part(PlacedPart& part) {
    std::vector<Instance> made(part.natives.size());
    std::ranges::transform(part.natives, made.begin(), &Native::instance);
    remove_quietly(part.part.layout, made);
    set_listeners_aside(Access::owner(part.part.layout)->engine_state, {}, party_of(made));
    part = {.part = std::move(part.part), .id = part.id, .stage = PlacedPart::Stage::failed};
}

void withdraw_part(Land& land, PlacedPart& part) {
    std::vector<Instance> brought = part.guests;
    land.kept.edit(part.part.name, [&](KeptPart& kept) {
        for (const Native& native : part.natives) {
            brought.push_back(native.instance);
            if (native.instance && !Access::is_direct(native.instance))
                kept.wanted[native.origin] = native.instance;
        }
    });
    end_listeners(land.layout.engine_state, party_of(brought));
    remove_quietly(part.part.layout, part.guests);
    give_up_part(part);
    part.stage = PlacedPart::Stage::withdrawn;
}

}  // namespace strata::detail
