#include "app/export/film_runs.h"

#include <algorithm>

#include "render/scene/limits.h"

namespace escapade {
namespace {

/// Zooming in, a run is as long as one halving of the spacing lasts.
constexpr double inward_octaves = 0.5;
/// Otherwise a run that spans k octaves costs 4^k frames' samples, which per frame is least at k = 1 / ln 4.
constexpr double other_octaves = 0.72;
constexpr int longest_run = 240;
constexpr double most_held_pixels = 26e6;
/// Colouring a frame from shared samples is not free.
constexpr double least_saving = 1.5;
/// A part of a film starts by computing the generations before its first frame, and a sample's error grows with each.
constexpr int most_generations = 12;

bool covers(const Scene& outer, const Scene& inner, Size size) {
  if (!outer.same_iteration(inner) || outer.channels() != inner.channels()) return false;
  if (!outer.view.has_shape_of(inner.view)) return false;
  const ScreenOffset centre = outer.view.locate(inner.view.centre);
  const double margin = (1 - std::exp2(outer.view.log2_zoom() - inner.view.log2_zoom())) / 2 + 1e-9;
  return std::abs(centre.im) <= margin && std::abs(centre.re) <= margin * size.width / size.height;
}

bool is_worthwhile(const FilmSpec& spec, const FilmRun& run, const Lattice& lattice) {
  const auto held = static_cast<double>(lattice.size.area());
  const double computed = run.generation > 0 ? held / 2 : held;
  return (run.end - run.first) * spec.samples * static_cast<double>(spec.size.area()) >= least_saving * computed &&
         held <= 1.1 * most_held_pixels + 1e4 && std::max(lattice.size.width, lattice.size.height) <= limits::side;
}

std::optional<FilmRun> refined_run(const Film& film, const FilmRun& previous, const std::stop_token& stop) {
  if (!previous.lattice || previous.generation == most_generations) return std::nullopt;
  const FilmSpec& spec = film.spec();
  const Scene start = film.scene(previous.end);
  const bool has_worn_thin = previous.lattice->density_in(start.view) < spec.samples;
  if (!has_worn_thin || !covers(film.scene(previous.widest), start, spec.size)) return std::nullopt;
  const Lattice lattice = previous.lattice->refined_for({start.view, spec.size});
  FilmRun run{previous.end, previous.end, previous.end, lattice, previous.generation + 1};
  for (; run.end < std::min(film.frames(), run.first + longest_run); ++run.end) {
    throw_if_cancelled(stop);
    const Scene next = film.scene(run.end);
    if (lattice.density_in(next.view) < spec.samples || !covers(start, next, spec.size)) break;
  }
  return is_worthwhile(spec, run, lattice) ? std::optional(run) : std::nullopt;
}

FilmRun fresh_run(const Film& film, int first, const std::stop_token& stop) {
  const FilmSpec& spec = film.spec();
  const double room = 0.5 * std::log2(most_held_pixels / (spec.samples * static_cast<double>(spec.size.area())));
  const Scene start = film.scene(first);
  FilmRun run{first, first + 1, first};
  Scene previous = start;
  double octaves = 0;
  for (; run.end < std::min(film.frames(), first + longest_run); ++run.end) {
    throw_if_cancelled(stop);
    Scene next = film.scene(run.end);
    const double inward = next.view.log2_zoom() - start.view.log2_zoom();
    if (std::abs(inward) > std::min(room, inward > 0 ? inward_octaves : other_octaves)) break;
    if (run.widest != first || !covers(start, next, spec.size)) {
      if (run.widest != run.end - 1 || !covers(next, previous, spec.size)) break;
      run.widest = run.end;
    }
    octaves = std::max(octaves, std::abs(inward));
    previous = std::move(next);
  }
  const Lattice lattice =
      Lattice::covering({film.scene(run.widest).view, spec.size}, spec.samples * std::exp2(2 * octaves));
  if (is_worthwhile(spec, run, lattice)) run.lattice = lattice;
  return run;
}

}  // namespace

FilmRun next_run(const Film& film, const FilmRun& previous, const std::stop_token& stop) {
  const std::optional<FilmRun> refined = refined_run(film, previous, stop);
  return refined ? *refined : fresh_run(film, previous.end, stop);
}

}  // namespace escapade
