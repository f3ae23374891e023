#include "render/io/open.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "render/io/formats.h"
#include "render/io/images/exr.h"
#include "render/io/images/picture_info.h"
#include "render/io/native/film_file.h"
#include "render/io/native/scene_file.h"
#include "render/io/peers/peers.h"
#include "render/io/text/text.h"
#include "render/io/text/toml_tree.h"
#include "render/platform/folders.h"

namespace escapade {
namespace {

constexpr std::string_view imagina_signature = "\xffIMPV";
constexpr std::string_view fractal_shark_imagina_signature = "):skrahS";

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
  const FileFormat* const named = format_by_name(name);
  const FileFormat& format = named != nullptr ? *named : format_by_content(text);
  OpenContext own = context;
  own.name = stem_of(name);
  Document document = format.read(text, own);
  validate(document.scene);
  if (!format.description.empty() && context.purpose == OpenContext::Purpose::anything)
    document.understood = fmt::format("read as {}: {}", format.description, describe_place(document.scene));
  return document;
}

/// A comment that merely has numbers in it is no location.
bool is_location(std::string_view comment) {
  const FileFormat& format = format_by_content(decode_text(comment));
  return &format == &scene_format || (&format != &typed_format && !format.description.empty());
}

/// Such a file may be far past the limit for text, and only its text is read.
bool carries_pixels(std::string_view start) { return is_picture_start(start) || start.starts_with(ufr_signature); }

Document open_picture(std::istream& stream, std::string_view name, const OpenContext& context) {
  if (stream.peek() == ufr_signature[0]) return open_text(read_ufr_text(stream), ".ufr", context);
  const char* const kind = stream.peek() == 0xff ? "JPEG" : stream.peek() == exr_signature[0] ? "EXR" : "PNG";
  const PictureInfo info = read_picture_info(stream);
  if (const std::string* const scene = info.text(scene_keyword)) return open_text(*scene, ".escapade", context);
  for (const PictureText& text : info.texts) {
    if (text.keyword == kalles_keyword) return open_text(text.text, stem_of(name) + ".kfr", context);
    if (text.keyword == fraktaler_keyword) return open_text(text.text, ".f3.toml", context);
    const std::string keyword = lowercase(text.keyword);
    if ((keyword == "comment" || keyword == "metadata" || keyword == "fractadyne") && is_location(text.text))
      return open_text(text.text, stem_of(name) + ".png", context);
  }
  throw InputError(fmt::format("the {} carries no scene or location", kind));
}

}  // namespace

Document open_bytes(std::string_view bytes, std::string_view name, const OpenContext& context) {
  if (!carries_pixels(bytes)) return open_text(bytes, name, context);
  std::istringstream stream{std::string(bytes)};
  return open_picture(stream, name, context);
}

std::vector<std::filesystem::path> location_files_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const FileFormat* const format = format_by_name(entry->path().filename().string());
    if (format != nullptr && (format == &scene_format || !format->description.empty())) files.push_back(entry->path());
  }
  if (error) throw InputError(error.message());
  if (files.empty()) throw InputError("it is a folder, and has no scenes, locations or formulas in it");
  std::ranges::sort(files, {}, [](const std::filesystem::path& path) { return lowercase(path.filename().string()); });
  return files;
}

Document open_file(const std::filesystem::path& path, const OpenContext& context) try {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored))
    throw ChoiceNeeded(
        fmt::format("it is a folder; name a file in it, such as {}", location_files_in(path)[0].filename().string()),
        {});
  const std::string name = path.filename().string();
  if (is_film_file(path)) throw InputError("it is a film, for the window or for 'escapade video'");
  if (carries_pixels(start_of_file(path, ufr_signature.size()))) {
    std::ifstream stream(path, std::ios::binary);
    return open_picture(stream, name, context);
  }
  std::error_code ignored;
  if (std::filesystem::is_regular_file(path, ignored) && std::ifstream(path)) {
    if (lowercase(name).ends_with(".png")) throw InputError("it is not a PNG");
    if (is_exr_name(path)) throw InputError("it is not an EXR");
  }
  OpenContext own = context;
  own.folder = path.has_parent_path() ? path.parent_path() : ".";
  return open_bytes(read_file(path), name, own);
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

Written write_as(const std::filesystem::path& path, const Document& document) {
  const FileFormat* const named = format_by_name(path.filename().string());
  if (named != nullptr && named->write != nullptr) return named->write(document);
  std::vector<std::string_view> extensions;
  for (const FileFormat* format : file_formats) {
    if (format->write != nullptr) extensions.push_back(format->extensions);
  }
  throw InputError(
      fmt::format("cannot save {}: the name must end in one of {}", path.string(), fmt::join(extensions, ", ")));
}

}  // namespace escapade
