// A grid of samples that is fixed in the plane. It can be filled over several frames while the view moves, and its
// samples are never resampled, so they stay where they belong.
#pragma once

#include "render/engine/live/schedule.h"
#include "render/engine/live/sheet_place.h"
#include "render/engine/sampling/colour_mapper.h"
#include "render/engine/sampling/sample_raster.h"

namespace escapade {

class Sheet {
 public:
  /// pixels -> retired -> stale, or draft -> stale.
  enum class Role : std::uint8_t {
    pixels,   ///< A sample at the centre of each pixel of the present view.
    draft,    ///< Stands in where the pixels have none.
    retired,  ///< The pixels of an earlier view. It is shown like a draft, but no longer filled.
    stale,    ///< Of another c or kind of sample. It keeps its last colours, and shows only where nothing else does.
  };

  Sheet(MemoryPool& pool, Role role, const SheetPlace& place, const Channels& channels);

  [[nodiscard]] Role role() const { return role_; }
  [[nodiscard]] const SheetPlace& place() const { return place_; }
  [[nodiscard]] const Raster& raster() const { return samples_.raster(); }
  [[nodiscard]] const Filling& filling() const { return samples_.filling(); }
  /// Whether nothing shows through it anywhere on the screen.
  [[nodiscard]] bool hides(Size screen) const { return samples_.is_complete() && place_.covers(screen); }
  /// For the pixels: about how many are pending.
  [[nodiscard]] double missing() const { return missing_; }

  /// The picture has moved on screen.
  void follow(const PictureMap<double>& move, Size screen);
  /// For the pixels: the picture has moved by whole ones.
  void shift(PixelShift shift);
  /// The limit has been raised.
  void reopen() { samples_.filling().reopen(); }
  void retire();
  /// False if it has never been painted, and so has no colours to keep.
  [[nodiscard]] bool go_stale();
  /// Takes what samples it can from a sheet that is at least as fine.
  void seed_from(const Sheet& source);

  /// `plan` is the screen's. With a focus, in pixels, the samples nearest to that come first.
  Effort fill(const Plan& plan, Size screen, Symmetry symmetry, std::optional<Complex<double>> focus, Seconds budget);

  /// Notes the colours that the picture is painted in now, and gives those that this sheet is to have.
  const ColourMap& colours(const Colours& present);

 private:
  void order_blocks(Symmetry symmetry, Complex<double> focus);

  MemoryPool& pool_;
  Role role_;
  SheetPlace place_;
  SampleRaster samples_;
  double missing_;
  std::vector<PixelAddress> blocks_;  ///< Of the sweep under way; empty if that goes by rows.
  Memory blocks_on_backend_;
  std::optional<Colours> colours_;
};

}  // namespace escapade
