// Interprets the flags that several commands share. Everything here throws InputError.
#pragma once

#include <filesystem>

#include "app/cli/arguments.h"
#include "app/devices/backends.h"
#include "app/export/outputs.h"
#include "render/engine/plan/planner.h"
#include "render/io/document.h"

namespace escapade {

/// The context's base, then the preset, then `file` unless that is empty, then the scene flags.
Document scene_from(const Arguments& arguments, const std::string& file, OpenContext context);

/// The folders of --formula-path, and then the user's library. Throws InputError.
std::vector<std::filesystem::path> formula_path_from(const Arguments& arguments);

/// Whether the value of --palette is a file, and not a built-in name.
bool names_palette_file(const std::string& name);
/// The same for --look.
bool names_look_file(const std::string& name);

/// Whether the command line says what to show, as opposed to how.
bool names_a_place(const Arguments& arguments);

/// Each gives none if its flag is not there.
std::optional<Size> size_from(const Arguments& arguments);
std::optional<int> samples_from(const Arguments& arguments);
std::optional<int> reference_mebibytes_from(const Arguments& arguments);
std::optional<int> cache_mebibytes_from(const Arguments& arguments);

/// From a flag such as "--rows A:B", of `count` in all: A and B, of which either may be left out. B is cut to the
/// count.
std::pair<int, int> range_from(const Arguments& arguments, const char* flag, int count);

/// From each --at X,Y, which is a pixel of a picture of this size.
std::vector<ScreenOffset> places_from(const Arguments& arguments, Size size);
/// Empty if the flag is not there.
std::filesystem::path path_from(const Arguments& arguments, const char* flag);

Overwrite overwrite_from(const Arguments& arguments);
BackendChoice backend_from(const Arguments& arguments);
EngineOptions engine_options_from(const Arguments& arguments);

}  // namespace escapade
