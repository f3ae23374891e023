// All the samples of a live picture: the sheet of the pixels themselves, and behind it the sheets that stand in until
// that is complete, best first.
#pragma once

#include "render/engine/live/sheet.h"

namespace escapade {

/// After any change, `prune` it.
class SheetStack {
 public:
  explicit SheetStack(MemoryPool& pool) : pool_(pool) {}

  /// The picture has moved on a screen that now has this size. The pixels start afresh, and the old ones stand in.
  void move(const PictureMap<double>& move, Size screen);
  /// It has moved by whole pixels, which keep their samples.
  void shift(PixelShift shift);
  /// No sample is true any more, and new ones carry this detail.
  void go_stale(const Channels& channels);
  /// The limit has been raised.
  void reopen();

  /// Gives its index. It starts with all that finer sheets know.
  std::size_t add_draft(double spacing, const Outlook& outlook);
  /// Drops the sheets that can no longer be seen anywhere in a region. Indices change.
  void prune(PixelBox region);

  /// There is none before the first `move`.
  Sheet& pixels() { return *sheets_.front(); }
  [[nodiscard]] const Sheet& pixels() const { return *sheets_.front(); }
  Sheet& at(std::size_t index) { return *sheets_.at(index); }
  [[nodiscard]] std::size_t size() const { return sheets_.size(); }
  /// Those that cover a region.
  [[nodiscard]] std::vector<DraftFacts> drafts(PixelBox region) const;
  /// The best sheet that has samples of the present scene all over the screen, or null.
  [[nodiscard]] const Sheet* best_cover() const;
  [[nodiscard]] Size screen() const { return screen_; }

 private:
  using Sheets = std::vector<std::unique_ptr<Sheet>>;

  void start_pixels();
  void retire_pixels();
  void follow(const PictureMap<double>& move, Sheets::iterator first);
  void make_all_stale();
  Sheets::iterator insert(std::unique_ptr<Sheet> sheet);

  MemoryPool& pool_;
  Size screen_;
  Channels channels_;
  /// The pixels; then drafts and retired pixels, finest first; then stale sheets, newest first.
  Sheets sheets_;
};

}  // namespace escapade
