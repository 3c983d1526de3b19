#include "base/files.hpp"
#include "support/checks.hpp"
#include "support/scratch_dir.hpp"

namespace strata::detail {
namespace {

TEST_CASE("a path is tidied and made whole, whether or not its file exists") {
    namespace fs = std::filesystem;
    const test::ScratchDir dir;
    CHECK(normal_path("maps/./../art/a.png") == fs::path("art") / "a.png");
    CHECK(full_path("maps/../a.png") == fs::current_path() / "a.png");
    CHECK(real_path(dir / "./new/a.save") == fs::canonical(dir / ".") / "new" / "a.save");
}

#ifdef _WIN32
TEST_CASE("a network path stays on its network") {
    CHECK(path_text(normal_path(R"(\\server\share\maps/../a.png)")) == R"(\\server\share\a.png)");
    CHECK(path_text(full_path("//server/share/a.png")) == R"(\\server\share\a.png)");
    CHECK(path_text(normal_path(R"(\maps\..\a.png)")) == R"(\a.png)");
}
#endif

}  // namespace
}  // namespace strata::detail
