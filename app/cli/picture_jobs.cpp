#include "app/cli/picture_jobs.h"

#include <fmt/format.h>

#include "app/cli/options.h"
#include "app/export/outputs.h"
#include "render/io/images/exr.h"
#include "render/io/images/jpeg.h"
#include "render/io/images/npy_writer.h"
#include "render/io/images/picture_info.h"
#include "render/io/native/scene_file.h"
#include "render/io/open.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/paper.h"
#include "render/io/text/text.h"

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

/// An EXR is coloured again, unless flags have moved its place.
void use_raw_samples(const fs::path& file, PictureJob& job) {
  if (start_of_file(file, exr_signature.size()) != exr_signature) return;
  const RawInput input{file, open_file(file, plain_context()).scene};
  const Scene& stored = input.stored;
  if (!job.scene.same_iteration(stored) || job.scene.view != stored.view || job.scene.iterations != stored.iterations)
    return;
  job.scene = scene_for_recolouring(input, job.scene, job.spec);
  job.raw_input = input;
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

std::optional<Size> asked_size(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.value("paper");
  if (!text && arguments.has("portrait")) throw InputError("--portrait needs --paper");
  if (!text) return size_from(arguments);
  if (arguments.has("size")) throw InputError("--paper and --size cannot both be given");
  const Paper paper = parse_paper(*text);
  return (arguments.has("portrait") ? paper.upright() : paper).pixels(dots_per_inch_from(arguments).value_or(0));
}

std::vector<PictureJob> picture_jobs(const Arguments& arguments,
                                     const std::function<Scene(std::size_t, Size)>& scene_of) {
  const std::optional<Size> size = asked_size(arguments);
  std::vector<PictureJob> jobs;
  for (std::size_t i = 0; i < std::max<std::size_t>(1, arguments.files.size()); ++i) {
    // What the flags leave open comes from a picture that is rendered again.
    const PictureInfo own =
        (arguments.files.empty() ? std::nullopt : picture_info(arguments.files[i])).value_or(PictureInfo{usual_size});
    PictureJob job{.scene = scene_of(i, size.value_or(own.size)),
                   .spec = {size.value_or(own.size), samples_from(arguments).value_or(1)},
                   .picture = output_for(arguments, i, "output", ".png"),
                   .counts = output_for(arguments, i, "counts", ".npy"),
                   .dots_per_inch = dots_per_inch_from(arguments)};
    if (!job.dots_per_inch && !size && own.dots_per_inch >= 1.0) job.dots_per_inch = own.dots_per_inch;
    const auto [first_row, end_row] = range_from(arguments, "rows", job.spec.size.height);
    job.spec.part = {first_row, end_row};
    if (const auto depth = arguments.value("depth")) {
      job.spec.depth =
          index_of_name(std::array{"8", "16"}, *depth, "--depth") == 1 ? BitDepth::sixteen : BitDepth::eight;
    } else if (!is_jpeg_name(job.picture)) {
      job.spec.depth = own.depth;
    }
    if (job.picture.empty() && job.counts.empty() && !arguments.has("stats")) {
      job.picture = (arguments.files.size() > 1 ? stem_of(arguments.files[i]) : "escapade") + ".png";
      job.if_exists = IfExists::take_new_name;
    }
    check_picture(job);
    if (!arguments.files.empty()) use_raw_samples(arguments.files[i], job);
    jobs.push_back(std::move(job));
  }
  return jobs;
}

void require_safe_pictures(const std::vector<PictureJob>& jobs, const Arguments& arguments,
                           const std::vector<fs::path>& inputs) {
  std::vector<Output> outputs;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const PictureJob& job = jobs[i];
    const std::string whose = jobs.size() > 1 ? " of " + arguments.files[i] : "";
    const bool has_own_picture =
        !arguments.files.empty() && !is_open_stream(job.picture) && picture_info(arguments.files[i]);
    outputs.push_back({"the picture" + whose, job.picture, job.if_exists, is_rendered_picture,
                       has_own_picture ? arguments.files[i] : ""});
    outputs.push_back({"the counts" + whose, job.counts, IfExists::replace, has_own_npy_header});
  }
  outputs.push_back({"the output of --stats", arguments.has("stats") ? standard_output_path() : ""});
  require_safe(outputs, inputs, overwrite_from(arguments));
}

}  // namespace escapade
