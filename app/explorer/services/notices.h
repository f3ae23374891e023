// Messages for the user, shown for a while at the top of the window.
#pragma once

#include <algorithm>
#include <deque>
#include <filesystem>
#include <string>

#include "render/platform/system.h"
#include "render/platform/watcher.h"

namespace escapade {

enum class Severity : std::uint8_t { news, warning, failure };

struct Notice {
  Severity severity;
  std::string text;
  Stopwatch age;
  std::filesystem::path file;  ///< That it is about, and that the user may want to see.
};

class Notices {
 public:
  /// `echo` also gets warnings and failures, for standard error.
  explicit Notices(std::function<void(const std::string&)> echo) : echo_(std::move(echo)) {}

  void post(Severity severity, std::string text, std::filesystem::path file = {}) {
    if (std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; }) == 0 &&
        severity != Severity::news)
      echo_(text);
    notices_.push_back({severity, std::move(text), {}, std::move(file)});
    if (notices_.size() > most) notices_.pop_front();
  }

  /// Runs `work`, and posts its failure, if any, instead of letting it close the window. False if it failed.
  bool guard(const std::function<void()>& work) {
    try {
      work();
    } catch (const Cancelled&) {
      post(Severity::news, "Cancelled");
    } catch (const std::exception& error) {
      post(Severity::failure, explain(error));
      return false;
    }
    return true;
  }

  void expire() {
    std::erase_if(notices_, [](const Notice& notice) {
      return notice.age.elapsed() > Seconds(notice.severity == Severity::news && notice.file.empty() ? 5 : 9);
    });
  }

  void clear() { notices_.clear(); }
  [[nodiscard]] const std::deque<Notice>& current() const { return notices_; }

 private:
  static constexpr std::size_t most = 5;

  std::function<void(const std::string&)> echo_;
  std::deque<Notice> notices_;
};

}  // namespace escapade
