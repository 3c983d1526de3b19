// One tween as plain data: its steps, and how far through them it is.
#pragma once

#include "animation/callback_ledger.hpp"
#include "animation/carried_records.hpp"
#include "animation/due_queue.hpp"
#include "animation/tween_tracks.hpp"

namespace strata::detail {

struct TweenRecord {
    struct Step {
        void fields(Archive& archive);

        std::vector<TweenTrack> tracks;
        TweenPropertySet properties = 0;
        double duration = 0;
        double delay = 0;
        Ease ease = Ease::linear;
    };

    TweenRecord() = default;  // to load into
    // Throws `invalid_argument`.
    TweenRecord(Layout layout, Instance instance, const std::vector<TweenStep>& given,
                const TweenOptions& options);

    // A leg is one step in one direction.
    std::size_t legs_per_round() const { return steps.size() * (ping_pong ? 2 : 1); }
    bool returning() const { return leg % legs_per_round() >= steps.size(); }
    Step& step();
    // Whether the step has any property left to move.
    bool step_moves() { return (step().properties & properties) != 0; }

    void begin_leg();
    // Leaves a parameter to a newer tween.
    void give_up(const TweenParam& param);
    // Sets the properties for a share of the leg's time.
    void apply(double time);
    // False if that was the last.
    bool next_leg();

    void pause_at_time_0() { leg_start -= std::exchange(paused_at, 0).value_or(0); }

    // Whether it is in the due queue.
    bool waits() const { return !listed && !paused_at; }
    CallbackRun run() const { return {owner, serial, tag, !tag.empty(), times == forever}; }
    void fields(Archive& archive);

    std::uint64_t serial = 0;
    Instance owner;
    std::string tag;
    std::vector<Step> steps;
    int times = 1;
    bool ping_pong = false;
    bool unscaled = false;
    bool destroys = false;            // its owner, when it finishes
    TweenPropertySet properties = 0;  // those that no newer tween has taken
    SharedRebase rebase;              // from the tracks' coordinates
    double value = 0;
    double final_value = 0;

    std::uint64_t leg = 0;
    double leg_start = 0;  // by its clock, after the step's delay
    bool begun = false;
    std::optional<double> paused_at;
    bool asleep = false;  // it is paused only because its owner sleeps
    DueQueue::Ticket ticket = 0;
    double booked = 0;    // when the due queue has it
    bool listed = false;  // among the moving
    bool value_followed = false;
    std::optional<RecordName> first;  // what its handle holds, if it has been carried
};

}  // namespace strata::detail
