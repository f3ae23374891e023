// The one place that includes CLI11, which is slow to compile.
#include "app/cli/arguments.h"

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <span>

#include "render/io/native/scene_keys.h"
#include "render/io/text/names.h"
#include "render/io/text/text.h"
#include "render/scene/errors.h"

namespace escapade {
namespace {

struct Flag {
  const char* name;
  const char* value;  ///< Null for a switch.
  const char* help;
};

/// Besides one for each of the scene's keys.
constexpr std::array scene_flags{
    Flag{"preset", "NAME", "Start from a built-in scene; 'escapade list presets' names them"},
    Flag{"centre", "X+Yi", "The centre, as a complex number"},
    Flag{"c", "X+Yi", "The Julia constant, as a complex number or a name such as rabbit"},
    Flag{"entry", "NAME|N", "Which entry of a FILE that has several"},
    Flag{"formula-path", "DIR", "A folder in which to look for Fractint's .frm and .map files. Give one for each"},
    Flag{"palette-entry", "NAME|N", "Which gradient of a palette file that has several"}};

constexpr std::array engine_flags{
    Flag{"size", "WxH", "Size in pixels"},
    Flag{"backend", "auto|cuda|cpu", "Where to compute"},
    Flag{"arithmetic", "auto|double|float", "Use double, or only float instructions; auto goes by the card"},
    Flag{"no-skipping", nullptr, "Do every iteration of a deep view"},
    Flag{"reference-memory", "MIB", "Memory budget for reference orbits (default: half the machine's)"},
    Flag{"reference-cache", "MIB", "Disk space for references that were slow to compute (default 2048); 0 for none"}};

constexpr std::array window_flags{Flag{"no-ui", nullptr, "Start with the panels hidden"},
                                  Flag{"screenshot-dir", "DIR", "Where screenshots go"},
                                  Flag{"samples", "N", "Samples a pixel once the view rests"},
                                  Flag{"ui-scale", "FACTOR", "Size of text and controls (default: the monitor's)"},
                                  Flag{"fresh", nullptr, "Neither restore nor store the last view and settings"}};

constexpr Flag overwrite_flag{"overwrite", nullptr, "Let an output replace a file that is not an earlier rendering"};

constexpr std::array render_flags{
    Flag{"output", "OUT.png",
         "A PNG, JPEG or EXR, or - for standard output (default escapade.png, unless --counts or --stats is given). "
         "With "
         "several FILEs: a folder, or a name in which {} stands for each one's"},
    Flag{"paper", "A4|WxHcm", "Instead of --size: A0 to A5, Letter, Legal, Tabloid, or a size in mm, cm or in"},
    Flag{"portrait", nullptr, "Stand the paper upright"},
    Flag{"dpi", "N", "Dots an inch, stored in the file (default 300 with --paper)"},
    Flag{"counts", "OUT.npy", "Each pixel's count, as a NumPy array"},
    Flag{"samples", "N", "Samples a pixel (default 1)"},
    Flag{"rows", "A:B", "Only the rows from A up to but not including B, exactly as they are in the whole"},
    Flag{"depth", "8|16", "Bits a channel"},
    Flag{"stats", nullptr, "Print timings as JSON"},
    overwrite_flag};

constexpr std::array video_flags{
    Flag{"output", "OUT", "A video file, or a folder or NAME.png for numbered PNGs"},
    Flag{"kind", "KIND",
         "zoom to the scene; loop, an endless zoom; circle or cardioid, a path of c; a tour of several FILEs; or "
         "strips for zoomasm. A .film FILE needs none"},
    Flag{"radius", "R", "Of the circle (default: about 0, or in a zoomed view small enough to keep the picture)"},
    Flag{"turns", "N", "How often c goes round its path (default 1)"},
    Flag{"seconds", "S", "Length (default 10)"},
    Flag{"speed", "D", "Instead of --seconds: doublings of the zoom a second (default 1 for a loop)"},
    Flag{"start-zoom", "Z", "Where a zoom starts (default: on the whole set)"},
    Flag{"hold", "S", "Further seconds on the last view of a zoom"},
    Flag{"spin", "DEGREES", "Turn a zoom clockwise by this much a second"},
    Flag{"drift", "TURNS", "Move the palette of a zoom on by this much a second"},
    Flag{"shutter", "SHARE", "Motion blur over this share of each frame's time; 0.5 is usual (default 0)"},
    Flag{"depth-caption", nullptr, "Write the zoom into each frame"},
    Flag{"quality", "low|medium|high|best", "Of the encoding (default high)"},
    Flag{"sound", "FILE", "A sound track, in any format that ffmpeg reads"},
    Flag{"fps", "F", "Frames a second (default 30)"},
    Flag{"easing", "smooth|linear", "Whether each flight starts and ends at rest"},
    Flag{"frames", "A:B", "Only the frames from A up to but not including B"},
    Flag{"samples", "N", "Samples a pixel (default 4)"},
    overwrite_flag};

constexpr std::array convert_flags{Flag{"output", "OUT", "Ending in .escapade, .kfr, .f3.toml, .look or .palette"},
                                   overwrite_flag};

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
    Subcommand{Command::morph, "morph", "Print the real place after the steps of a Julia morphing", {}},
    Subcommand{
        Command::misiurewicz, "misiurewicz", "Print the scene centred on the simplest Misiurewicz point in view", {}},
    Subcommand{Command::list, "list", "Name the built-in presets, palettes, looks or formulas", {}},
    Subcommand{Command::cache, "cache", "Say where slow references are kept, and how many there are", {}},
    Subcommand{Command::devices, "devices", "List the backends, and why any cannot be used", {}}};

/// Flags that every command takes.
struct Topic {
  const char* heading;
  std::vector<Flag> flags;
};

std::vector<Topic> shared_topics() {
  std::vector<Topic> topics{{"Place", {scene_flags.begin(), scene_flags.end()}},
                            {"Look", {}},
                            {"Lesson", {}},
                            {"Rendering", {engine_flags.begin(), engine_flags.end()}}};
  for (const SceneKey& key : scene_keys())
    topics[static_cast<std::size_t>(key.topic)].flags.push_back({key.name, key.value_name, key.help});
  return topics;
}

/// Only their names, so that a command's own flags are not lost among them.
std::string shared_flags_in_brief() {
  constexpr std::size_t width = 100;
  std::string text = "Flags of every command, which override FILE. 'escapade --help' explains them.";
  for (const Topic& topic : shared_topics()) {
    text += fmt::format("\n  {:<10}", topic.heading);
    for (const Flag& flag : topic.flags) {
      if (text.size() - text.rfind('\n') + std::strlen(flag.name) > width) text += fmt::format("\n{:12}", "");
      text += " --" + replaced(flag.name, "_", "-");
    }
  }
  return text;
}

void add_flag(CLI::App& app, const Flag& flag, const char* group, Arguments& arguments) {
  const std::string name = replaced(flag.name, "_", "-");
  const std::string spelling = name == "output" ? "-o,--output" : name == "centre" ? "--centre,--center" : "--" + name;
  // A key must be able to override a file either way. Any other switch that is off is as good as absent.
  const auto set_switch = [&arguments, name](std::int64_t count) {
    if (count > 0 || is_scene_key(name)) arguments.flags[name] = count > 0 ? "true" : "false";
  };
  const auto set_value = [&arguments, name](const std::string& value) { arguments.flags[name] = value; };
  const bool adds_up = name == "param" || name == "formula-path";
  CLI::Option* const option =
      flag.value == nullptr
          ? app.add_flag_function(spelling, set_switch, flag.help)
          : app.add_option_function<std::string>(spelling, set_value, flag.help)->type_name(flag.value);
  option->multi_option_policy(adds_up ? CLI::MultiOptionPolicy::Join : CLI::MultiOptionPolicy::TakeLast)->group(group);
  if (adds_up) option->delimiter(';');
}

void add_command(CLI::App& app, std::span<const Flag> own, Arguments& arguments) {
  app.add_option("FILE", arguments.files, "A scene, a screenshot, or another program's location or palette")
      ->type_name("");
  for (const Flag& flag : own) add_flag(app, flag, "Options", arguments);
  const bool is_window = app.get_parent() == nullptr;
  for (const Topic& topic : shared_topics()) {
    for (const Flag& flag : topic.flags) add_flag(app, flag, is_window ? topic.heading : "", arguments);
  }
  if (!is_window) app.footer(shared_flags_in_brief());
}

/// Takes "help [COMMAND]" for "[COMMAND] --help", and refuses a first word that is neither a command nor a file.
std::vector<std::string> with_command_checked(std::vector<std::string> words) {
  std::vector<std::string_view> names{"help"};
  for (const Subcommand& subcommand : subcommands) names.emplace_back(subcommand.name);
  std::error_code ignored;
  if (words.empty() || words[0].empty() || words[0].find_first_of("-./\\") != std::string::npos ||
      std::filesystem::exists(words[0], ignored))
    return words;
  if (std::ranges::find(names, words[0]) == names.end()) {
    const std::string_view near = nearest_word(words[0], names);
    throw InputError(fmt::format("there is no command or file {}; {}", in_quotes(words[0]),
                                 near.empty() ? fmt::format("the commands are {}", fmt::join(names, ", "))
                                              : fmt::format("did you mean {}?", near)));
  }
  if (words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  return words;
}

/// A value such as -i would be taken for a flag.
std::vector<std::string> with_points_joined(const std::vector<std::string>& words) {
  std::vector<std::string> joined;
  for (const std::string& word : words) {
    const bool is_value =
        !joined.empty() && is_among(joined.back(), " --c --centre --center --orbit-point --formula --start ");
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
  app.allow_windows_style_options(false);
  add_command(app, window_flags, arguments);
  for (const Subcommand& subcommand : subcommands) {
    CLI::App* const added = app.add_subcommand(subcommand.name, subcommand.help);
    added->allow_windows_style_options(false);
    if (subcommand.command == Command::list) {
      added->add_option("WHAT", arguments.text, "presets, palettes, looks or formulas")->required()->type_name("");
    } else if (subcommand.command == Command::cache) {
      add_flag(*added, {"empty", nullptr, "Delete them"}, "Options", arguments);
    } else if (subcommand.command != Command::devices) {
      add_command(*added, subcommand.flags, arguments);
    }
    if (subcommand.command == Command::morph) {
      added->add_option("--at", arguments.places, "A pixel, at --size, of the picture so far. Give one for each step")
          ->type_name("X,Y")
          ->required()
          ->allow_extra_args(false);
    }
    added->callback([&arguments, &subcommand] { arguments.command = subcommand.command; });
  }
  try {
    const std::vector<std::string> joined = with_points_joined(with_command_checked(words));
    app.parse(std::vector<std::string>(joined.rbegin(), joined.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    return {.command = Command::print, .text = text.str()};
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
