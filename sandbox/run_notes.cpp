#include "run_notes.hpp"

#include <algorithm>
#include <stdexcept>

using strata::Recording;

namespace sandbox {
namespace {

constexpr const char* scene_note = "sandbox.scene";
constexpr std::string_view setting_note = "sandbox.set.";

}  // namespace

Recording::Notes RunNotes::notes() const {
    Recording::Notes all{{scene_note, scene}};
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        all[std::string(setting_note) + assignment.substr(0, equals)] = assignment.substr(equals + 1);
    }
    return all;
}

RunNotes RunNotes::read(const Recording::Notes& notes, const std::filesystem::path& file) {
    if (!notes.contains(scene_note))
        throw std::runtime_error(file.string() + ": another program recorded this replay; it names no scene");
    RunNotes run{notes.at(scene_note), {}};
    for (const auto& [key, value] : notes) {
        if (key.starts_with(setting_note))
            run.assignments.push_back(key.substr(setting_note.size()) + "=" + value);
    }
    return run;
}

void RunNotes::add_viewers(const std::vector<std::string>& more) {
    const auto sets_save = [](const std::string& assignment) { return assignment.starts_with("save="); };
    const auto names_file = [&](const std::string& assignment) {
        return sets_save(assignment) && assignment != "save=" && assignment != "save=auto";
    };
    if (std::ranges::any_of(assignments, names_file) && std::ranges::none_of(more, sets_save)) {
        throw std::runtime_error("this replay was recorded with a save file; name a copy of that file as it "
                                 "was then, with --set save=FILE");
    }
    assignments.insert(assignments.end(), more.begin(), more.end());
}

}  // namespace sandbox
