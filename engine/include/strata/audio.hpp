/// @file
/// Sounds and music. This is the add-on `strata::audio`.
///
/// Sound reads the simulation and never changes it. What is playing depends on the machine, so a game that is
/// to be replayed must not act on it. Volumes are factors from 0 to 1, times are real seconds, and a value
/// that is out of range throws `invalid_argument`.
#pragma once

#include <strata/detail/asset.hpp>
#include <strata/detail/state_bag.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/instance.hpp>
#include <strata/loading.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

namespace STRATA_ONE_PER_PROGRAM strata {

class Music;
class Sound;
class Voice;
class VolumeGroup;

namespace detail {

struct AudioState;

/// Names something of an Audio's, and may outlive that.
class AudioHandle {
public:
    bool operator==(const AudioHandle&) const = default;

protected:
    AudioHandle() = default;
    // Moving copies, so that a handle which was moved from stays whole.
    AudioHandle(const AudioHandle&) = default;
    AudioHandle& operator=(const AudioHandle&) = default;

private:
    friend Music;
    friend Sound;
    friend Voice;
    friend VolumeGroup;
    friend struct AudioState;

    AudioState* audio() const { return owner_ ? *owner_ : nullptr; }

    std::shared_ptr<AudioState* const> owner_;  // leads to null once the Audio is gone
    std::uint64_t key_ = 0;
};

}  // namespace detail

/// A handle to a loaded sound, which it keeps from being freed, as a playing voice does. It may outlive its
/// Audio. A call on a null handle throws `stale_handle`.
class Sound : public detail::AudioHandle {
public:
    /// A null handle.
    Sound() = default;
    /// False for a null handle.
    explicit operator bool() const { return owner_ != nullptr; }
    /// Its length in seconds, at a pitch of 1.
    double duration() const;

    bool operator==(const Sound&) const = default;

private:
    friend struct detail::AudioState;

    detail::AssetRef asset_;
};

/// A handle to a piece of music, which is read from its file as it plays. It is kept as a Sound is.
class Music : public detail::AudioHandle {
public:
    /// A null handle.
    Music() = default;
    /// False for a null handle.
    explicit operator bool() const { return owner_ != nullptr; }

    bool operator==(const Music&) const = default;

private:
    friend struct detail::AudioState;

    detail::AssetRef asset_;
};

/// A handle to what is turned down or paused together. A call on one that is false throws `stale_handle`.
class VolumeGroup : public detail::AudioHandle {
public:
    /// A null handle.
    VolumeGroup() = default;
    /// False for a null handle, and once its Audio is gone.
    explicit operator bool() const { return audio() != nullptr; }

    /// The volume that was last set. It starts at 1.
    double volume() const;
    /// Goes to a volume in `fade` seconds.
    void set_volume(double volume, double fade = 0) const;

    /// What plays in a paused group keeps its place, and what is started in it waits.
    bool paused() const;
    void set_paused(bool paused) const;

    bool operator==(const VolumeGroup&) const = default;
};

/// A handle to one playing of a sound. On a null handle and once it has ended, setters do nothing and
/// getters give 0, false or nothing.
class Voice : public detail::AudioHandle {
public:
    /// A null handle.
    Voice() = default;
    /// Whether it has yet to end.
    explicit operator bool() const;

    /// Ends it, after fading out for `fade` seconds.
    void stop(double fade = 0) const;

    /// The volume that was last set.
    double volume() const;
    /// Goes to a volume in `fade` seconds.
    void set_volume(double volume, double fade = 0) const;

    /// See VoiceOptions::pitch.
    double pitch() const;
    void set_pitch(double pitch) const;

    /// Where it is in the world, if anywhere. Setting it ends `source`.
    std::optional<Vec2> position() const;
    void set_position(std::optional<Vec2> position) const;

    /// The instance that it takes its position from; null if there is none. See VoiceOptions::source.
    Instance source() const;
    /// Refuses a removed instance or one of another engine, even if the voice has ended or was never heard.
    void set_source(Instance instance) const;

    /// A paused voice keeps its place.
    bool paused() const;
    void set_paused(bool paused) const;

    /// All null handles are equal, although one from `play` knows its Audio, to check arguments as any other
    /// does.
    bool operator==(const Voice& other) const {
        return key_ == other.key_ && (key_ == 0 || owner_ == other.owner_);
    }
};

/// Options for Audio::load_sound.
struct SoundDef {
    int max_voices = 6;  ///< The most voices that play this sound at once.
    /// Of the starts that come within this many seconds of each other, only the loudest is heard, so that 200
    /// deaths in a tick are not 200 times as loud. Loops are exempt. 0 lets all through, as for a chord.
    double min_interval = 0.03;

    bool operator==(const SoundDef&) const = default;
};

/// Options for Audio::play.
struct VoiceOptions {
    double volume = 1;  ///< From 0 to 1.
    /// A point in the current layout's world. The voice is panned and attenuated by where the main camera
    /// shows it, again after every tick.
    std::optional<Vec2> position{};
    double pitch = 1;    ///< A factor on the speed, from 1/16 to 16: 2 is an octave up.
    bool loop = false;   ///< Whether it repeats, between the file's loop points if it has any.
    double fade_in = 0;  ///< Seconds.
    /// Takes its position from an instance. Once that is destroyed, a loop ends and others play out there.
    Instance source{};
    VolumeGroup group{};  ///< Null: "effects".
    int priority = 0;     ///< At a voice limit, a voice never gives way to one of lower priority.
};

/// Options for Audio::play_music.
struct MusicOptions {
    double fade = 0;    ///< Seconds for the music that is playing to fade out, and again for this to fade in.
    double volume = 1;  ///< From 0 to 1.
    bool loop = true;   ///< Whether it repeats, between the file's loop points if it has any.
};

/// Options for an Audio. Distances are from the middle of the view, in halves of its width.
struct AudioConfig {
    bool silent = false;  ///< Opens no device and gives no warning. Files and arguments are still checked.
    int max_voices = 32;  ///< The most voices at once, up to 1,024. The faintest gives way to a new one.
    double full_volume_within = 1;  ///< Up to here, a voice with a position is not attenuated.
    double silent_beyond = 3;       ///< From here on, it is not heard.
    double pan_width = 0.7;         ///< How far a voice at the view's edge is to that side, from 0 to 1.
};

/// The sound of one engine, which must outlive it. Its voices end with it.
/// As an engine's state it needs no registering, since sound is no part of a save.
class Audio : public detail::TransientState {
public:
    /// Opens the default device. If there is none, it logs one warning and stays silent. Throws
    /// `invalid_argument` while another Audio has the device; any number can be silent.
    explicit Audio(Engine& engine, const AudioConfig& config = {});
    Audio(const Audio&) = delete;
    Audio& operator=(const Audio&) = delete;
    ~Audio();

    /// What it was made with.
    const AudioConfig& config() const;
    /// Whether it has no device, on request or for lack of one.
    bool silent() const;

    /// Decodes a WAV, Ogg, MP3 or FLAC file into memory. The same file and options give the same handle,
    /// until the file changes. Throws `not_found`, `bad_file`, or `limit_exceeded` for a file of over 64 MiB,
    /// for a compressed one of over 10 minutes, and for one that would take over 1 GiB. What is playing goes
    /// on meanwhile.
    Sound load_sound(const std::filesystem::path& path, const SoundDef& def = {});
    /// The same in the background.
    Loaded<Sound> load_sound(const Loading& loading, const std::filesystem::path& path,
                             const SoundDef& def = {});
    /// Starts a sound. The handle is null if it gave way to other voices, and always while `silent`.
    Voice play(Sound sound, const VoiceOptions& options = {});
    /// Ends every voice, after fading out for `fade` seconds. The music goes on.
    void stop_voices(double fade = 0);
    /// How many voices count against the limit.
    int voice_count() const;

    /// Opens a file for streaming. The same file gives the same handle, until it changes.
    /// Throws `not_found` or `bad_file`.
    Music load_music(const std::filesystem::path& path);
    /// Changes the music, and returns at once. It does nothing if that music is playing.
    void play_music(Music music, const MusicOptions& options = {});
    /// Ends the music, after fading out for `fade` seconds.
    void stop_music(double fade = 0);
    /// The music that was last asked for; null once it has ended or been stopped.
    Music music() const;

    /// The group that everything passes through.
    VolumeGroup master();
    /// The group of a name, made on first use. Music plays in "music", and sounds by default in "effects".
    VolumeGroup group(std::string_view name);

private:
    std::unique_ptr<detail::AudioState> state_;
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
