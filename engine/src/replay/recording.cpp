// A recording as bytes. docs/reference/file-formats.md describes them.
#include "base/check.hpp"
#include "replay/input_track.hpp"

#include <strata/engine.hpp>
#include <strata/input.hpp>
#include <strata/recording.hpp>
#include <strata/translation.hpp>

#include <algorithm>
#include <limits>

namespace strata {

using namespace detail;

namespace {

void write_unsigned(TaggedWriter& out, std::uint64_t value) {
    out.integer(static_cast<std::int64_t>(value));
}

void write_recorded_bindings(TaggedWriter& out, const RecordingData::Bindings& bindings) {
    out.list(2);
    write_unsigned(out, bindings.tick);
    out.list(bindings.all.size());
    for (const auto& [name, controls, dead_zone] : bindings.all) {
        out.list(3);
        out.word(name);
        out.list(controls.size());
        for (const Control control : controls) out.word(to_string(control));
        out.real(dead_zone);
    }
}

void write_file_event(TaggedWriter& out, const RecordingData::FileEvent& event) {
    out.list(8);
    write_unsigned(out, event.moment.period);
    write_unsigned(out, event.moment.call);
    out.integer(static_cast<int>(event.call));
    out.word(event.path);
    out.integer(event.answer.error ? static_cast<int>(*event.answer.error) + 1 : 0);
    out.text(event.answer.bytes);
    out.tag(event.answer.exists ? Tag::yes : Tag::no);
    out.list(event.answer.names.size());
    for (const std::string& name : event.answer.names) out.text(name);
}

// The record that a recording is. Every field must be there.
class RecordingReader {
public:
    explicit RecordingReader(std::span<const std::byte> bytes) : in_(bytes, "the recording") {}

    Recording read() {
        in_.begin_record();
        check_version();
        Recording recording;
        recording.config.seed = static_cast<std::uint64_t>(field("seed").integer());
        recording.config.tick_rate = field("tick_rate").real();
        recording.config.viewport = {positive_int("width"), positive_int("height")};
        // It plays no part in the game, and with a huge tick rate a huge one would let a file freeze it.
        recording.config.max_ticks_per_advance = std::min(positive_int("max_ticks_per_advance"), 1000);
        for (std::size_t left = field("notes").list(); left > 0; --left) {
            tuple(2);
            const std::string key(in_.text());
            recording.notes[key] = in_.text();
        }
        field("ticks");
        recording.tick_count = tick(0, std::numeric_limits<std::int64_t>::max());
        recording.tape.hash_version = whole("hash_version", 0);
        std::uint64_t earliest = 0;
        for (std::size_t left = field("hashes").list(); left > 0; --left) {
            tuple(2);
            recording.tape.hashes.push_back(
                {tick(earliest, recording.tick_count), static_cast<std::uint64_t>(in_.integer())});
            earliest = recording.tape.hashes.back().tick + 1;
        }
        earliest = 1;
        for (std::size_t left = field("bindings").list(); left > 0; --left) {
            tuple(2);
            recording.tape.bindings.push_back({tick(earliest, recording.tick_count), bindings()});
            earliest = recording.tape.bindings.back().tick + 1;
        }
        const std::span<const std::byte> input = std::as_bytes(std::span(field("input").text()));
        recording.tape.input.assign(input.begin(), input.end());
        if (in_.field("seeded_layouts")) {
            const std::int64_t count = in_.integer();
            if (!std::in_range<std::uint32_t>(count)) in_.fail("it is out of range");
            recording.tape.seeded_layouts = static_cast<std::uint32_t>(count);
        }
        if (in_.field("files")) recording.tape.files = file_events();
        if (in_.field("screen")) {
            tuple(2);
            recording.tape.screen = {in_.real(), in_.real()};
        }
        earliest = 1;
        for (std::size_t left = in_.field("languages") ? in_.list() : 0; left > 0; --left) {
            tuple(2);
            recording.tape.languages.push_back(
                {tick(earliest, recording.tick_count), std::string(in_.text())});
            earliest = recording.tape.languages.back().tick + 1;
        }
        if (in_.field("options")) recording.tape.options = options();
        in_.end_record();
        check_values(recording);
        return recording;
    }

private:
    TaggedReader& field(std::string_view name) {
        if (!in_.field(name)) in_.fail("it is missing");
        return in_;
    }

    int whole(std::string_view name, int least) {
        const std::int64_t value = field(name).integer();
        if (value < least || value > std::numeric_limits<int>::max()) in_.fail("it is out of range");
        return static_cast<int>(value);
    }
    int positive_int(std::string_view name) { return whole(name, 1); }

    std::uint64_t tick(std::uint64_t earliest, std::uint64_t latest) {
        const auto value = static_cast<std::uint64_t>(in_.integer());
        if (value < earliest || value > latest) in_.fail("a tick is out of range or out of order");
        return value;
    }

    void tuple(std::size_t size) {
        if (in_.list() != size) in_.fail("expected a list of " + std::to_string(size));
    }

    void check_version() {
        const int version = positive_int("version");
        if (version <= Recording::version) return;
        fail(ErrorCode::bad_file,
             "the recording is of version " + std::to_string(version) +
                 ", which is newer than this program reads: " + std::to_string(Recording::version));
    }

    std::vector<RecordingData::Binding> bindings() {
        std::vector<RecordingData::Binding> all;
        for (std::size_t left = in_.list(); left > 0; --left) {
            tuple(3);
            RecordingData::Binding& binding = all.emplace_back();
            binding.name = in_.text();
            for (std::size_t controls = in_.list(); controls > 0; --controls) {
                const std::optional<Control> control = parse_control(in_.text());
                if (!control) in_.fail("there is no such control");
                binding.controls.push_back(*control);
            }
            binding.dead_zone = in_.real();
            if (!(binding.dead_zone >= 0 && binding.dead_zone < 1)) in_.fail("a dead zone is out of range");
        }
        return all;
    }

    RecordingData::Options options() {
        RecordingData::Options all;
        for (std::size_t left = in_.list(); left > 0; --left) {
            tuple(2);
            double& value = all[std::string(in_.text())];
            value = in_.real();
            if (!std::isfinite(value)) in_.fail("an option is not finite");
        }
        return all;
    }

    int number_up_to(int last) {
        const std::int64_t value = in_.integer();
        if (value < 0 || value > last) in_.fail("a call or an error is of no known kind");
        return static_cast<int>(value);
    }

    std::vector<RecordingData::FileEvent> file_events() {
        using Call = RecordingData::FileCall;
        std::vector<RecordingData::FileEvent> all;
        for (std::size_t left = in_.list(); left > 0; --left) {
            tuple(8);
            RecordingData::FileEvent event;
            event.moment = {static_cast<std::uint64_t>(in_.integer()),
                            static_cast<std::uint64_t>(in_.integer())};
            if (!all.empty() && event.moment <= all.back().moment) in_.fail("they are out of order");
            event.call = static_cast<Call>(number_up_to(static_cast<int>(Call::remove)));
            event.path = in_.text();
            if (const int error = number_up_to(static_cast<int>(ErrorCode::platform) + 1); error != 0)
                event.answer.error = static_cast<ErrorCode>(error - 1);
            event.answer.bytes = in_.text();
            event.answer.exists = in_.boolean();
            for (std::size_t names = in_.list(); names > 0; --names) {
                const std::string& name = event.answer.names.emplace_back(in_.text());
                if (name.empty() || name == ".." || name.find('/') != std::string::npos)
                    in_.fail("a listing has a name that is no file's");
            }
            all.push_back(std::move(event));
        }
        return all;
    }

    // An engine knows what it takes. Asking one now spares a replay that fails halfway.
    void check_values(const Recording& recording) const {
        try {
            Engine judge(recording.config);
            for (const RecordingData::Language& each : recording.tape.languages)
                set_language(judge, each.code);
            judge.input().inject({.screen = recording.tape.screen});
            InputTrackReader track(recording.tape.input);
            while (const InputSnapshot* snapshot = track.next_change()) judge.input().inject(*snapshot);
        } catch (const Error& error) {
            if (error.code() == ErrorCode::invalid_argument) in_.fail(cause_of(error));
            throw;
        }
    }

    TaggedReader in_;
};

}  // namespace

std::vector<std::byte> Recording::to_bytes() const {
    const ApiCall call;
    TaggedWriter out;
    const auto field = [&](std::string_view name) -> TaggedWriter& {
        out.field(name);
        return out;
    };
    out.tag(Tag::record);
    field("version").integer(version);
    write_unsigned(field("seed"), config.seed);
    field("tick_rate").real(config.tick_rate);
    field("width").integer(config.viewport.x);
    field("height").integer(config.viewport.y);
    field("max_ticks_per_advance").integer(config.max_ticks_per_advance);
    field("notes").list(notes.size());
    for (const auto& [key, value] : notes) {
        out.list(2);
        out.text(key);
        out.text(value);
    }
    write_unsigned(field("ticks"), tick_count);
    field("hash_version").integer(tape.hash_version);
    field("hashes").list(tape.hashes.size());
    for (const RecordingData::Hash& hash : tape.hashes) {
        out.list(2);
        write_unsigned(out, hash.tick);
        write_unsigned(out, hash.value);
    }
    field("bindings").list(tape.bindings.size());
    for (const RecordingData::Bindings& each : tape.bindings) write_recorded_bindings(out, each);
    field("input").text({reinterpret_cast<const char*>(tape.input.data()), tape.input.size()});
    if (tape.seeded_layouts) field("seeded_layouts").integer(*tape.seeded_layouts);
    if (tape.files) {
        field("files").list(tape.files->size());
        for (const RecordingData::FileEvent& event : *tape.files) write_file_event(out, event);
    }
    if (tape.screen != Vec2{}) {
        field("screen").list(2);
        out.real(tape.screen.x);
        out.real(tape.screen.y);
    }
    if (!tape.languages.empty()) field("languages").list(tape.languages.size());
    for (const RecordingData::Language& each : tape.languages) {
        out.list(2);
        write_unsigned(out, each.tick);
        out.text(each.code);
    }
    if (tape.options) {
        field("options").list(tape.options->size());
        for (const auto& [name, value] : *tape.options) {
            out.list(2);
            out.text(name);
            out.real(value);
        }
    }
    out.end_record();
    return out.finish();
}

Recording Recording::from_bytes(std::span<const std::byte> bytes) {
    const ApiCall call;
    return RecordingReader(bytes).read();
}

}  // namespace strata
