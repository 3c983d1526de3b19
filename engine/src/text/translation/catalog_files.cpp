#include "text/translation/catalog_files.hpp"

#include "base/check.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/within_memory.hpp"

#include <map>

namespace strata::detail {

namespace fs = std::filesystem;

namespace {

std::vector<fs::path> catalogs_under(const fs::path& folder) {
    constexpr int max_folder_depth = 3;
    std::map<fs::path, fs::path> by_stem;
    std::error_code error;
    for (fs::recursive_directory_iterator at(folder, fs::directory_options::follow_directory_symlink, error),
         end;
         !error && at != end; at.increment(error)) {
        const bool is_hidden = path_text(at->path().filename()).starts_with('.');
        if (is_hidden || at.depth() == max_folder_depth) at.disable_recursion_pending();
        const std::string extension = lower_extension(at->path());
        if (is_hidden || (extension != ".po" && extension != ".mo")) continue;
        // A .mo file is made from the .po beside it, and may be older.
        fs::path& file = by_stem[fs::path(at->path()).replace_extension()];
        if (file.empty() || extension == ".po") file = at->path();
    }
    if (error) fail(ErrorCode::bad_file, path_text(folder) + ": it cannot be listed: " + error.message());
    if (by_stem.empty()) fail(ErrorCode::not_found, path_text(folder) + ": it holds no .po or .mo file");
    std::vector<fs::path> files;
    files.reserve(by_stem.size());
    for (const auto& [stem, file] : by_stem) files.push_back(file);
    return files;
}

// A name counts for more than a header, which a translator who starts from a copy may forget to change.
LanguageCode language_of(const fs::path& file, const Catalog& catalog) {
    const auto code_of = [](const fs::path& name) {
        // "my.game" is not Burmese in the charset "game", nor "my_game" in the script "Game".
        std::optional<LanguageCode> code = LanguageCode::parse(path_text(name));
        const auto is_usual = [](const std::string& script) {
            return script.empty() || script == "Hans" || script == "Hant" || script == "Latn" ||
                   script == "Cyrl";
        };
        const bool has_odd_variant =
            code && !code->variant.empty() && path_text(name).find('@') == std::string::npos;
        return code && !name.has_extension() && is_usual(code->script) && !has_odd_variant ? code
                                                                                           : std::nullopt;
    };
    const fs::path folder = full_path(file).parent_path();
    if (folder.filename() == "LC_MESSAGES") {
        if (const auto code = LanguageCode::parse(path_text(folder.parent_path().filename()))) return *code;
    }
    const std::optional<LanguageCode> stated = LanguageCode::parse(catalog.stated_language());
    const std::optional<LanguageCode> by_name = code_of(file.stem()), by_folder = code_of(folder.filename());
    for (const auto& named : {by_name, by_folder}) {
        if (named && stated && named->language == stated->language) return *named;
    }
    for (const auto& named : {by_name, by_folder}) {
        if (!named || !named->is_known()) continue;
        if (stated)
            log_warning(path_text(file) + ": its header says " + in_quotes(stated->text()) +
                        ", but by its path it is taken for " + in_quotes(named->text()));
        return *named;
    }
    if (stated) return *stated;
    fail(ErrorCode::bad_file, path_text(file) +
                                  R"(: its language is not known; name it like "de.po", or give )"
                                  R"(its header a line like "Language: de\n")");
}

}  // namespace

std::vector<CatalogFile> read_catalogs(const fs::path& path, const std::optional<LanguageCode>& language) {
    std::error_code unknown;
    std::vector<CatalogFile> files;
    for (const fs::path& file : fs::is_directory(path, unknown) ? catalogs_under(path) : std::vector{path}) {
        Catalog catalog = within_memory(file, [&] { return Catalog(file); });
        LanguageCode code = language ? *language : language_of(file, catalog);
        files.push_back({full_path(file).replace_extension(), std::move(code), std::move(catalog)});
    }
    return files;
}

}  // namespace strata::detail
