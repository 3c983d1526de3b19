// Random games are saved at random moments, and another process plays on from each save.
#include "replay/random_campaign/campaign.hpp"
#include "support/checks.hpp"
#include "support/dice.hpp"
#include "support/log_capture.hpp"
#include "support/scratch_dir.hpp"
#include "support/shell.hpp"

#include <strata/formats.hpp>

#include <cstdlib>
#include <fstream>

namespace strata::test {
namespace {

struct CampaignSave {
    std::string file;
    std::string moment;
    int tick = 0;
};

// Plays a campaign, and saves it wherever the dice say so. Rare moments are taken more readily.
class SavingPlayer {
public:
    SavingPlayer(std::uint64_t seed, const ScratchDir& folder)
        : engine_({.seed = seed}), dice_(seed), folder_(folder) {
        campaign_.witness = [this](std::string_view moment) { maybe_save(std::string(moment)); };
        campaign_.start();
    }

    void play(int ticks, int last_save) {
        while (campaign_.ticks() < ticks) {
            saving_ = campaign_.ticks() < last_save;
            const bool whole = campaign_.step();
            hashes.try_emplace(campaign_.ticks(), state_hash(engine_));
            maybe_save(whole ? "between ticks" : "after a throw");
        }
    }

    std::vector<CampaignSave> saves;
    std::map<int, std::uint64_t> hashes;  // by tick

private:
    void maybe_save(const std::string& moment) {
        const std::size_t seen = ++seen_[moment];
        if (!saving_ || !dice_.one_in(moment == "after a throw" ? 2 : seen + 1)) return;
        const std::string file = (folder_ / std::to_string(++asked_)).string();
        const auto note = [this, file, moment](const std::optional<Error>& error) {
            if (!error) return saves.push_back({file, moment, campaign_.ticks()});
            const std::string_view why = error->what();
            CAPTURE(why);
            CHECK((why.find("only some of its callbacks") != why.npos || why.find("`then`") != why.npos));
        };
        save_game(engine_, file, {.wait = dice_.one_in(2), .on_done = note});
    }

    Engine engine_;
    Campaign campaign_{engine_, false};
    Dice dice_;
    const ScratchDir& folder_;
    std::map<std::string, std::size_t> seen_;
    int asked_ = 0;
    bool saving_ = false;
};

TEST_CASE("a game that is saved at any moment goes on in another process as it does unbroken") {
    constexpr int last_save = 240, ticks_compared = 12;
    const char* const wanted = std::getenv("STRATA_CAMPAIGNS");
    std::set<std::string> moments;
    for (std::uint64_t seed = 1; seed <= (wanted != nullptr ? std::stoull(wanted) : 2); ++seed) {
        const ScratchDir folder;
        SavingPlayer player(seed, folder);
        player.play(last_save + 40, last_save);
        std::erase_if(player.saves, [](const CampaignSave& save) { return save.tick > last_save + 20; });

        std::string command = "\"" RANDOM_CAMPAIGN_PROGRAM "\"";
        for (const CampaignSave& save : player.saves)
            command += " \"" + save.file + "\" " + std::to_string(save.tick + ticks_compared);
        REQUIRE(shell_succeeds(command + " >\"" + (folder / "hashes").string() + '"'));
        std::ifstream output(folder / "hashes");
        for (const CampaignSave& save : player.saves) {
            INFO("seed ", seed, ", saved in tick ", save.tick, " from ", save.moment);
            std::uint64_t hash = 0;
            REQUIRE(static_cast<bool>(output >> hash));
            CHECK(hash == player.hashes.at(save.tick + ticks_compared));
            moments.insert(save.moment);
        }
    }
    for (const char* moment :
         {"after a throw", "between ticks", "defer", "menu", "on_added", "on_bullet_hit", "on_collision",
          "on_destroyed", "on_landed", "on_removed", "on_separation", "on_tick", "on_tick_end", "on_timer",
          "on_tween_finished", "system", "travel"}) {
        CAPTURE(std::string(moment));
        CHECK(moments.contains(moment));
    }
}

TEST_CASE("a damaged save of a whole game is refused and changes nothing, or loads") {
    const LogCapture quiet;
    Engine engine;
    Campaign campaign(engine, false);
    campaign.start();
    while (engine.layouts().size() < 3) campaign.step();
    Snapshot snapshot;
    while (!snapshot) {
        campaign.step();
        error_mismatch({}, {}, [&] { snapshot = take_snapshot(engine); });
    }
    Dice dice(1);
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
        std::vector<std::byte> bytes(snapshot.bytes().begin(), snapshot.bytes().end());
        // The end has the engine's states and the order of ids.
        const std::size_t at =
            dice.one_in(2) ? dice.below(bytes.size()) : bytes.size() - 1 - dice.below(bytes.size() / 4);
        bytes[at] = static_cast<std::byte>(dice.among<std::size_t>({0, 1, 0x7F, 0xFF, dice.below(256)}));
        const std::uint64_t before = state_hash(engine);
        const std::vector<Layout> layouts = engine.layouts();
        try {
            restore_game(engine, Snapshot(std::move(bytes)));
        } catch (const Error&) {
            ++refused;
            REQUIRE(engine.layouts() == layouts);
            REQUIRE(state_hash(engine) == before);
        }
    }
    CHECK(refused > 0);
    CHECK(refused < 150);
}

}  // namespace
}  // namespace strata::test
