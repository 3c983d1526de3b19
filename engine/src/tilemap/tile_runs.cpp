#include "tilemap/tile_runs.hpp"

namespace strata::detail {
namespace {

constexpr int orientation_bits = 6;
constexpr std::uint32_t orientation_mask = (1U << orientation_bits) - 1;

void put_run_number(std::string& bytes, std::uint32_t number) {
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
}

// Four bytes at most, which hold the highest id.
std::optional<std::uint32_t> take_run_number(std::string_view& bytes) {
    std::uint32_t number = 0;
    for (int shift = 0; shift < 28 && !bytes.empty(); shift += 7) {
        const std::uint32_t byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80) return number;
    }
    return std::nullopt;
}

void put_run(std::string& bytes, TileRun run) {
    const std::uint32_t orientation = run.tile & orientation_mask;
    put_run_number(bytes, (run.tile >> orientation_bits) * 4 + (orientation != 0 ? 2 : 0) +
                              (run.length > 1 ? 1 : 0));
    if (orientation != 0) put_run_number(bytes, orientation);
    if (run.length > 1) put_run_number(bytes, run.length);
}

}  // namespace

void write_tile_runs(const TileChunks::Rows& rows, std::string& bytes) {
    bytes.clear();
    TileRun run{rows[0][0], 0};
    for (const auto& row : rows) {
        for (const PackedTile tile : row) {
            if (tile != run.tile) put_run(bytes, std::exchange(run, {tile, 0}));
            ++run.length;
        }
    }
    put_run(bytes, run);
}

std::optional<TileRun> take_tile_run(std::string_view& bytes) {
    const std::optional<std::uint32_t> head = take_run_number(bytes);
    if (!head) return std::nullopt;
    const std::optional<std::uint32_t> orientation = (*head & 2) != 0 ? take_run_number(bytes) : 0U;
    const std::optional<std::uint32_t> length = (*head & 1) != 0 ? take_run_number(bytes) : 1U;
    if (!orientation || !length || *orientation > orientation_mask) return std::nullopt;
    const std::uint32_t id = *head / 4;
    return TileRun{id == 0 ? 0 : id << orientation_bits | *orientation, *length};
}

}  // namespace strata::detail
