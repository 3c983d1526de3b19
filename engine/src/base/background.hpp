// Work that touches no engine, done on one other thread in the order in which it was asked for.
#pragma once

#include <strata/detail/state_bag.hpp>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <thread>

namespace strata::detail {

// Runs once, on whichever thread comes to it first.
class Job {
public:
    explicit Job(std::function<void()> work) : work_(std::move(work)) {}

    // False if another has taken it.
    bool run();
    void give_up();
    bool is_given_up() const { return is_given_up_; }

private:
    std::atomic_flag taken_;
    std::atomic<bool> is_given_up_ = false;
    std::function<void()> work_;
};

// Long work calls this now and then. In a job that has been given up, it throws something that is no Error.
void stop_if_given_up();
bool is_background_thread();

// A job's result. Dropping it gives the job up.
template <class T> class Pending {
public:
    Pending(std::shared_ptr<Job> job, std::future<T> result)
        : job_(std::move(job)), result_(std::move(result)) {}
    Pending(Pending&&) noexcept = default;
    Pending& operator=(Pending&&) = delete;
    ~Pending() {
        if (job_) job_->give_up();
    }

    bool is_ready() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
    // Does the job now if it has not begun, or else waits for it. It throws what the job threw. Call it once.
    T take() {
        job_->run();
        return result_.get();
    }

private:
    std::shared_ptr<Job> job_;
    std::future<T> result_;
};

// One of an engine's states. Its thread starts with the first job.
class Background : public TransientState {
public:
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    static constexpr bool platform_has_threads = false;
#else
    static constexpr bool platform_has_threads = true;
#endif

    Background() = default;
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    // Gives up the job that is under way, and waits for it to stop.
    ~Background();

    // What `work` captures may be destroyed on the other thread, so it must hold no asset.
    template <class Work> Pending<std::invoke_result_t<Work&>> start(Work work) {
        using Result = std::invoke_result_t<Work&>;
        const auto task = std::make_shared<std::packaged_task<Result()>>(std::move(work));
        std::future<Result> result = task->get_future();
        const auto job = std::make_shared<Job>([task] { (*task)(); });
        add(job);
        return {job, std::move(result)};
    }
    // Without a thread, it does the oldest job. Whoever waits for jobs calls it once in a frame or a tick.
    void take_turn();

    bool uses_thread = platform_has_threads;  // to be changed only before the first job

private:
    void add(std::shared_ptr<Job> job);
    void work();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::shared_ptr<Job>> jobs_;
    std::shared_ptr<Job> under_way_;
    bool is_ending_ = false;
    std::thread thread_;
};

}  // namespace strata::detail
