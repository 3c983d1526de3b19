#include "run_notes.hpp"

#include <stdexcept>

using strata::Recording;

namespace sandbox {
namespace {

constexpr const char* scene_note = "sandbox.scene";
constexpr const char* keeps_files_note = "sandbox.keeps_files";
constexpr std::string_view setting_note = "sandbox.set.";

}  // namespace

Recording::Notes RunNotes::notes() const {
    Recording::Notes all{{scene_note, scene}};
    if (keeps_files) all[keeps_files_note] = "1";
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        all[std::string(setting_note) + assignment.substr(0, equals)] = assignment.substr(equals + 1);
    }
    return all;
}

RunNotes RunNotes::read(const Recording::Notes& notes, const std::filesystem::path& file) {
    if (!notes.contains(scene_note))
        throw std::runtime_error(file.string() + ": another program recorded this replay; it names no scene");
    RunNotes run{notes.at(scene_note), {}, notes.contains(keeps_files_note)};
    for (const auto& [key, value] : notes) {
        if (key.starts_with(setting_note))
            run.assignments.push_back(key.substr(setting_note.size()) + "=" + value);
    }
    return run;
}

}  // namespace sandbox
