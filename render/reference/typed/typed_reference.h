// The reference of a typed formula. No rule covers all that can be typed, so each is put to the test before it is used.
#pragma once

#include "render/reference/reference.h"
#include "render/reference/store/reference_store.h"
#include "render/reference/typed/code_block.h"
#include "render/reference/typed/packed_rows.h"

namespace escapade {

class TypedReference final : public Reference {
 public:
  /// It serves views down to this many octaves deeper than its own, if asked to, and up to `most_lead` shallower.
  static constexpr double most_surplus_octaves = 3;
  static constexpr double most_lead = 8;

  /// Takes one from the store, or tries ever more careful ways until one passes the check. Throws BudgetError or
  /// Cancelled.
  static std::shared_ptr<const TypedReference> build(const ReferenceNeed& need, Surplus surplus, MemoryBudget& budget,
                                                     ReferenceStore& store, const Watcher& watcher);

  /// To be read into.
  explicit TypedReference(ReferenceNeed need) : made_for_(std::move(need)), source_(ReferenceSource::disk) {}
  TypedReference(const ReferenceNeed& need, Surplus surplus, Precision precision, Splitting splitting,
                 MemoryBudget& budget, const Watcher& watcher);

  [[nodiscard]] Fit fit(const ReferenceNeed& need) const override;
  static Fit expected_fit(const ReferenceNeed& made_for, const ReferenceNeed& need);
  [[nodiscard]] bool can_extend_to(const ReferenceNeed& /*need*/) const override { return false; }
  [[nodiscard]] const std::shared_ptr<const int>& lineage() const override { return lineage_; }
  /// It can be finer than was asked for.
  [[nodiscard]] Precision precision() const override { return precision_; }
  [[nodiscard]] std::span<const std::byte> block() const override { return rows_.bytes(); }
  [[nodiscard]] ReferenceSource source() const override { return source_; }
  [[nodiscard]] std::size_t bytes() const override { return block().size(); }

  /// If not, even the most careful way gave wrong pixels, and it must not be used.
  [[nodiscard]] bool is_sound() const { return is_sound_; }

  [[nodiscard]] const ReferenceNeed& made_for() const { return made_for_; }
  [[nodiscard]] double surplus_octaves() const { return surplus_octaves_; }
  [[nodiscard]] Iteration iteration() const {
    return {*made_for_.formula.typed(), made_for_.set, made_for_.c, made_for_.bailout};
  }
  [[nodiscard]] const Point& anchor() const { return anchor_; }
  [[nodiscard]] long bits() const { return bits_; }
  [[nodiscard]] std::size_t rows() const { return rows_.rows(); }

  /// With its table in a copy of the block at `base`. It lacks its code, its plane and its channels.
  template <class View>
  [[nodiscard]] View view_for(const ReferenceNeed& need, const std::byte* base) const {
    View view = typed_view<View>(iteration(), need.iterations);
    view.table = rows_.table<typename View::Real>(base);
    if (need.set == SetKind::mandelbrot) view.known_c = anchor_.to_complex();
    view.asymptote = asymptote_;
    const double log2_reach = log2_farthest_pixel(anchor_, need);
    view.plane_exponent = static_cast<std::int32_t>(std::floor(log2_reach));
    view.tolerance_bits =
        std::max(least_tolerance_bits, static_cast<int>(log2_reach - need.scale.log2_pixel) + pixel_tolerance_bits);
    return view;
  }

 private:
  static constexpr int least_tolerance_bits = 24;
  /// A skip errs by less than 2^-this of a pixel.
  static constexpr int pixel_tolerance_bits = 13;

  /// Null if the store has none that fits.
  static std::shared_ptr<const TypedReference> load(const ReferenceNeed& need, MemoryBudget& budget,
                                                    ReferenceStore& store);
  /// All but its rows and its centre.
  void transfer_facts(Archive& archive);
  void place_anchor();

  ReferenceNeed made_for_;  ///< With as many iterations as it serves.
  ReferenceSource source_ = ReferenceSource::computed;
  double surplus_octaves_ = 0;
  Precision precision_{};
  long bits_ = 0;
  Point anchor_;
  PackedRows rows_;
  Complex<double> asymptote_{};
  bool is_sound_ = false;
  std::shared_ptr<const int> lineage_ = std::make_shared<int>();
};

}  // namespace escapade
