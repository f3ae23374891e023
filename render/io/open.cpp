#include "render/io/open.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "render/io/film_file.h"
#include "render/io/formats.h"
#include "render/io/jpeg.h"
#include "render/io/peers/peers.h"
#include "render/io/png_text.h"
#include "render/io/scene_file.h"
#include "render/io/text.h"
#include "render/io/toml_tree.h"
#include "render/io/typed_place.h"
#include "render/platform/folders.h"

namespace escapade {
namespace {

constexpr std::string_view imagina_signature = "\xffIMPV";
constexpr std::string_view fractal_shark_imagina_signature = "):skrahS";

[[noreturn]] void refuse_imagina() {
  throw InputError("it is one of Imagina's files, which Escapade does not read; in Imagina, save the location as .kfr");
}

Document read_as(Format format, std::string_view text, const std::string& name, const OpenContext& context) {
  Document document{context.base};
  Palette& palette = document.scene.look.palette;
  switch (format) {
    case Format::scene: return read_scene(text);
    case Format::kfr: return read_kfr(text, name, context);
    case Format::fraktaler: return read_fraktaler(text, context);
    case Format::xaos: return read_xaos(text, name, context);
    case Format::xaos_link: return read_xaos_link(text, context);
    case Format::fractint: return read_fractint(text, context);
    case Format::ultra_fractal: return read_ultra_fractal(text, context);
    case Format::gnofract: return read_gnofract(text, name, context);
    case Format::fractadyne: return read_fractadyne(text, context);
    case Format::rust_fractal: return read_rust_fractal(text, context);
    case Format::fractal_shark: return read_fractal_shark(text, context);
    case Format::typed: return read_typed_place(text, context);
    case Format::imagina: refuse_imagina();
    case Format::kfp: document = read_kfp(text, name, context); break;
    case Format::palette: palette = read_palette(text).palette; break;
    case Format::map: palette = read_map(text, name, document.warnings); break;
    case Format::ugr: palette = read_ugr(text, context.entry, document.warnings); break;
    case Format::ggr: palette = read_ggr(text, name, document.warnings); break;
    case Format::gpl: palette = read_gpl(text, name); break;
  }
  set_palette(document.scene.look, palette);
  return document;
}

Format format_of(std::string_view text, std::string_view name, const OpenContext& context) {
  const std::optional<Format> named = format_by_name(name);
  const Format format = named ? *named : format_by_content(text);
  if (format == Format::ultra_fractal && context.purpose == OpenContext::Purpose::palette) return Format::ugr;
  if (named || format != Format::scene || text.find("format =") != std::string_view::npos) return format;
  // "re = 1, im = 2" starts as a scene file does.
  try {
    const TomlTree tree(text);
    return Format::scene;
  } catch (const TomlError&) {
    return Format::typed;
  }
}

/// Forums and chats put a fence round code.
std::string_view without_fence(std::string_view text) {
  const std::string_view inner = trim(text);
  if (!inner.starts_with("```") || !inner.ends_with("\n```")) return text;
  return inner.substr(0, inner.size() - 3).substr(inner.find('\n') + 1);
}

std::string stem_of(std::string_view name) {
  const std::string stem = std::filesystem::path(name).stem().string();
  return stem.empty() ? "imported" : stem;
}

Document open_text(std::string_view bytes, std::string_view name, const OpenContext& context) {
  if (bytes.starts_with(imagina_signature) || bytes.starts_with(fractal_shark_imagina_signature)) refuse_imagina();
  const std::string text(without_fence(decode_text(bytes)));
  if (trim(text).empty()) throw InputError("it is empty");
  const Format format = format_of(text, name, context);
  Document document = read_as(format, text, stem_of(name), context);
  validate(document.scene);
  if (!description_of(format).empty())
    document.understood = fmt::format("read as {}: {}", description_of(format), describe_place(document.scene));
  return document;
}

Document open_png(std::istream& stream, std::string_view name, const OpenContext& context) {
  const std::vector<PngText> texts = read_png_texts(stream);
  for (const PngText& text : texts) {
    if (text.keyword == scene_keyword) return open_text(text.text, ".escapade", context);
  }
  for (const PngText& text : texts) {
    const std::string keyword = lowercase(text.keyword);
    if (keyword != "comment" && keyword != "metadata" && keyword != "fractadyne") continue;
    const Format format = format_by_content(decode_text(text.text));
    if (format != Format::typed && format != Format::map) return open_text(text.text, stem_of(name) + ".png", context);
  }
  throw InputError("the PNG carries no scene or location");
}

Document open_jpeg(std::istream& stream, std::string_view name, const OpenContext& context) {
  const std::string text = read_jpeg_comments(stream);
  const Format format = format_by_content(decode_text(text));
  if (format == Format::typed || format == Format::map) throw InputError("the JPEG carries no scene or location");
  return open_text(text, stem_of(name) + ".jpg", context);
}

bool is_picture_start(std::string_view bytes) {
  return bytes.starts_with(png_signature.substr(0, 4)) || bytes.starts_with(jpeg_signature);
}

Document open_picture(std::istream& stream, std::string_view name, const OpenContext& context) {
  return stream.peek() == 0xff ? open_jpeg(stream, name, context) : open_png(stream, name, context);
}

}  // namespace

Document open_bytes(std::string_view bytes, std::string_view name, const OpenContext& context) {
  if (!is_picture_start(bytes)) return open_text(bytes, name, context);
  std::istringstream stream{std::string(bytes)};
  return open_picture(stream, name, context);
}

bool is_picture(const std::filesystem::path& path) {
  std::error_code ignored;
  std::string start(4, '\0');
  return std::filesystem::is_regular_file(path, ignored) &&
         std::ifstream(path, std::ios::binary).read(start.data(), 4) && is_picture_start(start);
}

Document open_file(const std::filesystem::path& path, const OpenContext& context) try {
  const std::string name = path.filename().string();
  if (is_film_file(path)) throw InputError("it is a film, for the window or for 'escapade video'");
  if (is_picture(path)) {
    // A poster is far past the limit for text, and only its text is read.
    std::ifstream stream(path, std::ios::binary);
    return open_picture(stream, name, context);
  }
  std::error_code ignored;
  if (lowercase(name).ends_with(".png") && std::filesystem::is_regular_file(path, ignored) && std::ifstream(path))
    throw InputError("it is not a PNG");
  return open_bytes(read_file(path), name, context);
} catch (const ChoiceNeeded& error) {
  throw ChoiceNeeded(fmt::format("{}: {}", path.string(), error.what()), *error.names);
} catch (const InputError& error) {
  throw InputError(fmt::format("cannot open {}: {}", path.string(), error.what()));
}

Document open_pasted(std::string_view text, const OpenContext& context) {
  const std::string_view line = trim(text);
  const bool is_address = line.starts_with("file:///");
  if (is_address || line.find('\n') == std::string_view::npos) {
    const auto path =
        pasted_path(is_address ? percent_decoded(line.substr(7, line.find_first_of("\r\n") - 7)) : std::string(line));
    if (path) return open_file(*path, context);
  }
  try {
    return open_text(text, "", context);
  } catch (const ChoiceNeeded&) {
    throw;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot open the pasted text: {}", error.what()));
  }
}

void save_file(const std::filesystem::path& path, const Document& document, IfExists if_exists) {
  const std::optional<Format> format = format_by_name(path.filename().string());
  if (format == Format::scene) {
    write_file(path, write_scene(document), if_exists);
  } else if (format == Format::palette) {
    write_file(path, write_palette(document.scene.look.palette), if_exists);
  } else if (format == Format::kfr) {
    write_file(path, write_kfr(document.scene), if_exists);
  } else if (format == Format::fraktaler) {
    write_file(path, write_fraktaler(document.scene), if_exists);
  } else {
    throw InputError(
        fmt::format("cannot save {}: the name must end in .escapade, .kfr, .f3.toml or .palette", path.string()));
  }
}

}  // namespace escapade
