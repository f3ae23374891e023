#include "render/io/images/jpeg.h"

#include <fmt/format.h>

#include <array>
#include <cstdio>
// It needs <cstdio> first.
#include <jpeglib.h>

#include "render/io/text/text.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

constexpr int quality = 95;
constexpr std::size_t longest_comment = 65533;

/// libjpeg would print its errors and end the process.
template <class Error>
jpeg_error_mgr* throwing(jpeg_error_mgr& manager) {
  jpeg_std_error(&manager);
  manager.output_message = [](j_common_ptr /*codec*/) {};
  manager.error_exit = [](j_common_ptr codec) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    codec->err->format_message(codec, message.data());
    throw Error(fmt::format("the JPEG is not sound: {}", message.data()));
  };
  return &manager;
}

}  // namespace

struct JpegWriter::Compressor {
  explicit Compressor(AtomicFile& target) : file(target) {
    codec.err = throwing<std::runtime_error>(errors);
    jpeg_create_compress(&codec);
    codec.client_data = this;
    codec.dest = &destination;
    destination.init_destination = [](j_compress_ptr own) { of(own).flush(0); };
    destination.empty_output_buffer = [](j_compress_ptr own) -> boolean {
      of(own).flush(of(own).buffer.size());
      return TRUE;
    };
    destination.term_destination = [](j_compress_ptr own) {
      of(own).flush(of(own).buffer.size() - own->dest->free_in_buffer);
    };
  }

  Compressor(const Compressor&) = delete;
  Compressor& operator=(const Compressor&) = delete;
  ~Compressor() { jpeg_destroy_compress(&codec); }

  static Compressor& of(j_compress_ptr own) { return *static_cast<Compressor*>(own->client_data); }

  void flush(std::size_t bytes) {
    file.write({buffer.data(), bytes});
    destination.next_output_byte = buffer.data();
    destination.free_in_buffer = buffer.size();
  }

  AtomicFile& file;
  jpeg_compress_struct codec{};
  jpeg_error_mgr errors{};
  jpeg_destination_mgr destination{};
  std::array<std::uint8_t, 1 << 16> buffer{};
};

JpegWriter::JpegWriter(AtomicFile& file, const PictureInfo& info) : compressor_(std::make_unique<Compressor>(file)) {
  const auto& [size, depth, dots_per_inch, texts] = info;
  std::string_view comment = texts.at(0).text;
  if (std::max(size.width, size.height) > JPEG_MAX_DIMENSION)
    throw InputError(fmt::format("a JPEG has at most {} pixels a side; save a PNG", JPEG_MAX_DIMENSION));
  jpeg_compress_struct& codec = compressor_->codec;
  codec.image_width = static_cast<JDIMENSION>(size.width);
  codec.image_height = static_cast<JDIMENSION>(size.height);
  codec.input_components = 3;
  codec.in_color_space = JCS_RGB;
  jpeg_set_defaults(&codec);
  jpeg_set_quality(&codec, quality, TRUE);
  codec.comp_info[0].h_samp_factor = codec.comp_info[0].v_samp_factor = 1;
  if (dots_per_inch) {
    codec.density_unit = 1;
    codec.X_density = codec.Y_density = static_cast<UINT16>(std::lround(*dots_per_inch));
  }
  jpeg_start_compress(&codec, TRUE);
  for (std::size_t at = 0; at < comment.size(); at += longest_comment) {
    const std::string_view part = comment.substr(at, longest_comment);
    jpeg_write_marker(&codec, JPEG_COM, reinterpret_cast<const JOCTET*>(part.begin()),
                      static_cast<unsigned>(part.size()));
  }
}

JpegWriter::~JpegWriter() = default;

void JpegWriter::add_rows(std::span<const std::uint8_t> rows) {
  for (std::size_t at = 0; at < rows.size(); at += std::size_t{3} * compressor_->codec.image_width) {
    // It only reads them.
    auto* row = const_cast<JSAMPROW>(&rows[at]);
    jpeg_write_scanlines(&compressor_->codec, &row, 1);
  }
}

void JpegWriter::finish() { jpeg_finish_compress(&compressor_->codec); }

PictureInfo read_jpeg_info(std::istream& stream) {
  // The comments come before the pixels, so a poster need not be read whole.
  std::string start(limits::text_bytes, '\0');
  start.resize(static_cast<std::size_t>(stream.read(start.data(), std::ssize(start)).gcount()));
  jpeg_error_mgr errors{};
  jpeg_decompress_struct codec{.err = throwing<InputError>(errors)};
  jpeg_create_decompress(&codec);
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> guard(&codec, jpeg_destroy_decompress);
  jpeg_mem_src(&codec, reinterpret_cast<const JOCTET*>(start.data()), static_cast<unsigned>(start.size()));
  jpeg_save_markers(&codec, JPEG_COM, 0xffff);
  jpeg_read_header(&codec, TRUE);
  std::string text;
  for (const auto* marker = codec.marker_list; marker != nullptr; marker = marker->next)
    text.append(reinterpret_cast<const char*>(marker->data), marker->data_length);
  const bool is_own = text.starts_with("format = ");
  return {.size = {static_cast<int>(codec.image_width), static_cast<int>(codec.image_height)},
          .dots_per_inch = codec.density_unit == 1 ? std::optional<double>(codec.X_density) : std::nullopt,
          .texts = {{is_own ? scene_keyword : "comment", text}}};
}

void decode_jpeg(DecodedImage& image) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct codec{.err = throwing<InputError>(errors)};
  // It would fill in for damaged or missing data, with only a warning.
  errors.emit_message = [](j_common_ptr own, int level) {
    if (level < 0) own->err->error_exit(own);
  };
  jpeg_create_decompress(&codec);
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> guard(&codec, jpeg_destroy_decompress);
  jpeg_mem_src(&codec, reinterpret_cast<const JOCTET*>(image.file.data()), static_cast<unsigned>(image.file.size()));
  jpeg_read_header(&codec, TRUE);
  make_room(image, codec.image_width, codec.image_height);
  codec.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&codec);
  while (codec.output_scanline < codec.output_height) {
    auto* row = reinterpret_cast<JSAMPROW>(&image.texels[std::size_t{codec.output_scanline} * codec.output_width]);
    jpeg_read_scanlines(&codec, &row, 1);
  }
}

bool is_jpeg_name(const std::filesystem::path& path) {
  const std::string extension = lowercase(path.extension().string());
  return extension == ".jpg" || extension == ".jpeg";
}

}  // namespace escapade
