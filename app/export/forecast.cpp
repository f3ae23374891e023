#include "app/export/forecast.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace escapade {
namespace {

std::string duration_text(long seconds) {
  if (seconds >= 3600) return fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
  return seconds >= 60 ? fmt::format("{} min {} s", seconds / 60, seconds % 60) : fmt::format("{} s", seconds);
}

}  // namespace

std::string time_left(const ReferenceWait& wait) {
  const auto text_of = [](Seconds time) { return duration_text(std::lround(std::clamp(time.count(), 1.0, 1e9))); };
  const auto left_after = [&wait](double share) { return wait.so_far * (1 - share) / share; };
  // A guess says little while it is small, and nothing once it has stuck at the end.
  const bool has_guess = wait.share > std::max(0.01, 2 * wait.sure_share) && wait.share < 0.97;
  const std::string guess = has_guess ? fmt::format("Perhaps {} left", text_of(left_after(wait.share))) : "";
  if (wait.sure_share == 0) return has_guess ? guess : "It is too early to say for how long";
  const std::string most = text_of(left_after(wait.sure_share));
  return has_guess ? fmt::format("{}, at most {}", guess, most) : fmt::format("At most {} left", most);
}

std::string Forecast::describe(double done, Seconds elapsed) {
  if (done <= 0) {
    prepared_ = elapsed;
    return "Preparing";
  }
  const double worked = (elapsed - prepared_).count();
  if (std::exchange(done_, done) != done) advanced_at_ = elapsed;
  const double percent = std::floor(100 * done + 1e-9);
  const double left = worked * (1 - done) / done;
  // A few slow pixels can take longer than all the rest.
  if ((elapsed - advanced_at_).count() > std::max(left, 3.0))
    return fmt::format("{}%  working on slow pixels", percent);
  if (done < 1e-4 || worked < 1 || left < 1) return fmt::format("{}%", percent);
  return fmt::format("{}%  {} left", percent, duration_text(std::lround(left)));
}

}  // namespace escapade
