#include "app/cli/picture_jobs.h"

#include <fmt/format.h>

#include "app/cli/options.h"
#include "app/export/outputs.h"
#include "render/io/names.h"
#include "render/io/numbers.h"
#include "render/io/open.h"
#include "render/io/paper.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view placeholder = "{}";

std::optional<double> dots_per_inch_from(const Arguments& arguments) {
  if (!arguments.has("dpi") && !arguments.has("paper")) return std::nullopt;
  return parse_real(arguments.value("dpi").value_or("300"), "--dpi");
}

/// Without both parts of an extension such as .f3.toml.
std::string stem_of(const fs::path& file) {
  const fs::path stem = file.stem();
  return (stem.extension() == ".f3" ? stem.stem() : stem).string();
}

fs::path output_for(const Arguments& arguments, std::size_t index, const char* flag, const char* extension) {
  if (arguments.value(flag) == "-" && arguments.files.size() <= 1) return standard_output_path();
  fs::path given = path_from(arguments, flag);
  if (given.empty() || arguments.files.size() <= 1) return given;
  const std::string stem = stem_of(arguments.files[index]);
  std::string name = given.string();
  if (const std::size_t at = name.rfind(placeholder); at != std::string::npos)
    return name.replace(at, placeholder.size(), stem);
  std::error_code ignored;
  if (name == "-" || (given.has_extension() && !fs::is_directory(given, ignored))) {
    throw InputError(fmt::format(
        "with several files, --{} must be a folder or have {} in it for each one's name, such as prints/{}{}", flag,
        placeholder, placeholder, extension));
  }
  return given / (stem + extension);
}

}  // namespace

std::optional<Size> paper_size_from(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.value("paper");
  if (!text && arguments.has("portrait")) throw InputError("--portrait needs --paper");
  if (!text) return std::nullopt;
  if (arguments.has("size")) throw InputError("--paper and --size cannot both be given");
  const Paper paper = parse_paper(*text);
  return (arguments.has("portrait") ? paper.upright() : paper).pixels(dots_per_inch_from(arguments).value_or(0));
}

std::vector<PictureJob> picture_jobs(const Arguments& arguments, Size size,
                                     const std::function<Scene(std::size_t)>& scene_of) {
  const bool is_deep = index_of_name(std::array{"8", "16"}, arguments.value("depth").value_or("8"), "--depth") == 1;
  const StillSpec spec{size, samples_from(arguments).value_or(1), is_deep ? BitDepth::sixteen : BitDepth::eight};
  std::vector<PictureJob> jobs;
  for (std::size_t i = 0; i < std::max<std::size_t>(1, arguments.files.size()); ++i) {
    PictureJob job{.scene = scene_of(i),
                   .spec = spec,
                   .picture = output_for(arguments, i, "output", ".png"),
                   .counts = output_for(arguments, i, "counts", ".npy"),
                   .dots_per_inch = dots_per_inch_from(arguments)};
    if (job.picture.empty() && job.counts.empty() && !arguments.has("stats")) {
      job.picture = (arguments.files.size() > 1 ? stem_of(arguments.files[i]) : "escapade") + ".png";
      job.if_exists = IfExists::take_new_name;
    }
    check_picture(job);
    jobs.push_back(std::move(job));
  }
  return jobs;
}

void require_safe_pictures(const std::vector<PictureJob>& jobs, const Arguments& arguments,
                           const std::vector<fs::path>& palettes) {
  std::vector<fs::path> inputs = palettes;
  inputs.insert(inputs.end(), arguments.files.begin(), arguments.files.end());
  std::vector<Output> outputs;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const PictureJob& job = jobs[i];
    const std::string whose = jobs.size() > 1 ? " of " + arguments.files[i] : "";
    const Output picture{"the picture" + whose, job.picture, job.if_exists};
    const Output counts{"the counts" + whose, job.counts};
    require_safe({counts}, inputs);
    // A picture that is rendered over itself keeps its scene.
    std::vector<fs::path> at_risk = inputs;
    if (!arguments.files.empty() && job.picture != standard_output_path() && is_picture(job.picture))
      at_risk.erase(at_risk.begin() + static_cast<std::ptrdiff_t>(palettes.size() + i));
    require_safe({picture}, at_risk);
    outputs.insert(outputs.end(), {picture, counts});
  }
  outputs.push_back({"the output of --stats", arguments.has("stats") ? standard_output_path() : ""});
  require_safe({outputs.back()}, inputs);
  require_safe(outputs);
}

}  // namespace escapade
