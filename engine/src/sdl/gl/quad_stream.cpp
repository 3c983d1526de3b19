#include "sdl/gl/quad_stream.hpp"

#include <algorithm>

namespace strata::detail {

GlQuadStream::~GlQuadStream() {
    for (const Block& block : blocks_) {
        if (block.fence != nullptr && !gl_.is_lost()) gl_.delete_sync(block.fence);
    }
}

GlPlace GlQuadStream::take(const QuadBuffer& quads) {
    largest_ = std::max(largest_, quads.room_needed());
    if (quads.empty()) return {};
    if (quads.begin() != room_.data()) return upload_records<Quad>(gl_, copy_, {quads.begin(), quads.size()});
    const GlPlace place{current_->buffer.name(), current_->memory.size() - room_.size()};
    room_ = room_.subspan(quads.size());
    return place;
}

void GlQuadStream::advance() {
    constexpr std::size_t least_capacity = 4096;
    const std::size_t needed = largest_ + largest_ / 4;
    if (!maps_ || room_.size() >= needed) return;

    const auto next =
        std::ranges::find_if(blocks_, [&](Block& block) { return &block != current_ && is_free(block); });
    if (current_ != nullptr) current_->fence = gl_.fence_sync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    current_ = nullptr;
    room_ = {};
    if (next == blocks_.end()) return;
    if (next->memory.size() < needed) remake(*next, std::max(least_capacity, needed + needed / 4));
    current_ = &*next;
    room_ = next->memory;
}

bool GlQuadStream::is_free(Block& block) const {
    if (block.fence == nullptr) return true;
    const GLenum status = gl_.client_wait_sync(block.fence, 0, 0);
    if (status != GL_ALREADY_SIGNALED && status != GL_CONDITION_SATISFIED) return false;
    gl_.delete_sync(std::exchange(block.fence, nullptr));
    return true;
}

// The quads' pages are read back, which takes the processor's own cached memory.
void GlQuadStream::remake(Block& block, std::size_t capacity) {
    constexpr GLbitfield access =
        GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const auto bytes = static_cast<GLsizeiptr>(capacity * sizeof(Quad));
    block = {.buffer = {gl_, GlObject::Kind::buffer}, .memory = {}};
    gl_.bind_buffer(GL_ARRAY_BUFFER, block.buffer.name());
    gl_.buffer_storage(GL_ARRAY_BUFFER, bytes, nullptr, access | GL_CLIENT_STORAGE_BIT);
    auto* const first = static_cast<Quad*>(gl_.map_buffer_range(GL_ARRAY_BUFFER, 0, bytes, access));
    maps_ = first != nullptr;
    if (maps_) {
        block.memory = {first, capacity};
    } else {
        block = {};
    }
}

}  // namespace strata::detail
