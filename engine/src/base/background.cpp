#include "base/background.hpp"

#include <utility>

namespace strata::detail {

bool Job::run() {
    if (taken_.test_and_set()) return false;
    std::exchange(work_, nullptr)();
    return true;
}

void Job::give_up() {
    if (!taken_.test_and_set()) work_ = nullptr;
}

Background::~Background() {
    if (!thread_.joinable()) return;
    {
        const std::scoped_lock lock(mutex_);
        is_ending_ = true;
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
        changed_.wait(lock, [this] { return is_ending_ || !jobs_.empty(); });
        if (is_ending_) return;
        const std::shared_ptr<Job> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job->run();
    }
}

}  // namespace strata::detail
