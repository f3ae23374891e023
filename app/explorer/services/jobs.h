// Saving and searching in the background, with progress and cancel.
#pragma once

#include <list>
#include <optional>

#include "app/explorer/services/notices.h"
#include "app/export/forecast.h"
#include "render/platform/task.h"

namespace escapade {

/// What a job leaves to be done on the window's thread.
using Epilogue = std::function<void()>;

enum class JobKind : std::uint8_t { screenshot, file, search };

struct Job {
  JobKind kind;
  std::string title;
  Task<Epilogue> task;
  Forecast forecast;
};

class Jobs {
 public:
  explicit Jobs(Notices& notices) : notices_(notices) {}

  void start(JobKind kind, std::string title, std::function<Epilogue(const Watcher&)> work) {
    jobs_.push_back({kind, std::move(title), Task<Epilogue>(std::move(work), Priority::background), {}});
  }

  /// Finishes those that are ready. False if any of them failed.
  bool collect() {
    bool all_went_well = true;
    jobs_.remove_if([&](Job& job) {
      if (!job.task.ready()) return false;
      all_went_well = notices_.guard([&] { job.task.take()(); }) && all_went_well;
      return true;
    });
    return all_went_well;
  }

  void cancel(JobKind kind) {
    for (Job& job : jobs_) {
      if (job.kind == kind) job.task.cancel();
    }
  }

  [[nodiscard]] bool has(JobKind kind) const { return std::ranges::find(jobs_, kind, &Job::kind) != jobs_.end(); }
  [[nodiscard]] bool is_saving() const { return has(JobKind::screenshot) || has(JobKind::file); }
  std::list<Job>& running() { return jobs_; }

 private:
  Notices& notices_;
  std::list<Job> jobs_;
};

/// The answer to the latest of a stream of questions, worked out in the background.
template <class Question, class Answer>
class Inquiry {
 public:
  Inquiry() = default;
  /// Takes up a new question only once in each `interval`, for answers that nobody could read faster.
  explicit Inquiry(Seconds interval) : interval_(interval) {}

  /// Null until there is any answer. While a new one is on its way, the last one stands.
  const Answer* ask(const Question& question, std::function<Answer(const Watcher&)> work) {
    is_behind_ = question_ != question;
    if (is_behind_ && (!question_ || since_asked_.elapsed() >= interval_)) {
      question_ = question;
      since_asked_ = {};
      is_behind_ = false;
      task_.emplace(std::move(work), Priority::background);
    }
    if (task_ && task_->ready(Seconds(0.0003))) {
      answer_ = task_->take();
      task_.reset();
    }
    return answer_ ? &*answer_ : nullptr;
  }

  [[nodiscard]] bool is_pending() const { return task_.has_value() || is_behind_; }
  void drop() { *this = Inquiry(interval_); }

 private:
  Seconds interval_{};
  Stopwatch since_asked_;
  bool is_behind_ = false;  ///< The latest question has yet to be taken up.
  std::optional<Question> question_;
  std::optional<Answer> answer_;
  std::optional<Task<Answer>> task_;
};

}  // namespace escapade
