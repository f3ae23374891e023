// Runs another program, from an argument list and never through a shell.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

namespace escapade {

/// The program is not installed.
struct MissingProgram : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Killed if it is still running when this is destroyed.
class Process {
 public:
  enum class Keep : std::uint8_t { output, errors };

  /// The program is looked for on the PATH. One of its two output streams is kept, and the other dropped.
  Process(const std::vector<std::string>& arguments, Keep keep);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// To its standard input. False if it has closed that. Throws Cancelled on a stop.
  bool send(std::span<const std::uint8_t> bytes, const std::stop_token& stop = {});
  /// Closes its input and waits. Gives the exit status, or 128 plus the signal that ended it. Throws Cancelled on a
  /// stop.
  int wait(const std::stop_token& stop = {});
  /// The exit status, if it has ended.
  std::optional<int> poll();
  /// The end of what it has written.
  [[nodiscard]] std::string kept_text() const;

 private:
  struct Child;

  std::unique_ptr<Child> child_;
};

/// An exit status in words, such as "failed with status 1" or "was ended by signal 9 (Killed)".
std::string describe_ending(int status);

}  // namespace escapade
