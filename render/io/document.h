// What opening a file gives, and what it depends on.
#pragma once

#include <memory>

#include "render/scene/errors.h"
#include "render/scene/scene.h"

namespace escapade {

struct Document {
  Scene scene;
  std::string name;
  std::string credit;
  std::optional<std::int64_t> period;
  std::vector<std::string> warnings;
};

struct OpenContext {
  /// Supplies what a file leaves out: the look of a bare location, or the location of a palette.
  Scene base;
  /// XaoS frames a view by the shape of the window.
  Size size{1920, 1080};
  /// Which entry of a file that has several: a name, or a number from 1.
  std::string entry;
};

/// The file has several entries, and none was chosen.
struct ChoiceNeeded : InputError {
  ChoiceNeeded(const std::string& message, std::vector<std::string> entries)
      : InputError(message), names(std::make_shared<const std::vector<std::string>>(std::move(entries))) {}

  std::shared_ptr<const std::vector<std::string>> names;
};

/// The index of the entry that `choice` names. Throws ChoiceNeeded or InputError.
std::size_t choose_entry(const std::vector<std::string>& names, std::string_view choice);

/// Throws InputError: the file asks for `what`, which would have to be drawn as something else.
[[noreturn]] void refuse(std::string_view what);

/// `base` with its look unlocked, showing the whole of `set` upright.
Scene fresh_scene(const Scene& base, SetKind set);

/// Sets the bailout nearest to `radius` that is allowed, with a warning if that is another.
void import_bailout(Document& document, double radius);

/// Colours spread evenly round the cycle.
Palette even_palette(std::string name, const std::vector<Colour>& colours);

}  // namespace escapade
