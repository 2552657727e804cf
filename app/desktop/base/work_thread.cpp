#include "app/desktop/base/work_thread.h"

#include <QCoreApplication>

#include <mutex>

namespace ulpbench {

WorkThread::WorkThread(OnFailure failed)
    : failed_(std::move(failed)),
      thread_([this](const std::stop_token& closing) { serve(closing); }) {}

WorkThread::~WorkThread() = default;

void WorkThread::submit_task(QObject* owner, Task task, OnFailure failed) {
    ++unanswered_;
    auto job = [this, owner = QPointer(owner), task = std::move(task), stop = stop_.get_token(),
                failed = failed ? std::move(failed) : failed_] {
        Answer answer;
        try {
            if (stop.stop_requested()) {
                throw Error(ErrorCode::interrupted, "stopped");
            }
            answer = task(stop);
        } catch (const Error& error) {
            answer = [failed, error] { failed(error); };
        } catch (const std::exception& other) {
            answer = [failed, error = Error(ErrorCode::system, other.what())] { failed(error); };
        }
        post([this, owner, answer = std::move(answer)] {
            --unanswered_;
            if (owner && answer) {
                answer();
            }
        });
    };
    const std::scoped_lock lock(mutex_);
    jobs_.emplace_back(std::move(job));
    wake_.notify_one();
}

void WorkThread::post(Answer answer) {
    const std::scoped_lock lock(mutex_);
    answers_.push_back(std::move(answer));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void WorkThread::customEvent(QEvent* /*event*/) {
    std::unique_lock lock(mutex_);
    const Answer answer = std::move(answers_.front());
    answers_.pop_front();
    lock.unlock();
    answer();
}

void WorkThread::stop() {
    stop_.request_stop();
    stop_ = {};
}

void WorkThread::serve(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, closing, [this] { return !jobs_.empty(); })) {
        std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job();
        job = nullptr;
        lock.lock();
    }
}

void NewestRequest::submit_task(WorkThread& thread, QObject* owner, WorkThread::Task task,
                                OnFailure failed) {
    cancel();
    const std::stop_token outdated = outdated_.get_token();
    OnFailure failed_if_newest;
    if (failed) {
        failed_if_newest = [outdated, failed = std::move(failed)](const Error& error) {
            if (!outdated.stop_requested()) {
                failed(error);
            }
        };
    }
    thread.submit_task(
        owner,
        [outdated, task = std::move(task)](const std::stop_token& stop) -> WorkThread::Answer {
            return [outdated, answer = outdated.stop_requested() ? nullptr : task(stop)] {
                if (answer && !outdated.stop_requested()) {
                    answer();
                }
            };
        },
        std::move(failed_if_newest));
}

void NewestRequest::cancel() {
    outdated_.request_stop();
    outdated_ = {};
}

} // namespace ulpbench
