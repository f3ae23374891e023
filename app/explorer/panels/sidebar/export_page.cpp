// Posters and locations, and the tabs that lead to them and to videos.
#include <fmt/format.h>

#include "app/explorer/panels/sidebar/pages.h"
#include "render/io/images/jpeg.h"
#include "render/scene/limits.h"

namespace escapade::ui {
namespace {

void draw_format_choice(std::string& name) {
  label("Format");
  const float width = share_of_row(2);
  for (const bool is_jpeg : {false, true}) {
    if (is_jpeg) ImGui::SameLine();
    if (button(is_jpeg ? "JPEG" : "PNG", width, chosen_if(is_jpeg_name(name) == is_jpeg)))
      name = std::filesystem::path(name).replace_extension(is_jpeg ? ".jpg" : ".png").string();
    tip("Either has the scene inside. A JPEG is much smaller, and is what most print shops take.");
  }
}

void draw_window_multiples(Size window, Size& pixels) {
  label("Window");
  const float width = share_of_row(4);
  for (const int factor : {1, 2, 4, 8}) {
    if (factor > 1) ImGui::SameLine();
    const Size size{window.width * factor, window.height * factor};
    if (button(fmt::format("×{}", factor).c_str(), width, chosen_if(pixels == size))) pixels = size;
    tip("A multiple of the size of a screenshot");
  }
}

void draw_poster_size(const Session& session, PosterChoices& poster) {
  std::vector<const char*> papers{"None: by pixels"};
  papers.insert(papers.end(), paper_names.begin(), paper_names.end());
  papers.push_back("Another size");
  combo("Paper", poster.paper, papers, "The picture takes the shape of the poster");
  ImGui::BeginDisabled(poster.paper != PosterChoices::other_paper_index);
  text_row("Its size", poster.other_paper, "In mm, cm or in");
  ImGui::EndDisabled();
  ImGui::BeginDisabled(!poster.is_on_paper());
  label_pair("Print at");
  slider("#DPI", poster.dots_per_inch, 300, {72, 1200, "%.0f DPI", Taper::logarithmic, 1},
         "Dots an inch, which the file stores. Most prints want 300.");
  ImGui::SameLine();
  checkbox("Portrait", poster.is_portrait, "Stand the paper upright");
  ImGui::EndDisabled();

  ImGui::BeginDisabled(poster.is_on_paper());
  Size on_paper = session.exports.frame().value_or(Size{});
  draw_size_row(poster.is_on_paper() ? on_paper : poster.pixels, PosterChoices().pixels, 1, "In pixels");
  draw_window_multiples(session.controller.layout().room().surface.framebuffer, poster.pixels);
  ImGui::EndDisabled();
}

void draw_poster_tab(Session& session, Commands& commands, Exporter& exporter) {
  PosterChoices& poster = session.exports.poster;
  text_row("Name", poster.name, output_name_help);
  draw_format_choice(poster.name);
  draw_poster_size(session, poster);
  slider("Quality", poster.samples, PosterChoices().samples, sample_range,
         "Anti-aliasing: the most samples that a pixel takes");
  const bool is_jpeg = is_jpeg_name(poster.name);
  ImGui::BeginDisabled(is_jpeg);
  checkbox("16 bits a channel", poster.has_deep_colour, "For further editing; the file is much larger");
  ImGui::EndDisabled();
  start_button(commands, "Save poster", [&] {
    if (session.morphing() != nullptr)
      throw InputError("the picture is a preview; press Enter to fly to its real place first");
    const StillSpec spec{poster.size(), poster.samples,
                         poster.has_deep_colour && !is_jpeg ? BitDepth::sixteen : BitDepth::eight};
    exporter.poster(poster.name, session.as_seen(), spec,
                    poster.is_on_paper() ? std::optional(poster.dots_per_inch) : std::nullopt);
  });
  try {
    static_cast<void>(poster.size());
    note("Drag and zoom to frame it. The frame stays on the Place and Look pages.");
  } catch (const InputError& error) {
    note(error.what());
  }
}

void draw_location_tab(Session& session, Commands& commands, Exporter& exporter) {
  text_row("Name", session.exports.location_name, output_name_help);
  for (const auto& [words, extension] : {std::pair("Escapade scene", ".escapade"),
                                         {"Kalles Fraktaler", ".kfr"},
                                         {"Fraktaler 3", ".f3.toml"},
                                         {"Only the palette", ".palette"}}) {
    const std::string name = session.exports.location_name + extension;
    if (button(fmt::format("{} ({})", words, extension).c_str(), -FLT_MIN))
      commands.attempt([&] {
        exporter.document(name, {name.ends_with(".escapade") ? session.controller.scene() : session.as_seen()});
      });
  }
}

void draw_folder(Commands& commands, const Exporter& exporter) {
  label("Folder");
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float room = ImGui::GetContentRegionAvail().x - em(1);
  if (button("##folder", -FLT_MIN)) commands.choose_folder();
  tip(exporter.folder().string(), "Click to choose another");
  ImGui::GetWindowDrawList()->AddText({corner.x + em(0.5F), corner.y + ImGui::GetStyle().FramePadding.y},
                                      ImGui::GetColorU32(ImGuiCol_Text),
                                      end_within(exporter.folder().string(), room).c_str());
}

}  // namespace

void draw_size_row(Size& size, Size usual, int step, std::string_view help) {
  const NumberRange side{16, limits::side, "%.0f", Taper::logarithmic, 1.0 * step, Bounds{1, limits::side}};
  label_pair("Size");
  slider("#Width", size.width, usual.width, side, help);
  second_half();
  slider("#Height", size.height, usual.height, side, help);
}

void draw_export_page(Session& session, Commands& commands, Exporter& exporter, Bookmarks& bookmarks) {
  ExportKind& kind = session.exports.kind;
  const float width = share_of_row(3);
  for (const auto& [words, offered] :
       {std::pair("Poster", ExportKind::poster), {"Video", ExportKind::video}, {"Location", ExportKind::location}}) {
    if (offered != ExportKind::poster) ImGui::SameLine();
    if (button(words, width, chosen_if(kind == offered))) kind = offered;
  }
  draw_folder(commands, exporter);
  ImGui::PushID(static_cast<int>(kind));
  switch (kind) {
    case ExportKind::poster: draw_poster_tab(session, commands, exporter); break;
    case ExportKind::video: draw_video_tab(session, commands, exporter, bookmarks); break;
    case ExportKind::location: draw_location_tab(session, commands, exporter); break;
  }
  ImGui::PopID();
}

}  // namespace escapade::ui
