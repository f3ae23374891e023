// Reads the points of one or two orbits by their indices in a table, and makes the spans of their leaves.
#pragma once

#include <map>

#include "render/reference/orbit/orbit.h"
#include "render/reference/skips/skip_plan.h"
#include "render/reference/skips/span.h"

namespace escapade {

/// The orbit of 0 and, for a Julia set, that of the centre after it.
struct TabledOrbits {
  TabledOrbits(const Orbit& of_zero, const Orbit* of_centre, const Patterns& traced);

  [[nodiscard]] std::size_t points() const;
  [[nodiscard]] std::vector<Depth> depths(const std::stop_token& stop) const;

  const Orbit& critical;
  const Orbit* centre;
  const Patterns& patterns;
  std::vector<NearBailout> near_bailout;  ///< Of both.
  /// For each period that a gap stands for, by the index of its last point: its steps from z1 on.
  std::map<std::uint32_t, Span> periods;
};

/// A section of the orbit that ends at a cut. A skip stops short of the dip there, unless it goes on past it.
struct Section {
  Span open;
  Span closed;  ///< With the dip.
  std::uint16_t end_rank = 0;
};

/// Each thread needs its own.
class LeafReader {
 public:
  explicit LeafReader(const TabledOrbits& orbits);

  Wide<double> point(std::size_t index) {
    return index < centre_first_ ? critical_[index] : centre_[index - centre_first_];
  }

  /// All 0 where there are none.
  Margins<double> margins(std::size_t index);
  Section section_of(const Leaf& leaf);

 private:
  Span open_span_of(const Leaf& leaf);
  Span step_at(std::uint32_t index);
  [[nodiscard]] Marks traced(Marks so_far, Wide<double> z) const;
  /// The bound on delta that keeps a pixel from crossing the bailout circle unseen within a skip.
  [[nodiscard]] double clearance_at(std::uint32_t index, Wide<double> z) const;

  const TabledOrbits& orbits_;
  const OrbitSpec& spec_;
  Complex<float> c_;
  OrbitPoints::Reader critical_;
  OrbitPoints::Reader centre_;
  std::vector<OrbitPoints::Reader> margins_;
  std::size_t centre_first_;
};

}  // namespace escapade
