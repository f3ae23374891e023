#include "render/reference/orbit/orbit_points.h"

#include "render/math/formula/quadratic.h"

namespace escapade {
namespace {

/// A point this small has a square that a double cannot hold.
constexpr std::int32_t least_exponent = -200;

}  // namespace

void OrbitPoints::Reader::open(std::size_t chunk) {
  chunk_ = chunk;
  const Chunk& stored = *orbit_.chunks_[chunk];
  points_ = stored.points.data();
  if (stored.places.empty()) return;
  unpacked_.resize(chunk_points);
  Complex<double> z{};
  for (std::size_t i = 0, next = 0; i < chunk_points; ++i) {
    const bool is_stored = next < stored.places.size() && stored.places[next] == i;
    if (is_stored) z = narrowed(stored.points[next]);
    unpacked_[i] = is_stored ? stored.points[next++] : normalised(z);
    z = Quadratic::step(z, orbit_.c_);
  }
  points_ = unpacked_.data();
}

std::shared_ptr<OrbitPoints::Chunk> OrbitPoints::compressed(const Chunk& chunk, MemoryBudget& budget) const {
  const auto most_drift = power_of_two<double>(-2 * compressed_bits);
  auto result = std::make_shared<Chunk>();
  Complex<double> z{};
  for (std::size_t i = 0; i < chunk_points; ++i) {
    const Wide<double>& point = chunk.points[i];
    const Complex<double> exact = narrowed(point);
    if (i == 0 || point.exponent < least_exponent || !(norm(z - exact) <= most_drift * norm(exact))) {
      result->points.push_back(point);
      result->places.push_back(static_cast<std::uint16_t>(i));
      z = exact;
    }
    z = Quadratic::step(z, c_);
  }
  result->points.shrink_to_fit();
  result->lease = budget.take(result->bytes());
  return result;
}

void OrbitPoints::start_chunk(MemoryBudget& budget) {
  const bool is_full = size_ % chunk_points == 0;
  auto chunk = std::make_shared<Chunk>();
  chunk->lease = budget.take(chunk->bytes());
  chunk->points.reserve(chunk_points);
  if (!is_full) {
    chunk->points = chunks_.back()->points;
    chunks_.pop_back();
  } else if (size_ > plain_points_) {
    chunks_.back() = compressed(*chunks_.back(), budget);
  }
  chunks_.push_back(std::move(chunk));
}

void OrbitPoints::transfer(Archive& archive, MemoryBudget& budget) {
  archive(size_);
  archive.check();
  chunks_.resize((size_ + chunk_points - 1) / chunk_points);
  for (std::shared_ptr<Chunk>& chunk : chunks_) {
    if (archive.is_reading()) chunk = std::make_shared<Chunk>();
    archive(chunk->points, chunk->places);
    if (archive.is_reading()) chunk->lease = budget.take(chunk->bytes());
  }
}

}  // namespace escapade
