#include "app/cli/commands.h"

#include <fmt/format.h>

#include "app/cli/film_flags.h"
#include "app/cli/options.h"
#include "app/cli/picture_jobs.h"
#include "app/cli/terminal_watcher.h"
#include "app/export/film_export.h"
#include "app/export/outputs.h"
#include "app/export/picture_export.h"
#include "render/io/formats.h"
#include "render/io/native/film_file.h"
#include "render/io/native/library.h"
#include "render/io/open.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/navigate/minibrot.h"
#include "render/navigate/misiurewicz.h"
#include "render/navigate/morph.h"
#include "render/scene/formula/library.h"

namespace escapade {
namespace {

std::string json_string(std::string_view text) {
  std::string escaped;
  for (const char letter : decode_text(text)) {
    const bool is_plain = static_cast<unsigned char>(letter) >= ' ' && letter != '"' && letter != '\\';
    escaped += is_plain ? std::string(1, letter) : fmt::format("\\u{:04x}", static_cast<int>(letter));
  }
  return '"' + escaped + '"';
}

/// One a line.
std::string built_in_names(std::string_view what) {
  std::string text;
  const auto add = [&text](const auto& items, auto name_of) {
    for (const auto& item : items) text += fmt::format("{}\n", std::invoke(name_of, item));
  };
  enum class Kind : std::uint8_t { presets, palettes, looks, formulas };
  switch (parse_name<Kind>(std::array{"presets", "palettes", "looks", "formulas"}, what, "what to list")) {
    case Kind::presets: add(presets(), &Preset::id); break;
    case Kind::palettes: add(built_in_palettes(), [](const PaletteFile& file) { return file.palette.name; }); break;
    case Kind::looks: add(built_in_looks(), &NamedLook::name); break;
    case Kind::formulas:
      add(named_powers, &NamedPower::id);
      add(library_formulas, &LibraryFormula::id);
      break;
  }
  return text;
}

class Invocation {
 public:
  Invocation(const Arguments& arguments, const Console& console)
      : arguments_(arguments),
        console_(console),
        size_(asked_size(arguments).value_or(usual_size)),
        backend_(backend_from(arguments)),
        options_(engine_options_from(arguments)) {}

  void info() { console_.output << write_scene(document()); }

  void cache() {
    const ReferenceStore& store = options_.references->store();
    if (arguments_.has("empty")) store.empty();
    const auto [entries, bytes] = store.contents();
    console_.output << fmt::format("{}: {} {}, {:.1f} MiB\n", store.site().folder.string(), entries,
                                   entries == 1 ? "reference" : "references", static_cast<double>(bytes) / (1 << 20));
  }

  void render() {
    const std::vector<PictureJob> jobs =
        picture_jobs(arguments_, [this](std::size_t file, Size size) { return document(file, size).scene; });
    require_safe_pictures(jobs, arguments_, inputs());
    if (!jobs[0].picture.empty()) warn(warnings_about(jobs[0].picture.parent_path()));
    // If the card fails on the way, the CPU carries on from that picture.
    std::size_t done = 0;
    compute([&](Backend& backend, const Watcher& watcher) {
      const auto share = [&jobs](std::size_t count) {
        return static_cast<double>(count) / static_cast<double>(jobs.size());
      };
      for (; done < jobs.size(); ++done) {
        const PictureJob& job = jobs[done];
        if (jobs.size() > 1) make_folder(job.picture.parent_path());
        // So that a picture does not depend on those before it.
        const EngineOptions own = engine_options_from(arguments_);
        const PictureResult result = export_picture(backend, own, job, watcher.part(share(done), share(done + 1)));
        warn(own.references->store().take_complaints());
        if (job.if_exists == IfExists::take_new_name) console_.output << result.picture.string() << '\n';
        if (arguments_.has("stats")) print_stats(backend.info(), result.stats, job, done);
      }
    });
  }

  void strips() {
    const Strips all = strips_from(arguments_, document().scene);
    const auto [first, end] = range_from(arguments_, "frames", all.count());
    const StripsJob job{all, first, end, required_output()};
    check_strips(job, inputs(), overwrite_from(arguments_));
    int kept = 0;
    compute([&](Backend& backend, const Watcher& watcher) { kept = export_strips(backend, options_, job, watcher); });
    if (kept > 0) say(fmt::format("{} strips were there already", kept));
  }

  void video() {
    const Film film(film_spec());
    const auto [first, end] = range_from(arguments_, "frames", film.frames());
    const FilmJob job{film,
                      {first, end},
                      required_output(),
                      IfExists::replace,
                      overwrite_from(arguments_),
                      encoding_from(arguments_)};
    warn(check_film(job, inputs()));
    FilmExport film_export(job);
    compute([&](Backend& backend, const Watcher& watcher) { film_export.run(backend, options_, watcher); });
    if (film_export.frames_kept() > 0) say(fmt::format("{} frames were there already", film_export.frames_kept()));
  }

  void convert() {
    Document converted = document();
    const std::filesystem::path output = required_output();
    const FileFormat* const format = format_by_name(output.string());
    // Converted onto itself, a file keeps its scene. Under a name of another format, it would not.
    const std::vector<std::filesystem::path> own =
        format == &palette_format && !palette_input().empty() ? palette_input() : inputs();
    Output file{"the output", output};
    if (!own.empty() && format_by_name(own.back().string()) == format) file.own_input = own.back();
    require_safe({file}, inputs(), Overwrite::anything);
    if (!converted.scene.iterations && converted.scene.set == SetKind::mandelbrot && format != nullptr &&
        format->needs_fixed_limit) {
      compute([&](Backend& backend, const Watcher& watcher) {
        converted.scene.iterations = StillRenderer(backend, options_).calibrate(converted.scene, size_, watcher).limit;
      });
    }
    const Written written = write_as(output, converted);
    file.is_rendering = [&written](const std::filesystem::path& path) {
      return start_of_file(path, written.text.size() + 1) == written.text;
    };
    require_safe({file}, {}, overwrite_from(arguments_));
    warn(written.warnings);
    write_file(output, written.text);
  }

  void minibrot() {
    const Scene scene = document().scene;
    TerminalWatcher terminal(console_.errors);
    const Minibrot found = find_minibrot(scene, size_, terminal.watcher());
    console_.output << write_scene(Document{framing(scene, found), "", "", found.period});
  }

  void morph() {
    const std::vector<ScreenOffset> places = places_from(arguments_, size_);
    require_within(static_cast<double>(places.size()), 1, most_warp_steps, "the number of steps");
    Document result{document().scene};
    require_morphable(result.scene);
    TerminalWatcher terminal(console_.errors);
    for (std::size_t i = 0; i < places.size(); ++i) try {
        const MorphStep step = find_morph_step(result.scene, {places[i]}, terminal.watcher());
        result = {morphed(result.scene, step), "", "", step.minibrot.period};
      } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("step {}, at {}: {}", i + 1, arguments_.places[i], error.what()));
      }
    console_.output << write_scene(result);
  }

  void misiurewicz() {
    Document result{document().scene};
    TerminalWatcher terminal(console_.errors);
    const SelfSimilarity found = find_misiurewicz(result.scene, size_, terminal.watcher());
    result.scene.view.centre = found.point;
    result.preperiod = found.preperiod;
    result.period = found.period;
    console_.output << write_scene(result);
  }

 private:
  void say(const std::string& line) const { console_.errors << "escapade: " << line << '\n'; }

  [[nodiscard]] Document document(std::size_t file = 0, std::optional<Size> size = {}) const {
    OpenContext context = plain_context();
    context.size = size.value_or(size_);
    const Command command = arguments_.command;
    // These look in the Mandelbrot set, unless the flags ask for a Julia set.
    const bool has_c = arguments_.has("c") || arguments_.has("c-re") || arguments_.has("c-im");
    if (command == Command::minibrot || command == Command::morph || (command == Command::misiurewicz && !has_c)) {
      context.base = fresh_scene(context.base, SetKind::mandelbrot);
      context.origins.set = Origin::input;
    }
    Document opened = scene_from(arguments_, arguments_.files.empty() ? "" : arguments_.files[file], context);
    if (!opened.understood.empty()) say(opened.understood);
    warn(opened.warnings);
    return opened;
  }

  [[nodiscard]] FilmSpec film_spec() const {
    TerminalWatcher terminal(console_.errors);
    return film_spec_from(arguments_, size_, [this](std::size_t file) { return document(file); }, terminal.watcher());
  }

  void warn(const std::vector<std::string>& warnings) const {
    for (const std::string& warning : warnings) say("warning: " + warning);
  }

  [[nodiscard]] std::vector<std::filesystem::path> palette_input() const {
    const std::optional<std::string> name = arguments_.value("palette");
    if (name && names_palette_file(*name)) return {*name};
    return {};
  }

  [[nodiscard]] std::vector<std::filesystem::path> inputs() const {
    std::vector<std::filesystem::path> all = palette_input();
    if (const auto look = arguments_.value("look"); look && names_look_file(*look)) all.emplace_back(*look);
    if (const auto image = arguments_.value("image"); image && lowercase(*image) != "none") all.emplace_back(*image);
    all.insert(all.end(), arguments_.files.begin(), arguments_.files.end());
    return all;
  }

  [[nodiscard]] std::filesystem::path required_output() const {
    if (!arguments_.has("output")) throw InputError("say where to write with -o");
    if (arguments_.value("output") == "-")
      throw InputError("only render can write to standard output; give -o a name, whose extension picks the format");
    return path_from(arguments_, "output");
  }

  void compute(const std::function<void(Backend&, const Watcher&)>& work) const {
    TerminalWatcher terminal(console_.errors);
    const auto awake = stay_awake();
    with_backend(
        backend_, console_.make_cuda, [this](const std::string& line) { say(line); },
        [&](Backend& backend) { work(backend, terminal.watcher()); });
    warn(options_.references->store().take_complaints());
  }

  void print_stats(const BackendInfo& info, const StillStats& stats, const PictureJob& job, std::size_t file) const {
    const Size size = job.spec.size;
    const bool is_iterated = !job.raw_input;
    const std::string whose =
        arguments_.files.size() > 1 ? fmt::format(R"("file": {}, )", json_string(arguments_.files[file])) : "";
    const double reference = 1e3 * stats.reference.count();
    const double pixels = 1e3 * stats.pixels.count();
    console_.output << fmt::format(
        R"({{{}"backend": "{}", "device": "{}", "arithmetic": "{}", "width": {}, "height": {}, "iterations": {}, )"
        R"("reference_cached": {}, "reference_ms": {:.3f}, "pixel_ms": {:.3f}, "total_ms": {:.3f}}})"
        "\n",
        whose, info.name, info.device, is_iterated ? stats.arithmetic.name() : "none", size.width, size.height,
        stats.calibration.limit, stats.reference_source == ReferenceSource::disk, reference, pixels,
        reference + pixels);
  }

  const Arguments& arguments_;
  const Console& console_;
  Size size_;
  BackendChoice backend_;
  EngineOptions options_;
};

void run(const Arguments& arguments, const Console& console) {
  Invocation invocation(arguments, console);
  switch (arguments.command) {
    case Command::window: console.open_window(arguments); break;
    case Command::render: invocation.render(); break;
    case Command::info: invocation.info(); break;
    case Command::devices: console.output << describe_devices(); break;
    case Command::cache: invocation.cache(); break;
    case Command::minibrot: invocation.minibrot(); break;
    case Command::morph: invocation.morph(); break;
    case Command::misiurewicz: invocation.misiurewicz(); break;
    case Command::video: wants_strips(arguments) ? invocation.strips() : invocation.video(); break;
    case Command::convert: invocation.convert(); break;
    case Command::list: console.output << built_in_names(arguments.text); break;
    case Command::print: console.output << arguments.text; break;
  }
  if (!console.output.flush()) throw std::runtime_error("cannot write to standard output");
}

}  // namespace

int run_command_line(const std::vector<std::string>& words, const Console& console) {
  try {
    run(parse_arguments(words), console);
    return 0;
  } catch (const std::exception& error) {
    console.errors << "escapade: " << explain(error) << '\n';
    return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
  }
}

}  // namespace escapade
