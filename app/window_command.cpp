#include "app/window_command.h"

#include "app/cli/options.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"

namespace escapade {

Launch launch_from(const Arguments& arguments) {
  const std::string file = arguments.files.empty() ? "" : arguments.files[0];
  Launch launch{.start = names_a_place(arguments) ? Launch::Start::given_place : Launch::Start::last_place,
                .open = [arguments, file](const OpenContext& context) { return scene_from(arguments, file, context); },
                .file = file,
                .backend = backend_from(arguments),
                .options = engine_options_from(arguments),
                .size = size_from(arguments),
                .samples = samples_from(arguments),
                .reference_mebibytes = reference_mebibytes_from(arguments),
                .cache_mebibytes = cache_mebibytes_from(arguments),
                .screenshot_folder = arguments.value("screenshot-dir"),
                .formula_path = formula_path_from(arguments),
                .keeps_state = !arguments.has("fresh"),
                .shows_panels = !arguments.has("no-ui")};
  if (const auto text = arguments.value("ui-scale")) {
    const double scale = parse_real(*text, "--ui-scale");
    require_within(scale, 0.5, 4, "--ui-scale");
    launch.ui_scale = scale;
  }
  return launch;
}

}  // namespace escapade
