// Work that must stay off the UI thread. Jobs run one at a time and in order, and their answers
// come back on the UI thread, unless their owner has gone by then.
#pragma once

#include "core/base/error.h"

#include <QObject>
#include <QPointer>

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

namespace ulpbench {

using OnFailure = std::function<void(const Error&)>;

class WorkThread : public QObject {
public:
    /// What a job leaves to be done on the UI thread.
    using Answer = std::function<void()>;
    using Task = std::function<Answer(const std::stop_token&)>;

    /// `failed` hears of the failures of jobs that have no handler of their own.
    explicit WorkThread(OnFailure failed);
    /// Finishes the jobs that it has.
    ~WorkThread() override;

    /// A job that is stopped before it starts fails as `interrupted`.
    void submit_task(QObject* owner, Task task, OnFailure failed = {});

    /// `done` gets what `work()` returns, if it returns anything.
    template <class Work, class Done>
    void submit(QObject* owner, Work work, Done done, const OnFailure& failed = {}) {
        submit_task(
            owner,
            [work = std::move(work), done = std::move(done)](const std::stop_token&) -> Answer {
                if constexpr (std::is_void_v<decltype(work())>) {
                    work();
                    return done;
                } else {
                    auto value = std::make_shared<decltype(work())>(work());
                    return [done, value] { done(std::move(*value)); };
                }
            },
            failed);
    }

    /// For a job that has news before it ends. Any thread may call it.
    void post(Answer answer);

    /// Asks the running job and all that wait to stop.
    void stop();
    /// Every job has been answered.
    bool is_idle() const { return unanswered_ == 0; }

protected:
    void customEvent(QEvent* event) override;

private:
    void serve(const std::stop_token& closing);

    OnFailure failed_;
    std::stop_source stop_;
    int unanswered_ = 0;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<std::function<void()>> jobs_;
    std::deque<Answer> answers_; ///< Not in Qt's queue, whose lock ThreadSanitizer cannot see.
    std::jthread thread_;
};

/// Requests of which only the newest matters: older ones are skipped, or their answers dropped.
class NewestRequest {
public:
    template <class Work, class Done>
    void submit(WorkThread& thread, QObject* owner, Work work, Done done,
                const OnFailure& failed = {}) {
        submit_task(
            thread, owner,
            [work = std::move(work), done = std::move(done)](const std::stop_token&) {
                auto value = std::make_shared<decltype(work())>(work());
                return [done, value] { done(std::move(*value)); };
            },
            failed);
    }
    void submit_task(WorkThread& thread, QObject* owner, WorkThread::Task task,
                     OnFailure failed = {});
    void cancel();

private:
    std::stop_source outdated_;
};

} // namespace ulpbench
