#include "render/io/images/exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfIntAttribute.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfThreading.h>
#include <fmt/format.h>

#include <fstream>
#include <map>
#include <thread>

#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/errors.h"
#include "render/scene/limits.h"

namespace escapade {
namespace {

/// Added to each count, as the other programs do, so that 0 can mean no data.
constexpr std::int64_t count_bias = 1024;
constexpr std::uint32_t all_ones = 0xffffffffU;
constexpr const char* units_keyword = "EscapadeViewHeight";

// The other programs' channels are 0 inside the set, so there the same things have names of their own.
struct SideNames {
  const char* right;
  const char* up;
  const char* phase;
};
constexpr SideNames outer_names{"DEX", "DEY", "T"};
constexpr SideNames inner_names{"Escapade.insideDEX", "Escapade.insideDEY", "Escapade.insideT"};
constexpr std::array<const char*, most_patterns> pattern_names{"Escapade.pattern1", "Escapade.pattern2"};
constexpr const char* period_name = "Escapade.period";
constexpr const char* multiplier_name = "Escapade.multiplier";
constexpr std::array end_names{std::pair(Plane::end_re, "Escapade.endRe"), std::pair(Plane::end_im, "Escapade.endIm")};
constexpr const char* root_name = "Escapade.root";
constexpr const char* attraction_name = "Escapade.attraction";

class ExrSource : public Imf::IStream {
 public:
  explicit ExrSource(std::istream& stream) : IStream(""), stream_(stream) {}

  bool read(char* bytes, int count) override {
    if (!stream_.read(bytes, count)) throw Iex::InputExc("it is cut short");
    return true;
  }
  std::uint64_t tellg() override { return static_cast<std::uint64_t>(stream_.tellg()); }
  void seekg(std::uint64_t place) override { stream_.seekg(static_cast<std::streamoff>(place)); }
  void clear() override { stream_.clear(); }

 private:
  std::istream& stream_;
};

/// The library's last writes come from a destructor, which hides a failure. So this keeps it.
class ExrSink : public Imf::OStream {
 public:
  explicit ExrSink(AtomicFile& file) : OStream(""), file_(file) {}

  void write(const char* bytes, int count) override {
    attempt([&] { file_.write({bytes, static_cast<std::size_t>(count)}); });
    place_ += static_cast<std::uint64_t>(count);
  }
  std::uint64_t tellp() override { return place_; }
  void seekp(std::uint64_t place) override {
    attempt([&] { file_.seek(place_ = place); });
  }

  void check() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void attempt(const std::function<void()>& work) try {
    if (!failure_) work();
  } catch (const std::runtime_error&) {
    failure_ = std::current_exception();
  }

  AtomicFile& file_;
  std::uint64_t place_ = 0;
  std::exception_ptr failure_;
};

/// Some rows of each channel, by its name. Those that are not asked for stay out of the frame buffer.
class ChannelRows {
 public:
  ChannelRows(const Imath::V2i& corner, Size size) : corner_(corner), size_(size) {}

  std::vector<float>& reals(const char* name) { return channel(reals_, name, Imf::FLOAT); }
  std::vector<std::uint32_t>& wholes(const char* name) { return channel(wholes_, name, Imf::UINT); }
  std::vector<half>& halves(const char* name) { return channel(halves_, name, Imf::HALF); }

  [[nodiscard]] const Imf::FrameBuffer& buffer() const { return buffer_; }

 private:
  template <class T>
  std::vector<T>& channel(std::map<std::string, std::vector<T>>& all, const char* name, Imf::PixelType type) {
    const auto [entry, is_new] = all.try_emplace(name, size_.area(), T(0));
    if (is_new) buffer_.insert(name, Imf::Slice::Make(type, entry->second.data(), corner_, size_.width, size_.height));
    return entry->second;
  }

  Imath::V2i corner_;
  Size size_;
  std::map<std::string, std::vector<float>> reals_;
  std::map<std::string, std::vector<std::uint32_t>> wholes_;
  std::map<std::string, std::vector<half>> halves_;
  Imf::FrameBuffer buffer_;
};

/// Turns the library's errors into ours.
template <class Work>
auto reading_exr(const Work& work) try {
  return work();
} catch (const Iex::BaseExc& error) {
  throw InputError(fmt::format("the EXR is damaged: {}", error.what()));
}

Size size_of(const Imf::Header& header) {
  const Imath::Box2i& box = header.dataWindow();
  const auto side = [](double first, double last, const char* what) {
    require_within(last - first + 1, 1, limits::side, what);
    return static_cast<int>(last - first + 1);
  };
  return {side(box.min.x, box.max.x, "the EXR's width"), side(box.min.y, box.max.y, "the EXR's height")};
}

/// It is an int, or a string where that is too small.
std::optional<std::int64_t> whole_attribute(const Imf::Header& header, const char* name) {
  if (const auto* const number = header.findTypedAttribute<Imf::IntAttribute>(name)) return number->value();
  const auto* const text = header.findTypedAttribute<Imf::StringAttribute>(name);
  return text != nullptr ? std::optional(parse_whole(text->value(), name)) : std::nullopt;
}

}  // namespace

bool is_exr_name(const std::filesystem::path& path) { return lowercase(path.extension().string()) == ".exr"; }

PictureInfo read_exr_info(std::istream& stream) {
  return reading_exr([&stream] {
    // The header alone, since opening the file would take memory for whatever size that claims.
    ExrSource source(stream);
    std::array<char, 8> start{};
    source.read(start.data(), start.size());
    int version = std::bit_cast<std::array<int, 2>>(start)[1];
    Imf::Header header;
    header.readFrom(source, version);
    PictureInfo info{size_of(header)};
    if (Imf::hasXDensity(header)) info.dots_per_inch = Imf::xDensity(header);
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
      if (const auto* const text = dynamic_cast<const Imf::StringAttribute*>(&entry.attribute()))
        info.texts.push_back({entry.name(), text->value()});
    }
    return info;
  });
}

Scene with_raw_channels(Scene scene) {
  Channels& channels = scene.held_channels.emplace(scene.look.channels());
  channels.has_derivative = channels.has_phase = true;
  return scene;
}

struct ExrWriter::Output {
  ExrSink sink;
  Imf::Header header;
  Channels held;
  Channels own;  ///< Of the look, which tells a reader what the patterns are.
  std::int64_t limit;
  float log2_bailout_norm;
  float units_per_view;
  bool can_converge;
  std::optional<Imf::OutputFile> file;

  [[nodiscard]] bool escapes(Sample sample) const { return sample.escapes_within(limit); }

  void put_counts(const HostRaster& rows, ChannelRows& channels) const {
    const bool is_long = limit + count_bias >= all_ones - 1;
    std::vector<std::uint32_t>& low = channels.wholes(is_long ? "N0" : "N");
    std::vector<std::uint32_t>* const high = is_long ? &channels.wholes("N1") : nullptr;
    std::vector<float>& fraction = channels.reals("NF");
    for (std::size_t i = 0; i < rows.samples.size(); ++i) {
      const Sample sample = rows.samples[i];
      const std::int64_t number = escapes(sample) ? sample.count() + count_bias : -1;
      low[i] = static_cast<std::uint32_t>(number);
      if (high != nullptr) (*high)[i] = static_cast<std::uint32_t>(number >> 32);
      if (escapes(sample)) fraction[i] = sample.fraction(log2_bailout_norm);
    }
  }

  /// `value` gives the channel at a sample for which `is_known` holds. It is 0 elsewhere.
  template <class Known, class Value>
  static void put(const HostRaster& rows, std::vector<float>& channel, const Known& is_known, const Value& value) {
    for (std::size_t i = 0; i < rows.samples.size(); ++i) {
      if (is_known(i)) channel[i] = value(i);
    }
  }

  template <class Known>
  void put_side(const HostRaster& rows, ChannelRows& channels, const SideNames& names, const Known& is_known) const {
    const auto length = [&](std::size_t i) { return units_per_view * std::exp2(rows[Plane::distance][i]); };
    if (held.has_derivative) {
      put(rows, channels.reals(names.right), is_known,
          [&](std::size_t i) { return length(i) * std::cos(rows[Plane::direction][i]); });
      put(rows, channels.reals(names.up), is_known,
          [&](std::size_t i) { return length(i) * std::sin(rows[Plane::direction][i]); });
    }
    if (held.has_phase)
      put(rows, channels.reals(names.phase), is_known, [&](std::size_t i) { return rows[Plane::phase][i]; });
  }

  void put_planes(const HostRaster& rows, ChannelRows& channels) const {
    const auto is_outside = [&](std::size_t i) { return escapes(rows.samples[i]); };
    const auto is_interior = [&](std::size_t i) { return rows.samples[i].is_interior(); };
    const auto is_studied = [&](std::size_t i) {
      return own.has_cycle && is_interior(i) && rows[Plane::period][i] > 0;
    };
    const auto of = [&rows](Plane plane) { return [&rows, plane](std::size_t i) { return rows[plane][i]; }; };
    put_side(rows, channels, outer_names, is_outside);
    // 1 more than the turns, so that 0 stands for an orbit that escaped.
    if (can_converge)
      put(
          rows, channels.reals(root_name), [&](std::size_t i) { return rows.samples[i].has_converged(); },
          [&](std::size_t i) { return 1 + rows.samples[i].root(); });
    for (int slot = 0; slot < most_patterns && own.fills(pattern_plane(slot)); ++slot) {
      put(
          rows, channels.reals(pattern_names[slot]), [&](std::size_t i) { return is_outside(i) || is_studied(i); },
          of(held.plane_of(own.patterns.slots[slot]).value_or(Plane::first_pattern)));
    }
    for (const auto& [plane, name] : end_names) {
      if (own.has_end) put(rows, channels.reals(name), [](std::size_t) { return true; }, of(plane));
    }
    if (own.has_attraction)
      put(rows, channels.reals(attraction_name), is_interior, [&](std::size_t i) { return rows.samples[i].value(); });
    if (!own.has_cycle) return;
    put_side(rows, channels, inner_names, is_studied);
    put(rows, channels.reals(period_name), is_studied, of(Plane::period));
    put(rows, channels.reals(multiplier_name), is_studied, of(Plane::multiplier));
  }
};

ExrWriter::ExrWriter(AtomicFile& file, const PictureInfo& info, const Scene& scene, double units_per_view)
    : output_(new Output{ExrSink(file), Imf::Header(info.size.width, info.size.height), scene.channels(),
                         scene.look.channels(), scene.iterations.value_or(1),
                         static_cast<float>(2 * std::log2(scene.bailout)), static_cast<float>(units_per_view),
                         scene.formula.spec().converge > 0}) {
  Imf::setGlobalThreadCount(static_cast<int>(std::thread::hardware_concurrency()));
  Imf::Header& header = output_->header;
  for (const auto& [keyword, text] : info.texts) header.insert(keyword, Imf::StringAttribute(text));
  if (info.dots_per_inch) Imf::addXDensity(header, static_cast<float>(*info.dots_per_inch));
  if (output_->limit + count_bias < INT32_MAX) {
    header.insert("Iterations", Imf::IntAttribute(static_cast<int>(output_->limit)));
  } else {
    header.insert("Iterations", Imf::StringAttribute(std::to_string(output_->limit)));
  }
  header.insert("IterationsBias", Imf::IntAttribute(count_bias));
  header.insert(units_keyword, Imf::FloatAttribute(output_->units_per_view));
}

ExrWriter::~ExrWriter() = default;

void ExrWriter::add_rows(const HostRaster& rows, std::span<const Light> lights) {
  std::optional<Imf::OutputFile>& file = output_->file;
  ChannelRows channels({0, file ? file->currentScanLine() : 0}, {rows.width, rows.height});
  for (const auto& [name, part] : {std::pair("R", &Light::red), {"G", &Light::green}, {"B", &Light::blue}})
    std::ranges::transform(lights, channels.halves(name).begin(),
                           [member = part](Light light) { return half(light.*member); });
  output_->put_counts(rows, channels);
  output_->put_planes(rows, channels);
  if (!file) {
    for (auto slice = channels.buffer().begin(); slice != channels.buffer().end(); ++slice)
      output_->header.channels().insert(slice.name(), Imf::Channel(slice.slice().type));
    file.emplace(output_->sink, output_->header);
  }
  file->setFrameBuffer(channels.buffer());
  file->writePixels(rows.height);
  output_->sink.check();
}

void ExrWriter::finish() {
  output_->file.reset();
  output_->sink.check();
}

struct ExrReader::Input {
  Input(const std::filesystem::path& path, const Scene& stored)
      : name(path.string()),
        stream(path, std::ios::binary),
        source(stream),
        file(source),
        size(size_of(file.header())),
        channels(stored.look.channels()),
        log2_bailout_norm(static_cast<float>(2 * std::log2(stored.bailout))) {
    const Imf::Header& header = file.header();
    if (!has("N") && !(has("N0") && has("N1"))) throw InputError("it has colours, but no counts (N) to colour again");
    const auto* const units = header.findTypedAttribute<Imf::FloatAttribute>(units_keyword);
    units_per_view = units != nullptr && units->value() > 0 ? units->value() : static_cast<float>(size.height);
    // Kalles Fraktaler's counts are ours less 1.
    const std::int64_t shortfall = units == nullptr && header.find(kalles_keyword) != header.end() ? 1 : 0;
    bias = whole_attribute(header, "IterationsBias").value_or(count_bias) - shortfall;
    limit = std::clamp<std::int64_t>(whole_attribute(header, "Iterations").value_or(limits::iterations) + shortfall, 1,
                                     limits::iterations);
    channels.has_derivative = has(outer_names.right) && has(outer_names.up);
    channels.has_phase = has(outer_names.phase);
    channels.has_cycle = has(period_name);
    channels.has_attraction = has(attraction_name);
    channels.has_end = has(end_names[0].second);
    if (!has(pattern_names[0])) channels.patterns = {};
  }

  [[nodiscard]] bool has(const char* channel) const { return file.header().channels().findChannel(channel) != nullptr; }

  /// A channel that the file lacks is filled with 0.
  void load(ChannelRows& stored, int first_row, int count) {
    for (const char* const channel : {"N", "N0", "N1"}) stored.wholes(channel);
    for (auto entry = file.header().channels().begin(); entry != file.header().channels().end(); ++entry) {
      const std::string_view channel = entry.name();
      if (channel.starts_with("Escapade.") || is_among(channel, " NF T DEX DEY ")) stored.reals(entry.name());
    }
    file.setFrameBuffer(stored.buffer());
    const int top = file.header().dataWindow().min.y + first_row;
    file.readPixels(top, top + count - 1);
  }

  void take_samples(ChannelRows& stored, HostRaster& rows) const {
    const bool is_long = !has("N");
    const std::vector<std::uint32_t>& low = stored.wholes(is_long ? "N0" : "N");
    const std::vector<std::uint32_t>& high = stored.wholes("N1");
    const std::vector<float>& fraction = stored.reals("NF");
    const std::vector<float>& attraction = stored.reals(attraction_name);
    const std::vector<float>& root = stored.reals(root_name);
    for (std::size_t i = 0; i < rows.samples.size(); ++i) {
      const auto number = static_cast<std::int64_t>(std::uint64_t{high[i] & INT32_MAX} << 32 | low[i]);
      const bool is_inside = number == 0 || (low[i] == all_ones && (!is_long || high[i] == all_ones));
      const float log2_norm = clamped(log2_bailout_norm * std::exp2(1 - fraction[i]), 1, 126);
      // A sample drops the last bits of the norm, so this rounds to the nearest that it can hold.
      rows.samples[i] =
          is_inside
              ? Sample::interior(limit, clamped(attraction[i], 0, 1e9F))
              : Sample::escaped(std::clamp<std::int64_t>(std::min(number, 2 * limits::iterations) - bias, 0, limit),
                                std::exp2(log2_norm) * (1 + 0x1p-17F));
      if (!is_inside && root[i] >= 1)
        rows.samples[i] =
            Sample::converged(rows.samples[i].count(), clamped(fraction[i] + 0x1p-13F, 0, 1), clamped(root[i], 1, 2));
    }
  }

  void take_side(ChannelRows& stored, const SideNames& names, bool is_inside, HostRaster& rows) const {
    const std::vector<float>& right = stored.reals(names.right);
    const std::vector<float>& up = stored.reals(names.up);
    const std::vector<float>& phase = stored.reals(names.phase);
    for (std::size_t i = 0; i < rows.samples.size(); ++i) {
      if (rows.samples[i].is_interior() != is_inside) continue;
      if (channels.has_phase) rows[Plane::phase][i] = clamped(phase[i], 0, 1);
      if (!channels.has_derivative) continue;
      rows[Plane::distance][i] = clamped(std::log2(std::hypot(right[i], up[i]) / units_per_view), -140, 140);
      rows[Plane::direction][i] = clamped(std::atan2(up[i], right[i]), -4, 4);
    }
  }

  std::string name;
  std::ifstream stream;
  ExrSource source;
  Imf::InputFile file;
  Size size;
  Channels channels;
  float log2_bailout_norm;
  float units_per_view = 1;
  std::int64_t bias = 0;
  std::int64_t limit = 1;
};

ExrReader::ExrReader(const std::filesystem::path& path, const Scene& stored) try
    : input_(reading_exr([&] { return std::make_unique<Input>(path, stored); })) {
} catch (const InputError& error) {
  throw InputError(fmt::format("cannot open {}: {}", path.string(), error.what()));
}

ExrReader::~ExrReader() = default;

Size ExrReader::size() const { return input_->size; }
std::int64_t ExrReader::limit() const { return input_->limit; }
const Channels& ExrReader::channels() const { return input_->channels; }

void ExrReader::read(int first_row, int count, HostRaster& rows) try {
  Input& input = *input_;
  rows.reshape(input.size.width, count, input.channels);
  ChannelRows stored(input.file.header().dataWindow().min + Imath::V2i(0, first_row), {rows.width, count});
  reading_exr([&] { input.load(stored, first_row, count); });
  input.take_samples(stored, rows);
  input.take_side(stored, outer_names, false, rows);
  input.take_side(stored, inner_names, true, rows);
  for (const auto& [plane, name] : {std::pair(Plane::first_pattern, pattern_names[0]),
                                    {Plane::second_pattern, pattern_names[1]},
                                    {Plane::period, period_name},
                                    {Plane::multiplier, multiplier_name}}) {
    if (input.channels.fills(plane))
      std::ranges::transform(stored.reals(name), rows[plane].begin(),
                             [](float value) { return clamped(value, -1, 0x1p24F - 1); });
  }
  for (const auto& [plane, name] : end_names) {
    if (input.channels.has_end)
      std::ranges::transform(stored.reals(name), rows[plane].begin(),
                             [](float value) { return clamped(value, -2e18F, 2e18F); });
  }
} catch (const InputError& error) {
  throw InputError(fmt::format("cannot read {}: {}", input_->name, error.what()));
}

}  // namespace escapade
