// Picks the sound out of an Ogg file. The decoders' libraries lose their way among the pages of a picture or
// a video, and they drop a page that is cut short, which can be all of a short sound.
#pragma once

#include "audio/sound_file.hpp"

namespace strata::detail {

enum class OggCodec { vorbis, opus, flac };

// From now on, the file seems to hold only whole pages of its first stream of sound, or of the first in each
// link of a chain. Throws `bad_file` if it has none.
OggCodec keep_ogg_sound(SoundFile& file);

}  // namespace strata::detail
