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
