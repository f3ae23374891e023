// libpng compresses on one thread, so it only frames the chunks here. Pieces of the picture are deflated apart, each
// ending on a byte boundary, and joined into one zlib stream.
#include "render/io/images/png_writer.h"

#include <png.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>

namespace escapade {
namespace {

constexpr std::size_t piece_bytes = 512 << 10;
constexpr std::size_t most_pieces = 32;
constexpr std::uint8_t average_filter = 3;

void append_number(std::vector<std::uint8_t>& bytes, unsigned long value) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<std::uint8_t>(value >> shift));
}

void filter_row(const std::uint8_t* __restrict above, const std::uint8_t* __restrict row, std::uint8_t* __restrict out,
                std::size_t bytes, std::size_t step) {
  for (std::size_t i = 0; i < step; ++i) out[i] = static_cast<std::uint8_t>(row[i] - above[i] / 2);
  for (std::size_t i = step; i < bytes; ++i)
    out[i] = static_cast<std::uint8_t>(row[i] - (row[i - step] + above[i]) / 2);
}

}  // namespace

PngWriter::PngWriter(AtomicFile& file, const PictureInfo& info)
    : png_(png_create_write_struct(
               PNG_LIBPNG_VER_STRING, nullptr,
               [](png_structp, png_const_charp message) { throw std::runtime_error(message); }, nullptr),
           [](png_structp png) { png_destroy_write_struct(&png, nullptr); }),
      pixel_bytes_(3 * static_cast<std::size_t>(info.depth) / 8),
      row_bytes_(pixel_bytes_ * static_cast<std::size_t>(info.size.width)),
      previous_row_(row_bytes_) {
  const auto& [size, depth, dots_per_inch, texts] = info;
  if (!png_) throw std::bad_alloc();
  png_set_write_fn(
      png_.get(), &file,
      [](png_structp png, png_bytep data, std::size_t bytes) {
        static_cast<AtomicFile*>(png_get_io_ptr(png))->write({data, bytes});
      },
      nullptr);
  png_write_sig(png_.get());
  std::vector<std::uint8_t> header;
  append_number(header, static_cast<unsigned long>(size.width));
  append_number(header, static_cast<unsigned long>(size.height));
  header.insert(header.end(), {static_cast<std::uint8_t>(depth), PNG_COLOR_TYPE_RGB, 0, 0, 0});
  write_chunk("IHDR", header);
  write_chunk("sRGB", std::array<std::uint8_t, 1>{PNG_sRGB_INTENT_PERCEPTUAL});
  if (dots_per_inch) {
    std::vector<std::uint8_t> density;
    for (int axis = 0; axis < 2; ++axis)
      append_number(density, static_cast<unsigned long>(std::lround(*dots_per_inch / 0.0254)));
    density.push_back(PNG_RESOLUTION_METER);
    write_chunk("pHYs", density);
  }
  for (const PictureText& text : texts) {
    const std::string data = text.keyword + '\0' + text.text;
    write_chunk("tEXt", {reinterpret_cast<const std::uint8_t*>(data.data()), data.size()});
  }
  write_chunk("IDAT", std::array<std::uint8_t, 2>{0x78, 0x01});
}

void PngWriter::write_chunk(const char* type, std::span<const std::uint8_t> data) {
  png_write_chunk(png_.get(), reinterpret_cast<png_const_bytep>(type), data.data(), data.size());
}

/// `rows` starts with the row above the piece.
PngWriter::Piece PngWriter::compress(const std::vector<std::uint8_t>& rows, std::size_t row_bytes,
                                     std::size_t pixel_bytes) {
  const std::size_t count = rows.size() / row_bytes - 1;
  std::vector<std::uint8_t> filtered(count * (row_bytes + 1), average_filter);
  for (std::size_t y = 0; y < count; ++y)
    filter_row(&rows[y * row_bytes], &rows[(y + 1) * row_bytes], &filtered[y * (row_bytes + 1) + 1], row_bytes,
               pixel_bytes);

  // Dithered colour has few long matches, so run lengths compress as well as a search does, several times faster.
  z_stream stream{};
  if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, 9, Z_RLE) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> guard(&stream, deflateEnd);
  Piece piece{std::vector<std::uint8_t>(deflateBound(&stream, static_cast<uLong>(filtered.size())) + 64),
              adler32_z(1, filtered.data(), filtered.size()), filtered.size()};
  stream.next_in = filtered.data();
  stream.avail_in = static_cast<uInt>(filtered.size());
  stream.next_out = piece.deflated.data();
  stream.avail_out = static_cast<uInt>(piece.deflated.size());
  if (deflate(&stream, Z_SYNC_FLUSH) != Z_OK || stream.avail_out == 0)
    throw std::runtime_error("compressing the picture failed");
  piece.deflated.resize(stream.total_out);
  return piece;
}

void PngWriter::write_oldest() {
  const Piece piece = pieces_.front().take();
  pieces_.pop_front();
  checksum_ = adler32_combine(checksum_, piece.checksum, static_cast<z_off_t>(piece.raw_bytes));
  write_chunk("IDAT", piece.deflated);
}

void PngWriter::add_rows(std::span<const std::uint8_t> rows) {
  const std::size_t in_flight =
      std::min<std::size_t>(2 * std::size_t{std::thread::hardware_concurrency()} + 1, most_pieces);
  while (!rows.empty()) {
    const auto part = rows.first(std::min(rows.size(), (piece_bytes / row_bytes_ + 1) * row_bytes_));
    rows = rows.subspan(part.size());
    std::vector<std::uint8_t> input = previous_row_;
    input.insert(input.end(), part.begin(), part.end());
    std::ranges::copy(part.last(row_bytes_), previous_row_.begin());
    if (pieces_.size() >= in_flight) write_oldest();
    pieces_.emplace_back([input = std::move(input), row_bytes = row_bytes_, pixel_bytes = pixel_bytes_](
                             const Watcher&) { return compress(input, row_bytes, pixel_bytes); });
  }
}

void PngWriter::finish() {
  while (!pieces_.empty()) write_oldest();
  std::vector<std::uint8_t> end{0x03, 0x00};  // An empty final block.
  append_number(end, checksum_);
  write_chunk("IDAT", end);
  write_chunk("IEND", {});
}

}  // namespace escapade
