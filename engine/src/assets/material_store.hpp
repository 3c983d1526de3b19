// An engine's materials, and how the lower floors read an Effect.
#pragma once

#include "base/ids.hpp"

#include <strata/material.hpp>

#include <deque>
#include <span>

namespace strata::detail {

class EngineState;

struct MaterialData {
    static constexpr std::size_t most_params = 32, most_images = 3, instance_floats = 8;
    static constexpr int most_passes = 16, most_image_side = 2046;
    static constexpr double widest_margin = 64;

    // `none` if there is no such parameter.
    std::uint32_t find(std::string_view param) const;
    // What messages call its source.
    std::string source_name() const;
    // Throws `not_found`, `bad_file` or `limit_exceeded`, and then changes nothing.
    void read_file();

    EngineState* engine = nullptr;  // only the handles look inside
    std::uint32_t index = 0;
    std::string name{};
    std::string source{};
    std::uint64_t revision = 1;  // of the source
    std::filesystem::path file{};
    std::filesystem::file_time_type written{};
    std::vector<Param> params{};  // its images too
    double margin = 0;
    int passes = 1;
    bool whole = false;
    // Kept for the painters, so that it outlasts a reset of their device.
    mutable std::string last_good_source{};
    mutable std::uint64_t logged_revision = 0;  // the latest whose mistake has been logged
};

// How many numbers a value of a kind is.
constexpr std::size_t float_count(ParamValue::Kind kind) {
    constexpr std::array<std::size_t, 4> counts{1, 2, 4, 0};
    return counts[static_cast<std::size_t>(kind)];
}

class MaterialStore {
public:
    // Checks all but the parameters' values.
    MaterialData& define(const MaterialDef& def, EngineState* engine);
    // A built-in one is defined when it is first asked for. Null if there is neither.
    MaterialData* find(std::string_view name, EngineState* engine);
    const std::deque<MaterialData>& all() const { return materials_; }

    // Reads the files that have changed. It looks only a few times a second, however often it is called.
    void follow_files();

private:
    std::deque<MaterialData> materials_;
    std::chrono::steady_clock::time_point next_look_{};
};

struct EffectAccess {
    static Material handle(MaterialData& data) {
        Material material;
        material.data_ = &data;
        return material;
    }
    // Null for a null handle.
    static MaterialData* data(Material material) { return material.data_; }
    static const MaterialData& data(const Effect& effect) { return *effect.material_.data_; }

    // Of the material's parameter at an index.
    static const ParamValue& value(const Effect& effect, std::size_t param) {
        for (const Effect::Setting& setting : effect.settings_) {
            if (setting.param == param) return setting.value;
        }
        return data(effect).params[param].value;
    }
    // A colour's channels run up to 255.
    static const std::array<double, 4>& numbers(const ParamValue& value) { return value.numbers_; }
    // `none` for a null image.
    static ImageId image(const ParamValue& value) {
        return value.image_ ? low_half(value.image_.key_) : none;
    }
};

}  // namespace strata::detail
