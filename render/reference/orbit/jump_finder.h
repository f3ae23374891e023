// Watches an orbit of 0 for the minibrots that it goes round, and makes a PeriodJump for each that is worth its cost.
#pragma once

#include <map>

#include "render/reference/orbit/period_jump.h"

namespace escapade {

class Archive;
class Orbit;
struct OrbitGoal;

class JumpFinder {
 public:
  /// Whether there may be a jump from the orbit's last point. It has `returns`.
  [[nodiscard]] bool is_alert(Wide<double> z, std::size_t returns) const {
    return z.exponent < widest_ || returns != returns_seen_;
  }

  /// The longest that holds at the orbit's last point and stays within the goal, or null. Throws Cancelled.
  const PeriodJump* find(const Orbit& orbit, const OrbitGoal& goal, const FixedComplex& c, const std::stop_token& stop);

  /// Of the orbit from z1 up to that point. Each gap counts as the period that it stands for.
  [[nodiscard]] Period measured_up_to(const Orbit& orbit, std::uint32_t end) const;

  /// Without the jumps themselves, which are made again when they are next wanted.
  void transfer(Archive& archive);

 private:
  struct Candidate {
    Period period;
    Wide<double> dip;
    double log2_radius;
    int cost;  ///< In the periods that a jump must spare to be worth making.
    int visits = 0;
    std::shared_ptr<const PeriodJump> jump;
  };

  /// Makes the period that ends at a return a candidate, if it is one of a minibrot that lies apart.
  void consider(const Orbit& orbit, std::size_t number, long bits);
  /// Takes `period` on to that point.
  void measure(const Orbit& orbit, std::uint32_t end, Period& period) const;
  /// How often the orbit is about to go round the candidate, as far as doubles can tell, and up to its cost.
  static int visits_ahead(const Candidate& candidate, const Orbit& orbit, const OrbitGoal& goal);

  std::vector<Candidate> candidates_;  ///< Shortest first.
  Period measured_;
  std::size_t returns_seen_ = 0;
  std::int32_t widest_ = zero_exponent;  ///< No candidate holds from this exponent on.
};

}  // namespace escapade
