#include "render/engine/plan/typed_jobs.h"

#include <fmt/format.h>

#include "render/engine/plan/plane_maps.h"
#include "render/math/typed/walker.h"
#include "render/reference/typed/typed_reference.h"

namespace escapade {
namespace {

/// No offset is ever this far below a skip's radius.
constexpr std::int32_t no_skipping = 1 << 30;

KernelKey typed_key(const Scene& scene, Method method, Precision precision) {
  const Channels channels = scene.channels();
  return {method, precision, StepKind::typed,
          channels.fills_any() || channels.has_attraction ? Yield::channels : Yield::counts};
}

}  // namespace

template <class Walker>
WalkJob TypedJobs::completed(Walker walker, const Scene& scene) {
  const CodeBlock block(scene.iteration(), complex_from<double>(walker.asymptote), walker.asymptote_norm());
  if (!std::ranges::equal(block.bytes(), code_bytes_)) {
    code_bytes_.assign(block.bytes().begin(), block.bytes().end());
    backend_.fit(code_, code_bytes_.size());
    backend_.copy(code_.as<void>(), code_bytes_.data(), code_bytes_.size());
  }
  walker.code = block.code<typename Walker::Real>(code_.as<std::byte>());
  walker.own_code = block.code<typename Walker::Own>(code_.as<std::byte>());
  walker.has_derivative = scene.channels().has_derivative;
  walker.has_attraction = scene.channels().has_attraction;
  walker.channel_settings = channel_settings(scene);

  const TypedFormula& formula = *scene.formula.typed();
  const std::pair wanted(formula.spec().text,
                         LoopWishes{Walker::key, walker.interest().in_derivative ? walker.columns : 0,
                                    walker.converge_norm > 0, walker.table.asymptote_row != 0});
  if (std::exchange(written_for_, wanted) != wanted)
    loops_ = std::make_shared<LoopProgram>(write_loops(formula, wanted.second));
  WalkJob job = WalkJob::of(walker);
  job.loops = loops_;
  return job;
}

WalkJob TypedJobs::direct(const Scene& scene, Size size, std::int64_t limit, Precision precision) {
  return with_typed_walker(typed_key(scene, Method::direct, precision), [&]<class Walker>(std::type_identity<Walker>) {
    auto walker = typed_view<Walker>(scene.iteration(), limit);
    walker.plane = plane_map<typename Walker::Real>(scene.view, size, scene.view.centre.to_wide(), 0);
    return completed(walker, scene);
  });
}

WalkJob TypedJobs::perturbed(const Scene& scene, Size size, const ReferenceNeed& need, const Reference& reference,
                             const std::byte* table, Skipping skipping) {
  const auto& typed = dynamic_cast<const TypedReference&>(reference);
  if (!typed.is_sound()) {
    throw BeyondReach(fmt::format(
        "this formula cannot be drawn rightly here at a zoom of 1e{:.0f}: rounding would decide the picture, since its "
        "orbits cancel in a way that no reference follows. Zoom out, or go elsewhere",
        scene.view.log2_zoom() * std::log10(2)));
  }
  return with_typed_walker(
      typed_key(scene, Method::perturbed, typed.precision()), [&]<class Walker>(std::type_identity<Walker>) {
        if constexpr (Walker::is_perturbed) {
          auto walker = typed.view_for<Walker>(need, table);
          walker.plane = plane_map<typename Walker::Real>(
              scene.view, size, scene.view.centre.offset_from(typed.anchor()), walker.plane_exponent);
          if (skipping == Skipping::off) walker.tolerance_bits = no_skipping;
          return completed(walker, scene);
        } else {
          return WalkJob{};
        }
      });
}

WalkJob TypedJobs::for_sheet(const WalkJob& job, Size screen, Size sheet, const PictureMap<double>& to_screen) {
  return with_typed_walker(job.key, [&]<class Walker>(std::type_identity<Walker>) {
    return with_plane_of_sheet<Walker>(job, screen, sheet, to_screen);
  });
}

}  // namespace escapade
