#include <zlib.h>

#include <random>

#include "render/io/images/png_reader.h"
#include "render/io/images/png_writer.h"
#include "render/io/open.h"
#include "render/io/text/text.h"
#include "tests/support/fixtures.h"

namespace escapade::testing {
namespace {

using namespace std::string_literals;

std::string chunk(const std::string& type, const std::string& data) {
  const auto number = [](std::size_t value) {
    return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
                       static_cast<char>(value)};
  };
  const std::string body = type + data;
  return number(data.size()) + body + number(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string deflated(const std::string& text) {
  uLongf size = compressBound(static_cast<uLong>(text.size()));
  std::string bytes(size, '\0');
  compress(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
           static_cast<uLong>(text.size()));
  return bytes.substr(0, size);
}

/// The chunks come after the pixels.
std::string png_with(const std::string& chunks) {
  return std::string(png_signature) + chunk("IHDR", std::string(13, '\1')) + chunk("IDAT", "pixels") + chunks +
         chunk("IEND", "");
}

Document open_png(const std::string& bytes) { return open_bytes(bytes, "a.png", {default_scene()}); }

TEST(Png, LibpngReadsBackEveryPixel) {
  const TempFolder folder;
  std::mt19937 random(8);
  for (const Size size : {Size{1, 1}, Size{333, 77}, Size{1500, 900}}) {
    Image image{size, std::vector<std::uint8_t>(3 * size.area())};
    for (std::uint8_t& byte : image.rgb) byte = static_cast<std::uint8_t>(random());
    AtomicFile file(folder / "a.png");
    PngWriter png(file, {size});
    const std::size_t first_part = 3 * Size{size.width, size.height / 3}.area();
    png.add_rows(std::span(image.rgb).first(first_part));
    png.add_rows(std::span(image.rgb).subspan(first_part));
    png.finish();
    EXPECT_EQ(read_png(file.commit()), image);
  }
}

TEST(Png, LocationsAreFoundInEveryKindOfTextChunk) {
  EXPECT_EQ(open_png(png_with(chunk("tEXt", "comment\0FractalType: 0\r\nIterations: 11\r\n"s))).scene.iterations, 11);
  EXPECT_EQ(open_png(png_with(chunk("tEXt", "Comment\0bailout.iterations = 12"s))).scene.iterations, 12);
  EXPECT_EQ(open_png(png_with(chunk("zTXt", "Metadata\0\0"s + deflated("(initstate)(maxiter 13)")))).scene.iterations,
            13);
  EXPECT_EQ(open_png(png_with(chunk("iTXt", "Escapade\0\1\0en\0\0"s + deflated("iterations = 14")))).scene.iterations,
            14);
  EXPECT_EQ(open_png(png_with(chunk("iTXt", "Escapade\0\0\0\0\0iterations = 15"s))).scene.iterations, 15);
}

TEST(Png, ForeignBrokenAndInflatingFilesAreRefused) {
  const std::string good = png_with(chunk("tEXt", "Escapade\0iterations = 14"s));
  std::string flipped = good;
  flipped[good.find("14")] = '2';
  for (const auto& item : {std::pair(png_with(chunk("tEXt", "Comment\0Made with a camera"s)), "no scene"),
                           {good.substr(0, good.size() - 14), "cut short"},
                           {flipped, "checksum"},
                           {png_with(chunk("zTXt", "Escapade\0\0"s + deflated(std::string(17 << 20, ' ')))), "16 MiB"},
                           {png_with(chunk("zTXt", "Escapade\0\0junk"s)), "decompress"}}) {
    EXPECT_TRUE(mentions(message_of([&] { open_png(item.first); }), item.second));
  }
}

TEST(AtomicFile, LeavesNothingUntilCommitted) {
  const TempFolder folder;
  write_file(folder / "a.txt", "old");
  AtomicFile(folder / "a.txt").write("new");
  AtomicFile(folder / "b.txt").write("new");
  EXPECT_EQ(names_in(folder.path()), std::vector{"a.txt"s});
  EXPECT_EQ(read_file(folder / "a.txt"), "old");
}

TEST(AtomicFile, TakesANewName) {
  const TempFolder folder;
  write_file(folder / "a.txt", "first");
  EXPECT_EQ(write_file(folder / "a.txt", "second", IfExists::take_new_name), folder / "a-2.txt");
  EXPECT_EQ(read_file(folder / "a.txt"), "first");
}

}  // namespace
}  // namespace escapade::testing
