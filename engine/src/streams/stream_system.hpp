#pragma once

#include "streams/frontier.hpp"
#include "streams/survey.hpp"

namespace strata::detail {

// One of an engine's states.
struct StreamDefinitions : TransientState {
    explicit StreamDefinitions(Engine& engine);
    // Throws `not_found`.
    std::shared_ptr<const StreamDefinition> get(std::string_view name) const;

    std::map<std::string, std::shared_ptr<const StreamDefinition>, std::less<>> by_name;
};

// One of a layout's states. It decides when each part is read, placed and taken out.
//
// Reading only makes placing quicker: a part that is due and has not been read is waited for.
class StreamSystem {
public:
    explicit StreamSystem(Layout layout);

    Land& land() { return land_; }
    // Places all that is so urgent, outside the stream's turns in a tick.
    void fill(Urgency urgency);
    // For a layout that is about to be drawn, and has not had the latest tick.
    void catch_up() {
        if (!land_.layout.interpolated) fill(Urgency::needed);
    }
    double progress();
    void forget_changes(const std::string& name);
    void fields(Archive& archive);

private:
    void begin_tick();
    void end_tick();
    // Those that are less urgent than `at_once` share the budget.
    void place_parts(Urgency at_once, std::size_t budget, PostponedError& error);
    std::size_t advance(PartId id, std::size_t budget, PostponedError& error);
    PlacedPart& begin_part(PartId id);
    void open(PlacedPart& part, PartId id);
    void report_failure(PlacedPart& part, const Error& cause, PostponedError& error);
    void remove_a_far_part(PostponedError& error);
    void read_ahead();

    Land land_;
    Frontier frontier_{land_};
    Survey survey_;
    std::unordered_map<PartId, std::unique_ptr<PartReading>> readings_;
    PlacedPart* advancing_ = nullptr;
    bool is_busy_ = false;  // a hook may call `fill`
};

}  // namespace strata::detail
