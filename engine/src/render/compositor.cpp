#include "render/compositor.hpp"

#include "render/vertex_colors.hpp"

#include <bit>

namespace strata::detail {
namespace {

constexpr Color nothing{0, 0, 0, 0};

// What is wanted of the things that are drawn.
//
// One alpha cannot say how much of each channel behind a multiplying or screening sprite gets through. A
// group with such sprites is therefore two pictures: its *filter*, which is what it lets through, and its
// colours.
enum class Aspect : std::uint8_t {
    colors,
    normals,
    filter,
    tints,       // the filter without what merely covers
    multiplies,  // and without what screens
};

// Nothing if it plays no part in that aspect.
std::optional<BlendOp> blend_op_for(Aspect aspect, BlendOp blend_op) {
    if (aspect == Aspect::colors || blend_op == BlendOp::erase) return blend_op;
    if (aspect == Aspect::normals)
        return blend_op == BlendOp::over || blend_op == BlendOp::atop ? std::optional(blend_op)
                                                                      : std::nullopt;
    if (blend_op == BlendOp::multiply) return blend_op;
    if (blend_op == BlendOp::screen && aspect != Aspect::multiplies) return BlendOp::shade_by_color;
    if (blend_op == BlendOp::over && aspect == Aspect::filter) return BlendOp::shade;
    return std::nullopt;
}

struct Stage {
    PictureIndex picture = none;
    PixelRect clip{};
    Aspect aspect = Aspect::colors;

    bool operator==(const Stage&) const = default;
};

class Compositor {
public:
    Compositor(const DrawList& list, Painter& painter) : list_(list), painter_(painter) {}

    // With a `backdrop`, the view's effects take that in too.
    std::uint64_t draw_view(std::optional<Color> backdrop) {
        const auto hidden = std::ranges::find(list_.passes, false, &Pass::is_shown);
        const std::span<const Pass> shown{list_.passes.begin(), hidden};
        const Stage surface{.clip = whole_};
        if (list_.effects.count == 0) {
            draw_stack(surface, shown);
        } else {
            draw_group(
                surface, {.effects = list_.effects}, !backdrop && has_filter(shown),
                [&](const Stage& stage) { draw_stack(stage, shown); }, backdrop.value_or(nothing));
        }
        flush();
        return calls_;
    }

private:
    using Body = FunctionRef<void(const Stage&)>;

    // Has one of the painter's pictures for as long as it lives.
    class Picture {
    public:
        explicit Picture(Compositor& owner) : owner_(owner) {
            index = static_cast<PictureIndex>(std::countr_one(owner.pictures_in_use_));
            owner.pictures_in_use_ |= std::uint64_t{1} << index;
        }
        Picture(Compositor& owner, Color fill) : Picture(owner) { owner.select({index, owner.whole_}, fill); }
        Picture(const Picture&) = delete;
        Picture& operator=(const Picture&) = delete;
        ~Picture() { owner_.pictures_in_use_ &= ~(std::uint64_t{1} << index); }

        PictureIndex index;

    private:
        Compositor& owner_;
    };

    bool has_any(const Pass& pass, BlendOp one, BlendOp other) const {
        return std::ranges::any_of(list_.batches_of(pass), [&](const Batch& batch) {
            return batch.blend_op == one || batch.blend_op == other;
        });
    }
    bool has_filter(const Pass& pass) const { return has_any(pass, BlendOp::multiply, BlendOp::screen); }
    bool has_filter(std::span<const Pass> passes) const {
        return std::ranges::any_of(passes, [this](const Pass& pass) {
            return pass.blend == Blend::multiply || pass.blend == Blend::screen || has_filter(pass);
        });
    }
    static bool is_plain(const Pass& pass) {
        return pass.opacity == 255 && pass.blend == Blend::normal && pass.effects.count == 0 &&
               pass.mask == none;
    }
    // An effect may make something out of nothing.
    static bool is_blank(const Pass& pass) { return pass.batch_count == 0 && pass.effects.count == 0; }

    // Layers that erase or draw atop work on the layers behind them, and not on the background.
    void draw_stack(const Stage& stage, std::span<const Pass> passes) {
        std::size_t count = passes.size();
        while (count > 0 && passes[count - 1].blend < Blend::erase) --count;
        const std::span<const Pass> apart = passes.first(count);
        if (count > 0)
            draw_group(stage, {}, has_filter(apart), [&](const Stage& own) { draw_layers(own, apart); });
        draw_layers(stage, passes.subspan(count));
    }

    // Lit layers in a row are lit together.
    void draw_layers(const Stage& stage, std::span<const Pass> passes) {
        while (!passes.empty()) {
            const auto ends_run = [](const Pass& pass) {
                return !is_blank(pass) && !(pass.is_lit && is_plain(pass));
            };
            const std::span<const Pass> run{passes.begin(), std::ranges::find_if(passes, ends_run)};
            if (run.empty()) {
                draw_layer(stage, passes.front());
            } else if (!std::ranges::all_of(run, is_blank)) {
                draw_group(stage, {.is_lit = true}, has_filter(run), [&](const Stage& own) {
                    for (Pass pass : run) {
                        pass.is_lit = false;
                        draw_layer(own, pass);
                    }
                });
            }
            passes = passes.subspan(std::max<std::size_t>(run.size(), 1));
        }
    }

    void draw_layer(Stage stage, const Pass& pass) {
        if (pass.clip) stage.clip = pixels_within(pass.clip->rect(), stage.clip);
        if (stage.clip.empty() || is_blank(pass)) return;
        const auto body = [&](const Stage& own) {
            for (const Batch& batch : list_.batches_of(pass)) draw_batch(own, batch);
        };
        if (is_plain(pass) && !pass.is_lit && !has_any(pass, BlendOp::erase, BlendOp::atop))
            return body(stage);
        draw_group(stage, pass, has_filter(pass), body);
    }

    // Draws `body` by itself, and mixes the result in as `look` says.
    void draw_group(const Stage& stage, const Pass& look, bool filters, Body body, Color fill = nothing) {
        const bool is_normals = stage.aspect == Aspect::normals;
        const PixelRect needed = look.effects.count > 0 ? whole_ : stage.clip;
        Picture colors{*this, fill};
        body({colors.index, needed, is_normals ? Aspect::normals : Aspect::colors});
        if (look.is_lit) illuminate({colors.index, needed}, body);
        apply(look.effects, colors);

        const Color opacity{look.opacity, look.opacity, look.opacity, look.opacity};
        const bool is_normal = look.blend == Blend::normal;
        if (filters && !is_normals) {
            // What an effect has made of the colours covers in place of what was drawn.
            const Aspect aspect = !is_normal               ? Aspect::multiplies
                                  : look.effects.count > 0 ? Aspect::tints
                                                           : Aspect::filter;
            const Picture filter{*this, Color{}};
            body({filter.index, stage.clip, aspect});
            if (aspect == Aspect::tints) mix({filter.index, stage.clip}, colors, BlendOp::shade);
            apply_mask(look.mask, {filter.index, stage.clip});
            mix(stage, filter, BlendOp::multiply, opacity);
        }
        apply_mask(look.mask, {colors.index, stage.clip});
        const BlendOp blend_op =
            is_normal && filters && !is_normals ? BlendOp::glow : blend_op_of(look.blend);
        mix(stage, colors, blend_op,
            look.blend == Blend::additive ? Color{opacity.r, opacity.g, opacity.b, 0} : opacity);
    }

    // A product's factors can be taken one by one, so a chain of masks needs only one more picture at a time.
    void apply_mask(std::uint32_t mask, const Stage& stage) {
        for (; mask != none; mask = list_.passes[mask].mask) {
            Pass alone = list_.passes[mask];
            alone.blend = Blend::normal;
            alone.is_lit = false;
            alone.mask = none;
            const Picture alpha{*this, nothing};
            draw_layer({alpha.index, stage.clip}, alone);
            mix(stage, alpha, BlendOp::mask);
        }
    }

    void illuminate(const Stage& stage, Body body) {
        if (list_.has_normals && !list_.light_batches.empty()) {
            const Picture normals{*this, flat_normal};
            body({normals.index, stage.clip, Aspect::normals});
            const Picture map{*this, list_.ambient};
            for (const Batch& batch : list_.light_batches)
                calls_ += painter_.shading()->draw_light(batch, normals.index);
            return mix(stage, map, BlendOp::illuminate);
        }
        if (!flat_light_map_) {
            flat_light_map_.emplace(*this, list_.ambient);
            for (const Batch& batch : list_.light_batches) calls_ += painter_.draw(batch);
        }
        mix(stage, *flat_light_map_, BlendOp::illuminate);
    }

    void apply(Chain chain, Picture& picture) {
        std::span<const Shading> rest = std::span{list_.shadings}.subspan(chain.first, chain.count);
        while (!rest.empty()) {
            const auto passes = static_cast<std::size_t>(rest.front().material->passes);
            Picture result{*this, nothing};
            calls_ += painter_.shading()->draw_through(rest.front(), picture.index, picture.index);
            for (const Shading& pass : rest.subspan(1, passes - 1)) {
                Picture next{*this, nothing};
                calls_ += painter_.shading()->draw_through(pass, result.index, picture.index);
                std::swap(next.index, result.index);
            }
            std::swap(result.index, picture.index);
            rest = rest.subspan(passes);
        }
    }

    void draw_batch(const Stage& stage, Batch batch) {
        const std::optional<BlendOp> blend_op = blend_op_for(stage.aspect, batch.blend_op);
        if (!blend_op) return;
        if (batch.kind == Batch::Kind::whole) return draw_whole(stage, list_.wholes[batch.first], *blend_op);
        batch.blend_op = *blend_op;
        select(stage);
        if (waiting_ && waiting_->runs_into(batch)) {
            waiting_->count += batch.count;
        } else {
            flush();
            waiting_ = batch;
        }
        if (*blend_op == BlendOp::erase) fill_holes(stage);
    }

    void draw_whole(const Stage& stage, const Whole& whole, BlendOp blend_op) {
        const auto draw_inner = [&](const Stage& into) {
            for (const Batch& batch : list_.batches_of(whole)) draw_batch(into, batch);
        };
        if (stage.aspect == Aspect::normals) {  // no material moves those
            if (whole.quad.tint.a > 0 && blend_op != BlendOp::erase) draw_inner(stage);
            return;
        }
        const Picture alone{*this};
        select({alone.index, whole.region});
        painter_.shading()->clear_clip();
        draw_inner({alone.index, whole.region});
        select(stage);
        calls_ += painter_.shading()->draw_whole(whole, blend_op, alone.index);
        if (blend_op == BlendOp::erase) fill_holes(stage);
    }

    void mix(const Stage& stage, const Picture& picture, BlendOp wanted, Color tint = {}) {
        const std::optional<BlendOp> blend_op = blend_op_for(stage.aspect, wanted);
        if (!blend_op) return;
        select(stage);
        flush();
        painter_.mix(picture.index, *blend_op, tint);
        ++calls_;
        if (*blend_op == BlendOp::erase) fill_holes(stage);
    }

    // Where a filter has been erased, everything gets through.
    void fill_holes(const Stage& stage) {
        if (stage.aspect >= Aspect::filter)
            mix({stage.picture, stage.clip}, Picture{*this, Color{}}, BlendOp::under);
    }

    void select(const Stage& stage, std::optional<Color> fill = std::nullopt) {
        if (!fill && stage == selected_) return;
        flush();
        painter_.draw_into(stage.picture, stage.clip, fill);
        selected_ = stage;
    }

    // A batch waits, since the next layer's first may run on from it.
    void flush() {
        if (const std::optional<Batch> batch = std::exchange(waiting_, std::nullopt))
            calls_ += selected_.aspect == Aspect::normals ? painter_.shading()->draw_normals(*batch)
                                                          : painter_.draw(*batch);
    }

    const DrawList& list_;
    Painter& painter_;
    PixelRect whole_{{}, list_.size};
    Stage selected_{.clip = whole_};
    std::optional<Batch> waiting_;
    std::uint64_t pictures_in_use_ = 0;  // groups nest only a few deep
    std::optional<Picture> flat_light_map_;
    std::uint64_t calls_ = 0;
};

}  // namespace

std::uint64_t paint(const DrawList& list, Painter& painter, PageIndex target, const PixelRect& area,
                    std::optional<Color> background) {
    painter.begin(list, target, area, background && list.effects.count > 0 ? nothing : background);
    const std::uint64_t calls = Compositor{list, painter}.draw_view(background);
    painter.end();
    return calls;
}

}  // namespace strata::detail
