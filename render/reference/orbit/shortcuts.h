// The ways in which a reference does less than every step with all its digits. Each is held to an error bound, and
// gives way to plain steps beyond it. Turning one off changes only time and memory, which tests check.
#pragma once

#include <cstddef>

namespace escapade {

struct Shortcuts {
  bool jumps_periods = true;        ///< See PeriodJump.
  bool sheds_digits = true;         ///< See Orbit::step_bits.
  bool takes_whole_periods = true;  ///< See PeriodSeries.
  /// Points after this many are compressed. See OrbitPoints.
  std::size_t plain_points = std::size_t{1} << 22;
};

}  // namespace escapade
