// The one place that includes CLI11, which is slow to compile.
#include "app/cli/arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <span>

#include "render/scene/errors.h"

namespace escapade {
namespace {

struct Flag {
  const char* name;
  const char* value;  ///< Null for a switch.
  const char* help;
};

constexpr std::array scene_flags{
    Flag{"preset", "NAME", "Start from a built-in scene"},
    Flag{"set", "julia|mandelbrot", "Which set to show"},
    Flag{"formula", "NAME",
         "mandelbrot, tricorn, burning-ship, celtic, buffalo, celtic-tricorn, or perpendicular- before mandelbrot, "
         "burning-ship, celtic or buffalo"},
    Flag{"folds", "LETTERS", "Instead of a name: x and y fold before the power, X and Y after it, and r and i flip"},
    Flag{"power", "N", "From 2 to 16"},
    Flag{"centre", "X+Yi", "The centre, as a complex number"},
    Flag{"re", "X", "Real part of the centre, of any length"},
    Flag{"im", "Y", "Imaginary part of the centre"},
    Flag{"zoom", "Z", "The view is 4 / Z high"},
    Flag{"rotate", "DEGREES", "Turn the picture clockwise"},
    Flag{"mirror", nullptr, "Let the imaginary axis grow downwards"},
    Flag{"stretch", "OCTAVES|auto", "Stretch the view by 2^OCTAVES along an axis; auto takes out the skew"},
    Flag{"stretch-angle", "DEGREES", "The direction of that axis in the plane"},
    Flag{"c", "X+Yi", "The Julia constant, as a complex number or a name such as rabbit"},
    Flag{"c-re", "X", "Real part of the Julia constant"},
    Flag{"c-im", "Y", "Imaginary part of the Julia constant"},
    Flag{"iterations", "N|auto", "Iteration limit"},
    Flag{"bailout", "RADIUS", "Escape radius"},
    Flag{"palette", "NAME|FILE", "A built-in palette, or a palette file"},
    Flag{"colouring", "MODE", "smooth, histogram, distance, relief, stripes, trap, bands or two-tone"},
    Flag{"driver", "NAME",
         "What drives the palette: count, cycle, histogram, stripes, trap, distance, bands or two-tone"},
    Flag{"shading", "NAME", "What is laid over it: none, relief, filaments or both"},
    Flag{"cycle-length", "L", "Tie the palette to the count, with one turn every L"},
    Flag{"cycle-scale", "NAME", "Of the count, for that: linear, root, log, cube-root or fourth-root"},
    Flag{"stripe-frequency", "N", "Stripes, with an even frequency from 2 to 12"},
    Flag{"trap", "cross|point|ring", "An orbit trap of this shape"},
    Flag{"relief-strength", "S", "From 0 to 1"},
    Flag{"line-width", "W", "Of filaments, in thousandths of the height"},
    Flag{"interior", "flat|cycle", "How the inside of the set is shaded"},
    Flag{"density", "D", "How often the palette repeats"},
    Flag{"offset", "TURNS", "Where the palette starts"},
    Flag{"entry", "NAME|N", "Which entry of a FILE that has several"},
    Flag{"palette-entry", "NAME|N", "Which gradient of a palette file that has several"}};

constexpr std::array engine_flags{
    Flag{"size", "WxH", "Size in pixels"}, Flag{"backend", "auto|cuda|cpu", "Where to compute"},
    Flag{"arithmetic", "auto|double|float", "Use double, or only float instructions; auto goes by the card"},
    Flag{"no-skipping", nullptr, "Do every iteration of a deep view"},
    Flag{"reference-memory", "MIB", "Memory budget for reference orbits (default 4096)"}};

constexpr std::array window_flags{Flag{"no-ui", nullptr, "Start with the panels hidden"},
                                  Flag{"screenshot-dir", "DIR", "Where screenshots go"},
                                  Flag{"samples", "N", "Samples a pixel once the view rests"},
                                  Flag{"ui-scale", "FACTOR", "Size of text and controls (default: the monitor's)"},
                                  Flag{"fresh", nullptr, "Neither restore nor store the last view and settings"}};

constexpr std::array render_flags{
    Flag{"output", "OUT.png",
         "A PNG or JPEG, or - for standard output (default escapade.png, unless --counts or --stats is given). With "
         "several FILEs: a folder, or a name in which {} stands for each one's"},
    Flag{"paper", "A4|WxHcm", "Instead of --size: A0 to A5, Letter, Legal, Tabloid, or a size in mm, cm or in"},
    Flag{"portrait", nullptr, "Stand the paper upright"},
    Flag{"dpi", "N", "Dots an inch, stored in the file (default 300 with --paper)"},
    Flag{"counts", "OUT.npy", "Each pixel's count, as a NumPy array"},
    Flag{"samples", "N", "Samples a pixel (default 1)"},
    Flag{"depth", "8|16", "Bits a channel"},
    Flag{"stats", nullptr, "Print timings as JSON"}};

constexpr std::array video_flags{
    Flag{"output", "OUT", "A video file, or a folder or NAME.png for numbered PNGs"},
    Flag{"kind", "KIND",
         "zoom to the scene; circle or cardioid, a path of c; or a tour of several FILEs. A .film FILE needs none"},
    Flag{"radius", "R", "Of the circle (default: about 0, or in a zoomed view small enough to keep the picture)"},
    Flag{"turns", "N", "How often c goes round its path (default 1)"},
    Flag{"seconds", "S", "Length (default 10)"},
    Flag{"fps", "F", "Frames a second (default 30)"},
    Flag{"easing", "smooth|linear", "Whether each flight starts and ends at rest"},
    Flag{"frames", "A:B", "Only the frames from A up to but not including B"},
    Flag{"samples", "N", "Samples a pixel (default 4)"}};

constexpr std::array convert_flags{Flag{"output", "OUT", "Ending in .escapade, .kfr, .f3.toml or .palette"}};

struct Subcommand {
  Command command;
  const char* name;
  const char* help;
  std::span<const Flag> flags;
};

constexpr std::array subcommands{
    Subcommand{Command::render, "render", "Render a picture without a display", render_flags},
    Subcommand{Command::video, "video", "Render an animation", video_flags},
    Subcommand{Command::info, "info", "Print the resulting scene file", {}},
    Subcommand{Command::convert, "convert", "Save the scene in another format", convert_flags},
    Subcommand{Command::minibrot, "minibrot", "Print the scene that frames the lowest-period minibrot in view", {}},
    Subcommand{Command::devices, "devices", "List the backends, and why any cannot be used", {}}};

void add_flags(CLI::App& app, std::span<const Flag> flags, const char* group, Arguments& arguments) {
  for (const Flag& flag : flags) {
    const std::string name = flag.name;
    const std::string spelling = name == "output"   ? "-o,--output"
                                 : name == "centre" ? "--centre,--center"
                                                    : "--" + name;
    CLI::Option* const option =
        flag.value == nullptr
            ? app.add_flag_callback(
                  spelling, [&arguments, name] { arguments.flags[name] = ""; }, flag.help)
            : app.add_option_function<std::string>(
                     spelling, [&arguments, name](const std::string& value) { arguments.flags[name] = value; },
                     flag.help)
                  ->type_name(flag.value)
                  ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    option->group(group);
  }
}

void add_command(CLI::App& app, std::span<const Flag> own, Arguments& arguments) {
  app.add_option("FILE", arguments.files, "A scene, a screenshot, or another program's location or palette")
      ->type_name("");
  add_flags(app, own, "Options", arguments);
  add_flags(app, scene_flags, "Scene (these override FILE)", arguments);
  add_flags(app, engine_flags, "Rendering", arguments);
}

/// A value such as -i would be taken for a flag.
std::vector<std::string> with_points_joined(const std::vector<std::string>& words) {
  std::vector<std::string> joined;
  for (const std::string& word : words) {
    const bool is_value =
        !joined.empty() && (joined.back() == "--c" || joined.back() == "--centre" || joined.back() == "--center");
    if (is_value && !word.empty()) {
      joined.back() += "=" + word;
    } else {
      joined.push_back(word);
    }
  }
  return joined;
}

}  // namespace

Arguments parse_arguments(const std::vector<std::string>& words) {
  Arguments arguments;
  CLI::App app("Escapade: a real-time explorer of Julia and Mandelbrot sets. With no command, it opens the window.",
               "escapade");
  app.get_formatter()->column_width(36);
  app.set_version_flag("--version", "escapade " ESCAPADE_VERSION);
  app.require_subcommand(0, 1);
  add_command(app, window_flags, arguments);
  for (const Subcommand& subcommand : subcommands) {
    CLI::App* const added = app.add_subcommand(subcommand.name, subcommand.help);
    if (subcommand.command != Command::devices) add_command(*added, subcommand.flags, arguments);
    added->callback([&arguments, &subcommand] { arguments.command = subcommand.command; });
  }
  try {
    const std::vector<std::string> joined = with_points_joined(words);
    app.parse(std::vector<std::string>(joined.rbegin(), joined.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    return {Command::print, {}, {}, text.str()};
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + " (see escapade --help)");
  }
  if (arguments.files.size() > 1 && arguments.command != Command::video && arguments.command != Command::render) {
    throw InputError("one FILE is expected, but there are several: " + arguments.files[0] + ", " + arguments.files[1] +
                     " (see escapade --help)");
  }
  return arguments;
}

}  // namespace escapade
