#include "app/cli/commands.h"

#include <fmt/format.h>

#include "app/cli/options.h"
#include "app/cli/picture_jobs.h"
#include "app/cli/terminal_watcher.h"
#include "app/export/film_export.h"
#include "app/export/outputs.h"
#include "app/export/picture_export.h"
#include "render/io/film_file.h"
#include "render/io/formats.h"
#include "render/io/library.h"
#include "render/io/names.h"
#include "render/io/numbers.h"
#include "render/io/open.h"
#include "render/io/text.h"
#include "render/reference/minibrot.h"

namespace escapade {
namespace {

constexpr Size usual_size{1920, 1080};

class Invocation {
 public:
  Invocation(const Arguments& arguments, const Console& console)
      : arguments_(arguments),
        console_(console),
        size_(paper_size_from(arguments).value_or(size_from(arguments).value_or(usual_size))),
        backend_(backend_from(arguments)),
        options_(engine_options_from(arguments)) {}

  void info() { console_.output << write_scene(document()); }

  void render() {
    const std::vector<PictureJob> jobs =
        picture_jobs(arguments_, size_, [this](std::size_t file) { return document(file).scene; });
    require_safe_pictures(jobs, arguments_, palette_input());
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
        const PictureResult result =
            export_picture(backend, engine_options_from(arguments_), job, watcher.part(share(done), share(done + 1)));
        if (job.if_exists == IfExists::take_new_name) console_.output << result.picture.string() << '\n';
        if (arguments_.has("stats")) print_stats(backend.info(), result.stats);
      }
    });
  }

  void video() {
    const Film film(film_spec());
    const FrameRange range = parse_frame_range(arguments_.value("frames").value_or(":"), film.frames());
    const FilmJob job{film, range, required_output()};
    warn(check_film(job, inputs()));
    compute([&](Backend& backend, const Watcher& watcher) {
      const int kept = range.end - range.first - export_film(backend, options_, job, watcher);
      if (kept > 0) say(fmt::format("{} frames were there already", kept));
    });
  }

  void convert() {
    Document converted = document();
    const std::filesystem::path output = required_output();
    const std::string name = lowercase(output.string());
    // Converted onto itself, a file keeps its scene. Under a name of another format, it would not.
    std::vector<std::filesystem::path> at_risk = inputs();
    std::erase_if(at_risk, [&name](const std::filesystem::path& input) {
      return format_by_name(input.string()) == format_by_name(name);
    });
    if (format_by_name(name) != Format::palette) std::ranges::copy(palette_input(), std::back_inserter(at_risk));
    require_safe({{"the output", output}}, at_risk);
    if (!converted.scene.iterations && converted.scene.set == SetKind::mandelbrot &&
        (name.ends_with(".kfr") || name.ends_with(".f3.toml"))) {
      compute([&](Backend& backend, const Watcher& watcher) {
        converted.scene.iterations = StillRenderer(backend, options_).calibrate(converted.scene, size_, watcher).limit;
      });
    }
    save_file(output, converted);
  }

  void minibrot() {
    const Scene scene = document().scene;
    TerminalWatcher terminal(console_.errors);
    const Minibrot found = find_minibrot(scene, size_, terminal.watcher());
    console_.output << write_scene(Document{framing(scene, found), "", "", found.period});
  }

 private:
  void say(const std::string& line) const { console_.errors << "escapade: " << line << '\n'; }

  [[nodiscard]] Document document(std::size_t file = 0) const {
    Scene base = default_scene();
    if (arguments_.command == Command::minibrot) base = fresh_scene(base, SetKind::mandelbrot);
    Document opened = scene_from(arguments_, arguments_.files.empty() ? "" : arguments_.files[file], base, size_);
    if (!opened.understood.empty()) say(opened.understood);
    warn(opened.warnings);
    return opened;
  }

  [[nodiscard]] FilmSpec film_spec() const {
    const std::vector<std::string>& files = arguments_.files;
    const bool has_keys = files.size() == 1 && is_film_file(files[0]);
    FilmSpec spec{.size = size_, .samples = samples_from(arguments_).value_or(FilmSpec().samples)};
    spec.kind = parse_name<FilmKind>(film_kind_names,
                                     arguments_.value("kind").value_or(has_keys           ? "keys"
                                                                       : files.size() > 1 ? "tour"
                                                                                          : "zoom"),
                                     "--kind");
    if (spec.kind != FilmKind::tour && files.size() > 1) throw InputError("only a tour takes several files");
    if (has_keys && spec.kind == FilmKind::keys) {
      FilmFile film = open_film(files[0]);
      warn(film.warnings);
      for (Key& key : film.keys) key.scene = scene_from(arguments_, "", key.scene, size_).scene;
      spec.set_keys(film.keys);
    } else {
      for (std::size_t i = 0; i < std::max<std::size_t>(1, files.size()); ++i) spec.scenes.push_back(document(i).scene);
    }
    const bool loops = spec.kind == FilmKind::circle || spec.kind == FilmKind::cardioid;
    if (arguments_.has("radius") && spec.kind != FilmKind::circle) throw InputError("--radius is for --kind circle");
    if (arguments_.has("turns") && !loops) throw InputError("--turns is for --kind circle or cardioid");
    spec.easing =
        parse_name<Easing>(easing_names, arguments_.value("easing").value_or(loops ? "linear" : "smooth"), "--easing");
    if (const auto text = arguments_.value("seconds")) spec.seconds = parse_real(*text, "--seconds");
    if (const auto text = arguments_.value("fps")) spec.frames_per_second = parse_real(*text, "--fps");
    if (const auto text = arguments_.value("radius")) spec.radius = parse_number(*text, "--radius");
    if (const auto text = arguments_.value("turns")) spec.turns = parse_real(*text, "--turns");
    return spec;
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
    all.insert(all.end(), arguments_.files.begin(), arguments_.files.end());
    return all;
  }

  [[nodiscard]] std::filesystem::path required_output() const {
    if (!arguments_.has("output")) throw InputError("say where to write with -o");
    return path_from(arguments_, "output");
  }

  void compute(const std::function<void(Backend&, const Watcher&)>& work) const {
    TerminalWatcher terminal(console_.errors);
    with_backend(
        backend_, console_.make_cuda, [this](const std::string& line) { say(line); },
        [&](Backend& backend) { work(backend, terminal.watcher()); });
  }

  void print_stats(const BackendInfo& info, const StillStats& stats) const {
    const double reference = 1e3 * stats.reference.count();
    const double pixels = 1e3 * stats.pixels.count();
    console_.output << fmt::format(
        R"({{"backend": "{}", "device": "{}", "arithmetic": "{}", "width": {}, "height": {}, "iterations": {}, )"
        R"("reference_ms": {:.3f}, "pixel_ms": {:.3f}, "total_ms": {:.3f}}})"
        "\n",
        info.name(), info.device, stats.arithmetic.name(), size_.width, size_.height, stats.calibration.limit,
        reference, pixels, reference + pixels);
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
    case Command::minibrot: invocation.minibrot(); break;
    case Command::video: invocation.video(); break;
    case Command::convert: invocation.convert(); break;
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
