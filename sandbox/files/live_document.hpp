// A document that follows its files on disk.
#pragma once

#include "files/document.hpp"

#include <map>
#include <memory>

namespace sandbox {

// Images last as long as their engine, so each load gets an engine of its own and frees the one before.
class LiveDocument {
public:
    // Throws if the file cannot be read.
    LiveDocument(std::filesystem::path path, const std::string& level, const strata::EngineConfig& config);

    const Document& document() const { return document_; }
    // Copy it to keep the engine alive past a load.
    const std::shared_ptr<strata::Engine>& engine() const { return engine_; }
    // Why the latest load failed, which left the document as it was. Empty if it did not.
    const std::string& error() const { return error_; }

    // Whether a file has changed since the latest load, and not since the call before: an editor may be
    // half way through saving.
    bool changed();
    // These return whether there is a new document.
    bool reload();
    bool step_level(int step);

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    using Stamps = std::map<std::filesystem::path, Stamp>;

    void open(const std::string& level);
    bool level_is_gone() const;
    bool load(const std::string& level);
    Stamps stamps() const;

    std::filesystem::path path_;
    strata::EngineConfig config_;
    std::shared_ptr<strata::Engine> engine_;
    Document document_;
    std::string level_;  // the one that is wanted, which is not the document's if it failed to load
    std::string error_;
    Stamps loaded_, seen_;
};

}  // namespace sandbox
