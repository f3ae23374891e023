#include "app/export/forecast.h"

#include <fmt/format.h>

#include <cmath>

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
  if (done < 1e-4 || worked < 1) return fmt::format("{:.0f}%", 100 * done);
  return fmt::format("{:.0f}%  {} left", 100 * done, duration_text(std::lround(worked * (1 - done) / done)));
}

}  // namespace escapade
