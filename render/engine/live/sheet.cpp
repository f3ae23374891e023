#include "render/engine/live/sheet.h"

#include <algorithm>
#include <cassert>

#include "render/engine/sampling/block_order.h"

namespace escapade {
namespace {

/// Samples that are wanted beyond the view: what interpolation reads, and a share for the view to move into.
PixelBox with_margin(PixelBox view) { return view.grown(2 + view.width() / 6, 2 + view.height() / 6); }

}  // namespace

Sheet::Sheet(MemoryPool& pool, Role role, const SheetPlace& place, const Channels& channels)
    : pool_(pool), role_(role), place_(place), samples_(pool), missing_(place.window.area()) {
  samples_.reshape(place.size, channels);
}

void Sheet::follow(const PictureMap<double>& move, Size screen) {
  place_.to_screen = place_.to_screen.then(move);
  if (role_ == Role::draft && !samples_.is_complete())
    place_.window = place_.window.cut_to(with_margin(place_.view(screen)));
}

void Sheet::shift(PixelShift shift) {
  assert(role_ == Role::pixels);
  if (filling().state() == Fill::blank) return;
  const double area = raster().area();
  const double kept = 1.0 * (place_.size.width - std::abs(shift.right)) * (place_.size.height - std::abs(shift.down));
  missing_ = area - kept * (1 - missing_ / area);
  samples_.shift(shift.right, shift.down);
}

void Sheet::retire() {
  assert(role_ == Role::pixels);
  role_ = Role::retired;
  samples_.release_states();
}

bool Sheet::go_stale() {
  role_ = Role::stale;
  samples_.release_states();
  return colours_.has_value();
}

void Sheet::seed_from(const Sheet& source) {
  assert(role_ == Role::draft && source.role_ != Role::stale);
  if (source.filling().state() == Fill::blank) return;
  if (filling().state() == Fill::blank) samples_.clear();
  const PictureMap<double> to_source = place_.to_screen.then(source.place_.to_screen.inverse());
  pool_.backend().run(SeedJob{{raster()}, source.raster(), to_source.in_floats()});
}

void Sheet::order_blocks(Symmetry symmetry, Complex<double> focus) {
  const Sweep sweep = filling().sweep();
  bool has_changed = true;
  if (blocks_.empty() || sweep.next_tile == 0) {
    samples_.filling().restart_sweep();
    PixelBox box = place_.window;
    Complex<double> centre = place_.to_screen.inverse()(focus.re, focus.im);
    if (symmetry != Symmetry::none) {
      // Only the top half is iterated, and the focus is served through its twin there.
      box.bottom = (box.bottom + 1) / 2;
      if (centre.im > box.bottom)
        centre = {symmetry == Symmetry::half_turn ? box.right - centre.re : centre.re, place_.size.height - centre.im};
    }
    blocks_ = blocks_around(centre, box);
  } else {
    const auto under_way = static_cast<std::size_t>(sweep.progress() * static_cast<double>(blocks_.size()));
    has_changed = drop_blocks_outside(place_.window, blocks_, under_way + 2);
  }
  if (!has_changed) return;
  const std::size_t bytes = blocks_.size() * sizeof(PixelAddress);
  if (blocks_on_backend_.bytes() < bytes) blocks_on_backend_ = pool_.borrow(bytes);
  pool_.backend().copy(blocks_on_backend_.as<void>(), blocks_.data(), bytes);
}

Effort Sheet::fill(const Plan& plan, Size screen, Symmetry symmetry, std::optional<Complex<double>> focus,
                   Seconds budget) {
  assert((role_ == Role::pixels || role_ == Role::draft) && place_.covers(screen));
  if (focus) {
    order_blocks(symmetry, *focus);
  } else if (filling().sweep().next_tile == 0) {
    blocks_.clear();
  }
  Pass pass{.corner = corner_offset(place_.size, 0, 0), .symmetry = symmetry, .run_quota = run_quota};
  if (!blocks_.empty())
    pass.blocks = {blocks_on_backend_.as<PixelAddress>(), static_cast<std::uint32_t>(blocks_.size())};
  const Plan own = role_ == Role::draft ? plan.for_raster(screen, place_.size, place_.to_screen) : plan;

  const bool has_gaps = !filling().has_no_gaps();
  const Sweep sweep = samples_.advance(own, pass, budget);
  const double new_samples = has_gaps ? sweep.opened * (symmetry == Symmetry::none ? 1.0 : 2.0) : 0;
  missing_ = filling().has_no_gaps() ? 0 : std::max(missing_ - new_samples, 0.0);
  return {sweep.busy, new_samples};
}

const ColourMap& Sheet::colours(const Colours& present) {
  if (role_ != Role::stale || !colours_) colours_ = present;
  return colours_->map;
}

}  // namespace escapade
