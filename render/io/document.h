// What opening a file gives, and what it depends on.
#pragma once

#include <filesystem>
#include <memory>

#include "render/scene/errors.h"
#include "render/scene/lesson.h"
#include "render/scene/scene.h"

namespace escapade {

/// Where a part of a scene came from. That decides what a partial input may take from it.
enum class Origin : std::uint8_t {
  defaults,
  screen,  ///< It serves while the set and the formula stay the same.
  input,   ///< A file, a preset or a flag gave it.
};

struct Origins {
  Origin set;
  Origin centre;
  Origin zoom;
  Origin mirror;
  Origin c;

  static constexpr Origins all(Origin origin) { return {origin, origin, origin, origin, origin}; }
};

struct Document {
  Scene scene;
  std::string name;
  std::string credit;
  std::optional<std::int64_t> period;
  std::vector<std::string> warnings;
  /// For a place from another program or from typed text: one line on how it was read.
  std::string understood;
  Origins origins = Origins::all(Origin::input);
  std::optional<std::int64_t> preperiod;  ///< With `period`, of a Misiurewicz point at the centre.
  std::optional<Lesson> lesson;
};

struct OpenContext {
  /// Supplies what a file leaves out: the look of a bare location, or the location of a palette.
  Scene base;
  /// XaoS frames a view by the shape of the window.
  Size size{1920, 1080};
  /// Which entry of a file that has several: a name, or a number from 1.
  std::string entry;
  /// A file that is opened for its palette may have a place that could not be drawn.
  enum class Purpose : std::uint8_t { anything, palette, look } purpose = Purpose::anything;
  Origins origins = Origins::all(Origin::screen);  ///< Of `base`.
  /// A newer Escapade may have added keys to the files that both keep.
  enum class UnknownKeys : std::uint8_t { refuse, pass_over } unknown_keys = UnknownKeys::refuse;
  /// For a palette that has no name of its own.
  std::string name = "imported";
  /// Where the formulas and palettes that it names are looked for: beside the file, and in these folders and theirs.
  std::filesystem::path folder;
  std::vector<std::filesystem::path> formula_path;

  [[nodiscard]] Document beneath() const { return {.scene = base, .origins = origins}; }
  [[nodiscard]] Document with_palette(Palette palette) const;
};

/// The file is sound, but a newer Escapade wrote it.
struct NewerFormat : InputError {
  using InputError::InputError;
};

/// The file has several entries, or the folder several files, and none was chosen.
struct ChoiceNeeded : InputError {
  ChoiceNeeded(const std::string& message, std::vector<std::string> entries)
      : InputError(message), names(std::make_shared<const std::vector<std::string>>(std::move(entries))) {}

  std::shared_ptr<const std::vector<std::string>> names;
};

/// The index of the entry that `choice` names. Throws ChoiceNeeded or InputError.
std::size_t choose_entry(const std::vector<std::string>& names, std::string_view choice);

/// Throws InputError: the file asks for `what`, which would have to be drawn as something else.
[[noreturn]] void refuse(std::string_view what);

/// `base` with its look unlocked, showing the whole of that formula's `set` upright.
Scene fresh_scene(const Scene& base, SetKind set, const Formula& formula = {});

/// Refuses a power that is not a whole number in range.
FoldedPower import_formula(double power, std::uint32_t folds);

/// Sets the bailout nearest to `radius` that is allowed, with a warning if that is another.
void import_bailout(Document& document, double radius);

/// Such as "the Mandelbrot set at -0.16 + 1.035i, zoom 120, mirrored".
std::string describe_place(const Scene& scene);

/// Colours spread evenly round the cycle.
Palette even_palette(std::string name, const std::vector<Colour>& colours);

}  // namespace escapade
