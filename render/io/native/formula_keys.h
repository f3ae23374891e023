// The keys that make up a scene's formula. They depend on each other, so they are read together.
#pragma once

#include "render/io/native/scene_keys.h"
#include "render/scene/formula/tokens.h"

namespace escapade {

/// Their own `read` does nothing.
std::vector<SceneKey> formula_keys();

/// Sets the formula and the bailout. What a new formula is not given is chosen to suit it. Throws InputError.
void read_formula_keys(const KeyValues& values, Scene& scene);

/// For a FormulaError: its sentence, with the text around the mistake and a mark under that.
std::string marked_mistake(std::string_view text, const FormulaError& error);

/// Sets fn1 to fn4 from the first four names. An empty name leaves its function as it is. Throws InputError.
void take_functions(const std::vector<std::string_view>& names, const std::string& label, Functions& functions);

}  // namespace escapade
