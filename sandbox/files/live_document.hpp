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
    LiveDocument(std::filesystem::path path, const DocumentOptions& options,
                 const strata::EngineConfig& config);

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
    // Through the levels, or through the storeys of a world.
    bool step(int step);
    bool show_level(const std::string& level);
    // The storey that the level is on.
    bool show_world();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    using Stamps = std::map<std::filesystem::path, Stamp>;

    void open(const DocumentOptions& options);
    bool level_is_gone() const;
    bool load(const DocumentOptions& options);
    Stamps stamps() const;

    std::filesystem::path path_;
    strata::EngineConfig config_;
    std::shared_ptr<strata::Engine> engine_;
    Document document_;
    DocumentOptions wanted_;  // which is not the document if it failed to load
    std::string error_;
    Stamps loaded_, seen_;
};

}  // namespace sandbox
