#include "render/reference/typed/orbit_set.h"

#include <algorithm>

namespace escapade {
namespace {

/// Besides one for each phase.
constexpr std::size_t most_further_orbits = 10;
constexpr int most_failed_searches = 16;
/// A critical point within this of a row's point is one that pixels may jump to.
constexpr double critical_reach = 1.0 / 64;
constexpr std::size_t rows_per_lease = 1024;

/// Where an orbit begins.
struct Origin {
  enum class Kind : std::uint8_t { plain, critical, asymptote };

  Kind kind;
  int phase;
  BigComplex point;
  Wide<double> rough;
  std::uint32_t row = 0;  ///< Once it is traced.
};

/// |z|^2 less `square`, however nearly they cancel.
Wide<double> margin_of(const BigComplex& z, double square) {
  const Wide<double> rough = z.to_wide();
  if (const Wide<double> margin = real_part(rough * conjugate(rough)) - wide(square);
      margin.exponent > wide(square).exponent - 8)
    return margin;
  BigFloat exact(z.bits());
  mpfr_fmma(exact.get(), z.re().get(), z.re().get(), z.im().get(), z.im().get(), MPFR_RNDN);
  mpfr_sub_d(exact.get(), exact.get(), square, MPFR_RNDN);
  return exact.to_wide();
}

/// One orbit, while it is traced.
struct Progress {
  Differences::Inputs at;
  int phase;
  std::int64_t steps = 0;
  LinearStretch course;  ///< From its origin to here.
  Map of_origin;         ///< How that moves with the pixel.

  // For Brent's method.
  Differences::Inputs landmark = at;
  Wide<double> rough_landmark = at.z.to_wide();
  std::uint32_t landmark_row = 0;
  int landmark_phase = phase;
  double log2_gain = 0;  ///< Since then.

  [[nodiscard]] Map by_pixel() const { return course.z.by_z * of_origin + course.z.by_c; }
};

class Tracer {
 public:
  Tracer(const OrbitSetSpec& spec, MemoryBudget& budget, const Watcher& watcher)
      : spec_(spec),
        formula_(spec.iteration.formula),
        bits_(spec.anchor.bits()),
        c_(spec.iteration.set == SetKind::julia ? spec.iteration.c.to_big(bits_) : spec.anchor),
        reads_prev_(formula_.has(Op::zprev)),
        table_{.skips = {spec.patterns, complex_from<float>(narrowed(c_.to_wide())), reads_prev_}},
        budget_(budget),
        watcher_(watcher) {
    for (int phase = 0; phase <= formula_.phases(); ++phase)
      studies_.emplace_back(formula_, phase, spec.iteration.set, spec.precision, bits_);
  }

  OrbitRows trace_all() {
    const Map of_start = trace_start();
    find_asymptote();
    for (std::size_t i = 0; i < origins_.size(); ++i) {
      trace(i, i == 0 ? of_start : Map{});
      if (i == 0 && spec_.splitting == Splitting::on) find_linear_parts();
      if (origins_[i].kind == Origin::Kind::asymptote) table_.asymptote_row = origins_[i].row;
    }
    for (const auto& [jump, origin] : jumps_to_origins_) table_.jumps[jump].row = origins_[origin].row;
    return std::move(table_);
  }

 private:
  [[nodiscard]] Differences::Inputs inputs_at(const BigComplex& z) const { return {z, BigComplex(bits_), c_}; }

  std::size_t add_origin(Origin::Kind kind, int phase, const BigComplex& point) {
    origins_.push_back({kind, phase, with_bits(point, bits_), point.to_wide()});
    return origins_.size() - 1;
  }

  /// Fills row 0. Gives the derivative of z0 by the pixel.
  Map trace_start() {
    StepStudy& start = studies_.back();
    const bool has_start = spec_.iteration.set == SetKind::mandelbrot && start.take(inputs_at(BigComplex(bits_)));
    add_row({.is_end = true}, start, {});
    const BigComplex& z = has_start ? start.result() : spec_.anchor;
    const bool is_critical = has_start && !reads_prev_ && studies_[0].differences().is_critical(inputs_at(z));
    add_origin(is_critical ? Origin::Kind::critical : Origin::Kind::plain, 0, z);
    return has_start ? start.slopes().by_c : map_of(wide(1), {});
  }

  /// Far to the left, exp(z) + c forgets z faster than any offset could follow.
  void find_asymptote() {
    constexpr double far = 0x1p13;
    if (formula_.phases() > 1 || reads_prev_ || !formula_.has(Op::exp)) return;
    BigStep step = formula_.big_step(0, bits_);
    for (const Complex<double> way : {Complex<double>{-1, 0}, {1, 0}, {0, 1}, {0, -1}}) {
      const BigComplex point(normalised(scaled(way, far)), bits_);
      if (!step.take(BigComplex(normalised(scaled(way, far / 2)), bits_), point, c_)) continue;
      const BigComplex nearer = step.result();
      if (!step.take(point, point, c_) || (step.result() - nearer).to_wide().exponent > -bits_ / 2) continue;
      add_origin(Origin::Kind::asymptote, 0, point);
      return;
    }
  }

  void find_linear_parts() {
    TwinOrbit twins(spec_.iteration, spec_.anchor);
    table_.linear_parts.emplace_back();
    while (table_.linear_parts.size() < table_.rows.size() && twins.orbit().fate() == OrbitFate::open) {
      table_.linear_parts.push_back(map_with_columns(twins.by_re().to_wide(), twins.by_im().to_wide()));
      twins.step();
      throw_if_cancelled(watcher_.stop);
    }
  }

  [[nodiscard]] Row<double> row_at(const Differences::Inputs& at) const {
    const FormulaSpec& tests = formula_.spec();
    Row<double> row{.point = at.z.to_wide(), .before = at.prev.to_wide()};
    if (tests.has_bailout) row.escape_margin = margin_of(at.z, squared(spec_.iteration.bailout));
    if (tests.converge > 0) {
      const BigComplex stride = at.z - at.prev;
      row.stride = stride.to_wide();
      row.converge_margin = margin_of(stride, squared(tests.converge));
    }
    row.is_end = row.escape_margin.mantissa.re > 0 || row.converge_margin.mantissa.re < 0;
    return row;
  }

  /// How far a pixel may be from the reference at this row, and at the one before, and still fail both tests.
  [[nodiscard]] Wide<double> room_at(const Row<double>& row) const {
    const FormulaSpec& tests = formula_.spec();
    if (row.is_end) return {};
    Wide<double> room = wide(1);
    if (tests.has_bailout) room = least_of({room, abs_of(row.escape_margin) / wide(4 * spec_.iteration.bailout)});
    if (tests.converge > 0) room = least_of({room, row.converge_margin / shifted(modulus(row.stride), 3)});
    return room;
  }

  void trace(std::size_t index, const Map& of_origin) {
    Origin& origin = origins_[index];
    origin.row = static_cast<std::uint32_t>(table_.rows.size());
    Progress orbit{
        .at = inputs_at(origin.point), .phase = origin.phase, .of_origin = of_origin, .landmark_row = origin.row};
    orbit.course.z.by_z = map_of(wide(1), {});
    // Pixels are tested before they come here.
    Row<double> row = row_at(orbit.at);
    for (row.is_end = false;; orbit.phase = (orbit.phase + 1) % formula_.phases()) {
      StepStudy& study = studies_[orbit.phase];
      table_.is_cut_short = table_.is_cut_short || (!row.is_end && orbit.steps == spec_.steps);
      row.is_end = row.is_end || orbit.steps == spec_.steps || !study.take(orbit.at);
      if (!row.is_end) row.jump = jump_from(orbit, row.point, study);
      if (row.is_end || table_.jumps[row.jump].is_forced) {
        add_row(row, study, {});
        return;
      }
      advance(orbit, study);
      const Row<double> next = row_at(orbit.at);
      add_step(row, study, room_at(next), index == 0 && spec_.splitting == Splitting::on);
      row = next;
      if (orbit.steps % 16 == 0) watcher_.report(static_cast<double>(orbit.steps) / static_cast<double>(spec_.steps));
    }
  }

  void advance(Progress& orbit, const StepStudy& study) const {
    if (std::has_single_bit(static_cast<std::uint64_t>(orbit.steps))) {
      orbit.landmark = orbit.at;
      orbit.rough_landmark = orbit.at.z.to_wide();
      orbit.landmark_row = static_cast<std::uint32_t>(table_.rows.size());
      orbit.landmark_phase = orbit.phase;
      orbit.log2_gain = 0;
    }
    ++orbit.steps;
    orbit.log2_gain += log2_abs(most_gain(study.slopes().by_z));
    orbit.course = orbit.course.then(LinearStretch::of_step(study.slopes()));
    std::swap(orbit.at.prev, orbit.at.z);
    orbit.at.z.assign(study.result());
  }

  void add_step(Row<double> row, const StepStudy& study, Wide<double> room, bool is_split) {
    // Neither a quick step nor a skip looks for a jump or for the end, so they stay clear of both.
    Wide<double> clear = least_of({room, study.bound().reach_within(room)});
    if (row.jump != 0) clear = least_of({clear, halved(modulus(table_.jumps[row.jump].gap))});
    const Wide<double> limit = least_of({clear, study.quick_limit(), {{1, 0}, std::max(row.point.exponent, 0) - 4}});
    row.quick_limit = narrowed(limit).re;
    row.log2_gain = static_cast<float>(log2_abs(study.own_bound().gain));
    row.log2_bend = static_cast<float>(log2_abs(study.own_bound().bend));
    if (study.dip() || is_split) {
      row.dip = static_cast<std::uint32_t>(table_.dips.size());
      table_.dips.push_back(study.forced_dip());
    }
    add_row(row, study, least_of({clear, study.linear_radius()}));
  }

  void add_row(const Row<double>& row, const StepStudy& study, Wide<double> linear_radius) {
    if (table_.rows.size() % rows_per_lease == 0) {
      // Vectors may be twice as large as their contents.
      const std::size_t bytes = sizeof row + study.kept().size() * sizeof(Wide<double>) + sizeof(SkipTree::Skip) / 4;
      table_.leases.push_back(budget_.take(2 * rows_per_lease * bytes));
    }
    table_.rows.push_back(row);
    table_.values.insert(table_.values.end(), study.kept().begin(), study.kept().end());
    table_.skips.add(study.slopes(), linear_radius, row.point);
  }

  // Each of these gives the index of a jump, or 0.

  std::uint32_t jump_from(const Progress& orbit, Wide<double> point, StepStudy& study) {
    if (const std::uint32_t jump = jump_to_landmark(orbit, point); jump != 0 || reads_prev_) return jump;
    if (const std::optional<std::size_t> origin = critical_point_near(orbit, point, study)) {
      const Wide<double> gap = (orbit.at.z - origins_[*origin].point).to_wide();
      if (origins_[*origin].row == table_.rows.size()) return 0;
      // Once the gap is no more than the pixels' own offsets, adding it to them loses nothing.
      const Wide<double> spread = least_gain(orbit.by_pixel()) * spec_.least_radius + spec_.closeness;
      return jump_to(*origin, gap, orbit.steps > 0 && is_smaller(gap, spread));
    }
    const Wide<double> spread = most_gain(orbit.by_pixel());
    if (!has_room() || (spread * spec_.least_radius).exponent > -4) return 0;
    const std::optional<NearCut> cut = study.near_cut(spread * spec_.most_radius);
    // An orbit that begins as a mirror image has the first one across its cut.
    if (!cut || (orbit.steps == 0 && table_.rows.size() > first_row)) return 0;
    const std::size_t mirror = add_origin(Origin::Kind::plain, orbit.phase, orbit.at.z - BigComplex(cut->gap, bits_));
    return jump_to(mirror, (orbit.at.z - origins_[mirror].point).to_wide(), false);
  }

  std::uint32_t jump_to(std::size_t origin, Wide<double> gap, bool is_forced) {
    jumps_to_origins_.emplace_back(table_.jumps.size(), origin);
    table_.jumps.push_back({gap, {}, 0, is_forced});
    return static_cast<std::uint32_t>(table_.jumps.size() - 1);
  }

  /// Closes an orbit that has settled on a cycle.
  std::uint32_t jump_to_landmark(const Progress& orbit, Wide<double> point) {
    const bool could_be_back =
        orbit.steps > 1 && orbit.phase == orbit.landmark_phase && (orbit.log2_gain < 0 || reads_prev_) &&
        (point - orbit.rough_landmark).exponent < std::max(spec_.closeness.exponent, point.exponent - 40) + 2;
    if (!could_be_back) return 0;
    const Wide<double> gap = (orbit.at.z - orbit.landmark.z).to_wide();
    const Wide<double> gap_before = reads_prev_ ? (orbit.at.prev - orbit.landmark.prev).to_wide() : Wide<double>{};
    if (std::max(gap.exponent, gap_before.exponent) >= spec_.closeness.exponent) return 0;
    table_.jumps.push_back({gap, gap_before, orbit.landmark_row, true});
    return static_cast<std::uint32_t>(table_.jumps.size() - 1);
  }

  [[nodiscard]] bool has_room() const { return origins_.size() < most_further_orbits + formula_.phases(); }

  std::optional<std::size_t> critical_point_near(const Progress& orbit, Wide<double> point, StepStudy& study) {
    const auto is_near = [&point](Wide<double> other) {
      return norm(narrowed(point - other)) < squared(critical_reach);
    };
    for (std::size_t i = 0; i < origins_.size(); ++i) {
      const Origin& origin = origins_[i];
      if (origin.kind == Origin::Kind::critical && origin.phase == orbit.phase && is_near(origin.rough)) return i;
    }
    const bool is_flat = is_smaller(shifted(most_gain(study.slopes().by_z), 5), study.own_bound().bend) || study.dip();
    if (!is_flat || !has_room() || failed_searches_ >= most_failed_searches) return std::nullopt;
    const BigComplex zero(bits_);
    const std::optional<BigComplex> found = is_near({}) && study.differences().is_critical(inputs_at(zero))
                                                ? zero
                                                : study.differences().critical_point(orbit.at, 2 * critical_reach);
    if (found && is_near(found->to_wide())) return add_origin(Origin::Kind::critical, orbit.phase, *found);
    // Only a point that is all but flat counts, so that near misses cannot use up the searches.
    if (!found && is_smaller(shifted(most_gain(study.slopes().by_z), 12), study.own_bound().bend)) ++failed_searches_;
    return std::nullopt;
  }

  const OrbitSetSpec& spec_;
  const TypedFormula& formula_;
  long bits_;
  BigComplex c_;
  bool reads_prev_;
  OrbitRows table_;
  MemoryBudget& budget_;
  const Watcher& watcher_;
  std::deque<StepStudy> studies_;
  std::deque<Origin> origins_;
  std::vector<std::pair<std::size_t, std::size_t>> jumps_to_origins_;
  int failed_searches_ = 0;
};

}  // namespace

OrbitRows trace_orbits(const OrbitSetSpec& spec, MemoryBudget& budget, const Watcher& watcher) {
  return Tracer(spec, budget, watcher).trace_all();
}

}  // namespace escapade
