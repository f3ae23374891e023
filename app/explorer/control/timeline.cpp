#include "app/explorer/control/timeline.h"

#include <algorithm>

#include "render/io/native/film_file.h"

namespace escapade {
namespace {

constexpr double least_key_gap = 0.1;
constexpr double shortest_usual_gap = 3;
constexpr double usual_doublings_per_second = 3;

double usual_gap(const Scene& from, const Scene& to) {
  return std::max(shortest_usual_gap, std::round(1 + Flight(from, to).length() / usual_doublings_per_second));
}

double to_milliseconds(double time) { return std::round(1000 * time) / 1000; }

}  // namespace

Storyboard& Timeline::edited() {
  film_.reset();
  is_playing_ = false;
  return keys_;
}

std::optional<std::size_t> Timeline::current_key() const {
  const auto key = std::ranges::find(keys_, playhead_, &Key::time);
  return key == keys_.end() ? std::nullopt : std::optional(static_cast<std::size_t>(key - keys_.begin()));
}

void Timeline::add(const Scene& scene) {
  const double time = keys_.empty() ? 0 : length() + usual_gap(keys_.back().scene, scene);
  require_within(static_cast<double>(keys_.size() + 1), 1, most_keys, "the number of key frames");
  require_within(time, 0, longest_film, "the time of a key frame");
  Storyboard longer = keys_;
  longer.push_back({scene, time});
  // Long palettes and coordinates can fill a file before that.
  write_film(longer);
  edited() = std::move(longer);
  playhead_ = time;
}

double Timeline::usual_time(std::size_t index) const {
  return index == 0 ? 0 : keys_[index - 1].time + usual_gap(keys_[index - 1].scene, keys_[index].scene);
}

std::size_t Timeline::move(std::size_t index, double time, LaterKeys later) {
  Storyboard& keys = edited();
  if (later == LaterKeys::follow) {
    const double earliest = index == 0 ? 0 : keys[index - 1].time + least_key_gap;
    const double change = std::min(std::max(time, earliest) - keys[index].time, longest_film - length());
    for (std::size_t i = index; i < keys.size(); ++i) keys[i].time = to_milliseconds(keys[i].time + change);
    playhead_ = keys[index].time;
    return index;
  }
  time = to_milliseconds(std::clamp(time, 0.0, longest_film));
  const auto is_in_the_way = [&](const Key& other) {
    return &other != &keys[index] && std::abs(other.time - time) < 0.99 * least_key_gap;
  };
  if (std::ranges::none_of(keys, is_in_the_way)) keys[index].time = time;
  playhead_ = keys[index].time;
  std::ranges::sort(keys, {}, &Key::time);
  return current_key().value_or(index);
}

void Timeline::remove(std::size_t index) {
  const double time = keys_.at(index).time;
  edited().erase(keys_.begin() + static_cast<std::ptrdiff_t>(index));
  if (index < keys_.size()) move(index, time, LaterKeys::follow);
  seek(time);
}

void Timeline::seek(double time) {
  is_playing_ = false;
  playhead_ = std::clamp(time, 0.0, length());
}

void Timeline::play() {
  if (playhead_ >= length()) playhead_ = 0;
  is_playing_ = keys_.size() > 1;
}

void Timeline::tick(Seconds elapsed) {
  if (!is_playing_) return;
  playhead_ = std::min(playhead_ + elapsed.count(), length());
  is_playing_ = playhead_ < length();
}

Scene Timeline::scene() const {
  if (const std::optional<std::size_t> key = current_key(); key || keys_.size() == 1)
    return keys_[key.value_or(0)].scene;
  if (!film_) {
    // As many frames as any monitor shows, and no more than a film can have.
    FilmSpec spec{.frames_per_second = std::min(1000.0, 9e5 / length())};
    spec.set_keys(keys_);
    film_.emplace(spec);
  }
  return film_->scene(static_cast<int>(std::lround(playhead_ / length() * (film_->frames() - 1))));
}

}  // namespace escapade
