// Turns Ctrl+C and other signals into things that the program can answer.
#pragma once

#include <memory>
#include <stop_token>

namespace escapade {

/// While it lives, Ctrl+C or a request to end asks for a stop. If that is not answered within a second, the process
/// ends. Create it before any other thread, so that those inherit its blocking of the signals.
class InterruptListener {
 public:
  InterruptListener();
  InterruptListener(const InterruptListener&) = delete;
  InterruptListener& operator=(const InterruptListener&) = delete;
  ~InterruptListener();

  [[nodiscard]] std::stop_token stop_token() const { return interrupted_.get_token(); }

 private:
  struct Listening;

  std::stop_source interrupted_;
  std::unique_ptr<Listening> listening_;
};

}  // namespace escapade
