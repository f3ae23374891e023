// OpenEXR files of linear colour and raw samples, in the channels that Kalles Fraktaler, Fraktaler 3 and zoomasm use.
// docs/files.md lists them.
#pragma once

#include <memory>
#include <span>

#include "render/io/images/picture_info.h"
#include "render/math/samples/host_raster.h"
#include "render/platform/atomic_file.h"
#include "render/scene/scene.h"

namespace escapade {

constexpr std::string_view exr_signature = "v/1\x01";
/// The attributes in which those programs keep their own parameters.
constexpr const char* kalles_keyword = "KallesFraktaler2+";
constexpr const char* fraktaler_keyword = "Fraktaler3";

bool is_exr_name(const std::filesystem::path& path);

/// Its texts are its string attributes. Throws InputError.
PictureInfo read_exr_info(std::istream& stream);

/// The scene, made to follow the channels that every such file has.
Scene with_raw_channels(Scene scene);

class ExrWriter {
 public:
  /// The scene must fix its limit. Distances are written in units of which `units_per_view` make the view's height.
  ExrWriter(AtomicFile& file, const PictureInfo& info, const Scene& scene, double units_per_view);
  ~ExrWriter();

  /// They have the scene's channels, and each sample a colour.
  void add_rows(const HostRaster& rows, std::span<const Light> lights);
  /// After the last row. The caller commits the file.
  void finish();

 private:
  struct Output;
  std::unique_ptr<Output> output_;
};

/// Each of its functions throws InputError, naming the file and what is wrong with it.
class ExrReader {
 public:
  /// `stored` is the scene that the file carries.
  ExrReader(const std::filesystem::path& path, const Scene& stored);
  ~ExrReader();

  [[nodiscard]] Size size() const;
  [[nodiscard]] std::int64_t limit() const;
  [[nodiscard]] const Channels& channels() const;

  void read(int first_row, int count, HostRaster& rows);

 private:
  struct Input;
  std::unique_ptr<Input> input_;
};

}  // namespace escapade
