#include "render/engine/live/sheet_stack.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace escapade {
namespace {

using Role = Sheet::Role;

/// Retired and stale sheets are as large as the screen.
constexpr int most_retired = 2;
constexpr int most_stale = 3;

bool is_blank(const Sheet& sheet) { return sheet.filling().state() == Fill::blank; }

}  // namespace

void SheetStack::start_pixels() {
  sheets_.insert(sheets_.begin(), std::make_unique<Sheet>(pool_, Role::pixels, SheetPlace(screen_, {}), channels_));
}

void SheetStack::retire_pixels() {
  if (sheets_.empty()) return;
  std::unique_ptr<Sheet> old = std::move(sheets_.front());
  sheets_.erase(sheets_.begin());
  if (is_blank(*old)) return;
  old->retire();
  insert(std::move(old));
}

SheetStack::Sheets::iterator SheetStack::insert(std::unique_ptr<Sheet> sheet) {
  const auto is_worse = [spacing = sheet->place().spacing()](const std::unique_ptr<Sheet>& other) {
    return other->role() == Role::stale || (other->role() != Role::pixels && other->place().spacing() >= spacing);
  };
  return sheets_.insert(std::ranges::find_if(sheets_, is_worse), std::move(sheet));
}

void SheetStack::make_all_stale() {
  for (std::unique_ptr<Sheet>& sheet : sheets_) {
    if (is_blank(*sheet) || !sheet->go_stale()) sheet.reset();
  }
  std::erase(sheets_, nullptr);
}

void SheetStack::follow(const PictureMap<double>& move, Sheets::iterator first) {
  for (auto sheet = first; sheet != sheets_.end(); ++sheet) (*sheet)->follow(move, screen_);
}

void SheetStack::move(const PictureMap<double>& move, Size screen) {
  retire_pixels();
  const Size before = std::exchange(screen_, screen);
  const bool any_survives = std::ranges::any_of(sheets_, [&](const std::unique_ptr<Sheet>& sheet) {
    SheetPlace moved = sheet->place();
    moved.to_screen = moved.to_screen.then(move);
    return moved.is_of_use(screen);
  });
  if (any_survives) {
    follow(move, sheets_.begin());
  } else if (!sheets_.empty()) {
    // After a jump, the last picture stays where it is until there is a new one.
    make_all_stale();
    follow(picture_map({{}, before}, {{}, screen}), sheets_.begin());
  }
  start_pixels();
}

void SheetStack::shift(PixelShift shift) {
  pixels().shift(shift);
  follow({.origin = {1.0 * shift.right, 1.0 * shift.down}}, sheets_.begin() + 1);
}

void SheetStack::go_stale(const Channels& channels) {
  channels_ = channels;
  if (sheets_.empty()) return;
  make_all_stale();
  start_pixels();
}

void SheetStack::reopen() {
  for (const std::unique_ptr<Sheet>& sheet : sheets_) {
    if (sheet->role() != Role::stale) sheet->reopen();
  }
}

std::size_t SheetStack::add_draft(double spacing, const Outlook& outlook) {
  SheetPlace place = SheetPlace::over(outlook.later, spacing);
  // A draft that the view is leaving is carried on, on its own grid, unless it has turned too far to be economical.
  const auto outgrown = std::ranges::find_if(sheets_, [&](const std::unique_ptr<Sheet>& sheet) {
    const SheetPlace& old = sheet->place();
    return sheet->role() == Role::draft && !old.covers(outlook.soon) && old.spacing() < 1.2 * spacing &&
           old.moved_over(outlook.later).window.area() < 1.5 * place.window.area();
  });
  if (outgrown != sheets_.end()) place = (*outgrown)->place().moved_over(outlook.later);

  auto draft = std::make_unique<Sheet>(pool_, Role::draft, place, channels_);
  if (outgrown != sheets_.end()) {
    draft->seed_from(**outgrown);
    sheets_.erase(outgrown);
  }
  for (const std::unique_ptr<Sheet>& sheet : sheets_) {
    if (sheet->role() != Role::stale && sheet->place().spacing() <= 1.01 * place.spacing()) draft->seed_from(*sheet);
  }
  const auto inserted = insert(std::move(draft));
  return static_cast<std::size_t>(inserted - sheets_.begin());
}

void SheetStack::prune(PixelBox region) {
  assert(pixels().role() == Role::pixels);
  bool is_hidden = pixels().hides(screen_);
  int retired = 0;
  int stale = 0;
  for (auto sheet = sheets_.begin() + 1; sheet != sheets_.end();) {
    const Role role = (*sheet)->role();
    const bool hides = (*sheet)->filling().state() == Fill::complete && (*sheet)->place().covers(region);
    const bool is_one_too_many =
        (role == Role::retired && ++retired > most_retired) || (role == Role::stale && ++stale > most_stale);
    if (is_hidden || !(*sheet)->place().is_of_use(screen_) || (is_one_too_many && !(*sheet)->hides(screen_))) {
      sheet = sheets_.erase(sheet);
    } else {
      is_hidden = hides;
      ++sheet;
    }
  }
  // The finest of too many have the least of the screen.
  while (std::ssize(sheets_) > most_sheets) sheets_.erase(sheets_.begin() + 1);
}

std::vector<DraftFacts> SheetStack::drafts(PixelBox region) const {
  std::vector<DraftFacts> facts;
  for (std::size_t i = 1; i < sheets_.size(); ++i) {
    const Sheet& sheet = *sheets_[i];
    if (sheet.role() != Role::stale && sheet.place().covers(region))
      facts.push_back({i, sheet.place().spacing(), sheet.filling(), sheet.role() == Role::draft});
  }
  return facts;
}

const Sheet* SheetStack::best_cover() const {
  for (const Fill fill : {Fill::complete, Fill::started}) {
    for (const std::unique_ptr<Sheet>& sheet : sheets_) {
      if (sheet->role() != Role::stale && sheet->filling().state() == fill && sheet->place().covers(screen_))
        return sheet.get();
    }
  }
  return nullptr;
}

}  // namespace escapade
