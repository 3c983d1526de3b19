#include "fuzz/files.hpp"

#include "support/scratch_dir.hpp"
#include "support/text_files.hpp"

#include <zlib.h>

#include <algorithm>

namespace strata::fuzz {

namespace fs = std::filesystem;

namespace {

struct ScratchWithPictures : test::ScratchDir {
    ScratchWithPictures() {
        for (const fs::path picture :
             {"examples/ledges.png", "player.png", "tactics/archer.png", "tactics/buildings.png"})
            test::write_text(*this / picture.filename(), project_file("assets" / picture));
    }
};

// The pictures stay as they are, so that no input depends on an earlier one.
bool is_plain_name(std::string_view name) {
    return !name.empty() && name.size() < 32 && !name.starts_with('.') && !name.ends_with(".png") &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") == std::string_view::npos;
}

// Removes and returns what comes before a separator, or else everything.
std::string_view take_until(std::string_view& text, std::string_view separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), part.size() + separator.size()));
    return part;
}

}  // namespace

std::string project_file(const fs::path& path) {
    require(fs::is_regular_file(PROJECT_FOLDER / path), "the project has " + path.string());
    return test::read_text(PROJECT_FOLDER / path);
}

Seeds seeds_in(const fs::path& folder) {
    Seeds seeds;
    for (const fs::path& file : fs::directory_iterator(PROJECT_FOLDER / folder))
        seeds[file.filename().string()] = test::read_text(file);
    return seeds;
}

Seeds written_seeds(std::string_view target) {
    Seeds seeds;
    for (const auto& [name, input] : seeds_in(fs::path("tests/fuzz/seeds") / target))
        seeds[fs::path(name).stem().string()] = input;
    return seeds;
}

fs::path scratch_file(std::string_view name) {
    static const ScratchWithPictures folder;
    return folder / name;
}

Bundle::Bundle(std::string_view input) {
    take_until(input, "=== ");
    while (!input.empty() && paths_.size() < 8) {
        const std::string_view name = take_until(input, "\n");
        const std::string_view file = take_until(input, "\n=== ");
        if (is_plain_name(name) && !may_lead_outside(file))
            std::ofstream(paths_.emplace_back(scratch_file(name)), std::ios::binary) << file;
    }
}

Bundle::~Bundle() {
    for (const fs::path& path : paths_) fs::remove(path);
}

bool is_packed(std::string_view input) {
    return input.starts_with("STRATA");
}

std::string with_right_checksum(std::string packed) {
    constexpr std::size_t start = 28, end = 32;
    if (packed.size() < end) return packed;
    const auto* bytes = reinterpret_cast<const Bytef*>(packed.data());
    const uLong sum = crc32_z(crc32_z(0, bytes, start), bytes + end, packed.size() - end);
    for (std::size_t at = start; at < end; ++at) packed[at] = static_cast<char>(sum >> 8 * (at - start));
    return packed;
}

}  // namespace strata::fuzz
