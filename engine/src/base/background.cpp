#include "base/background.hpp"

#include <utility>

namespace strata::detail {

namespace {

struct GivenUp : std::exception {};

thread_local const Job* job_of_this_thread = nullptr;  // only on the other thread

}  // namespace

void stop_if_given_up() {
    if (job_of_this_thread != nullptr && job_of_this_thread->is_given_up()) throw GivenUp();
}

bool is_background_thread() {
    return job_of_this_thread != nullptr;
}

bool Job::run() {
    if (taken_.test_and_set()) return false;
    std::exchange(work_, nullptr)();
    return true;
}

void Job::give_up() {
    is_given_up_ = true;
    if (!taken_.test_and_set()) work_ = nullptr;
}

Background::~Background() {
    if (!thread_.joinable()) return;
    {
        const std::scoped_lock lock(mutex_);
        is_ending_ = true;
        if (under_way_) under_way_->give_up();
    }
    changed_.notify_one();
    thread_.join();
}

void Background::add(std::shared_ptr<Job> job) {
    {
        const std::scoped_lock lock(mutex_);
        jobs_.push_back(std::move(job));
    }
    if (uses_thread && !thread_.joinable()) thread_ = std::thread(&Background::work, this);
    changed_.notify_one();
}

void Background::take_turn() {
    for (bool has_run = uses_thread; !has_run && !jobs_.empty();) {
        const std::shared_ptr<Job> job = std::move(jobs_.front());
        jobs_.pop_front();
        has_run = job->run();
    }
}

void Background::work() {
    while (true) {
        std::unique_lock lock(mutex_);
        under_way_ = nullptr;
        changed_.wait(lock, [this] { return is_ending_ || !jobs_.empty(); });
        if (is_ending_) return;
        const std::shared_ptr<Job> job = under_way_ = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job_of_this_thread = job.get();
        job->run();
        job_of_this_thread = nullptr;
    }
}

}  // namespace strata::detail
