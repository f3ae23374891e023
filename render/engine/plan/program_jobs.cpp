#include "render/engine/plan/program_jobs.h"

#include <fmt/format.h>

#include "render/engine/loops/program_writer.h"
#include "render/engine/plan/plane_maps.h"
#include "render/engine/plan/typed_jobs.h"
#include "render/math/program/walker.h"
#include "render/scene/program/program.h"

namespace escapade {
namespace {

/// A double must tell apart points 1/64 pixel from each other.
constexpr double least_program_spare_bits = 6;
/// With fewer, a typed formula is better at judging what the view needs.
constexpr double ample_program_spare_bits = 16;

/// What a double has beyond those that tell pixels apart.
double bits_below_pixel(const View& view, Size size) {
  return bits_of<double> + Scale(view, size).log2_pixel - std::max(-2.0, log2_abs(view.centre.to_wide()));
}

}  // namespace

std::optional<Scene> ProgramJobs::stand_in(const Scene& scene, Size size) {
  const Program& program = *scene.formula.program();
  if (program.typed() == nullptr && bits_below_pixel(scene.view, size) >= ample_program_spare_bits) return std::nullopt;
  if (!stand_in_ || !stand_in_->scene.same_iteration(scene) ||
      (!stand_in_->plain && stand_in_->scene.view.centre != scene.view.centre)) {
    const std::optional<PlainForm> form = program.plain_form(scene.setting(), scene.view.centre.to_complex());
    stand_in_ = {scene, std::nullopt};
    if (form) stand_in_->plain = {.set = form->set, .bailout = form->bailout, .formula = Formula(form->spec)};
  }
  if (!stand_in_->plain) return std::nullopt;
  Scene plain = *stand_in_->plain;
  plain.view = scene.view;
  plain.iterations = scene.iterations;
  plain.held_channels = scene.channels();
  return plain;
}

WalkJob ProgramJobs::direct(const Scene& scene, Size size, std::int64_t limit) {
  if (bits_below_pixel(scene.view, size) < least_program_spare_bits) {
    throw BeyondReach(
        fmt::format("this formula cannot be drawn at a zoom of 1e{:.0f}: it is more than a plain step with a circle "
                    "for its test, so it goes only as deep as a double does. Zoom out",
                    scene.view.log2_zoom() * std::log10(2)));
  }
  const Channels channels = scene.channels();
  if (!written_ || !written_->scene.same_iteration(scene) || written_->scene.channels() != channels) {
    const Routine routine = scene.formula.program()->routine(scene.setting());
    ProgramLoop loop = write_loop(routine, channels);
    const std::size_t bytes = loop.constants.size() * sizeof(double);
    backend_.fit(constants_, bytes);
    backend_.copy(constants_.as<void>(), loop.constants.data(), bytes);
    written_ = {scene, std::make_shared<LoopProgram>(std::move(loop.loops)), routine.radius};
  }
  const Written& written = *written_;
  const ProgramWalker walker{.plane = plane_map<double>(scene.view, size, scene.view.centre.to_wide(), 0),
                             .screen = {1.0 * size.width, 1.0 * size.height},
                             .constants = constants_.as<double>(),
                             .limit = limit,
                             .variables = written.loops->direct.variables,
                             .log2_radius = static_cast<float>(std::log2(written.radius.value_or(1))),
                             .has_derivative = channels.has_derivative,
                             .measure = channels.measure,
                             .channel_settings = channel_settings(scene)};
  WalkJob job = WalkJob::of(walker);
  job.state_bytes += walker.variables * sizeof(double);
  job.loops = written.loops;
  return job;
}

}  // namespace escapade
