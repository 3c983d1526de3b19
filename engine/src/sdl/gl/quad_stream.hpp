// Brings each list's quads to the graphics card, and never waits for it.
//
// Where buffers can stay mapped, the batcher writes straight into one, and nothing is copied. Lists follow
// each other in a block until it is full, and a fence then tells when it may be written again. A list that
// finds no room is copied into a buffer whose old memory the driver keeps for as long as it needs it.
#pragma once

#include "render/quad_buffer.hpp"
#include "sdl/gl/record_array.hpp"

namespace strata::detail {

class GlQuadStream {
public:
    explicit GlQuadStream(const GlContext& gl) : gl_(gl), maps_(gl.features.has_persistent_maps) {}
    GlQuadStream(const GlQuadStream&) = delete;
    GlQuadStream& operator=(const GlQuadStream&) = delete;
    ~GlQuadStream();

    // Where the next list is best written. It may be empty, and it calls nothing of OpenGL's.
    std::span<Quad> room() const { return room_; }
    // Says where a list is, having copied it unless it was written into the room.
    GlPlace take(const QuadBuffer& quads);
    // Due once that list has been drawn. It finds room for one as large as any so far.
    void advance();

private:
    struct Block {
        GlObject buffer;
        std::span<Quad> memory;
        GLsync fence = nullptr;  // passed when the last draw from it is done
    };

    bool is_free(Block& block) const;
    void remake(Block& block, std::size_t capacity);

    const GlContext& gl_;
    bool maps_;
    GlObject copy_{gl_, GlObject::Kind::buffer};
    std::array<Block, 8> blocks_{};  // only as many are made as the card is behind
    Block* current_ = nullptr;
    std::span<Quad> room_;  // the end of the current block
    std::size_t largest_ = 0;
};

}  // namespace strata::detail
