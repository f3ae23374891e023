#include "render/platform/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "render/platform/descriptor.h"
#include "render/platform/system.h"
#include "render/platform/watcher.h"

namespace escapade {
namespace {

constexpr std::chrono::milliseconds longest_nap{5};

}  // namespace

struct Process::Child {
  pid_t pid = 0;
  std::optional<int> status;
  Descriptor input;
  Descriptor kept{memfd_create("output", MFD_CLOEXEC)};

  std::optional<int> reap(int options) {
    while (!status) {
      int ending = 0;
      const int result = waitpid(pid, &ending, options);
      if (result == 0) break;
      if (result > 0) status = WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending);
      if (result < 0 && errno != EINTR) status = 1;
    }
    return status;
  }
};

Process::Process(const std::vector<std::string>& arguments, Keep keep) : child_(std::make_unique<Child>()) {
  // A socket, because unlike a pipe it can be written without risking SIGPIPE.
  std::array<int, 2> ends{-1, -1};
  if (!child_->kept.is_open() || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::runtime_error(fmt::format("cannot start {}: {}", arguments[0], system_message(errno)));
  }
  child_->input = Descriptor(ends[0]);
  const Descriptor child_input(ends[1]);
  std::vector<char*> list;
  list.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) list.push_back(const_cast<char*>(argument.c_str()));
  list.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, child_input.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, child_->kept.get(), keep == Keep::output ? STDOUT_FILENO : STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, keep == Keep::output ? STDERR_FILENO : STDOUT_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  // It must not inherit the signals that this program blocks or ignores.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawnp(&child_->pid, list[0], &actions, &attributes, list.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) throw MissingProgram(fmt::format("{} is not installed", arguments[0]));
  if (error != 0) throw std::runtime_error(fmt::format("cannot start {}: {}", arguments[0], system_message(error)));
}

Process::~Process() {
  if (child_->status) return;
  kill(child_->pid, SIGKILL);
  child_->reap(0);
}

bool Process::send(std::span<const std::uint8_t> bytes, const std::stop_token& stop) {
  while (!bytes.empty()) {
    throw_if_cancelled(stop);
    pollfd room{child_->input.get(), POLLOUT, 0};
    if (::poll(&room, 1, longest_nap.count()) <= 0) continue;
    const ssize_t sent = ::send(child_->input.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent < 0 && errno != EINTR && errno != EAGAIN) return false;
    if (sent > 0) bytes = bytes.subspan(static_cast<std::size_t>(sent));
  }
  return true;
}

int Process::wait(const std::stop_token& stop) {
  child_->input = Descriptor();
  while (stop.stop_possible() && !poll()) {
    throw_if_cancelled(stop);
    std::this_thread::sleep_for(longest_nap);
  }
  return child_->reap(0).value_or(1);
}

std::optional<int> Process::poll() { return child_->reap(WNOHANG); }

std::string Process::kept_text() const {
  constexpr off_t most = 4096;
  std::string text(most, '\0');
  const ssize_t count =
      pread(child_->kept.get(), text.data(), most, std::max<off_t>(0, lseek(child_->kept.get(), 0, SEEK_END) - most));
  text.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return text;
}

std::string describe_ending(int status) {
  const int signal = status - 128;
  if (signal <= 0 || signal >= SIGRTMIN) return fmt::format("failed with status {}", status);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): for these signals the text is a constant.
  return fmt::format("was ended by signal {} ({})", signal, strsignal(signal));
}

}  // namespace escapade
