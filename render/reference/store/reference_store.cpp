#include "render/reference/store/reference_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <utility>

#include "render/platform/atomic_file.h"
#include "render/platform/checksum.h"
#include "render/platform/folders.h"
#include "render/platform/system.h"

namespace escapade {
namespace {

namespace fs = std::filesystem;

constexpr const char* entry_extension = ".reference";
/// An entry is looked at for views from this many octaves shallower than its own to this many deeper.
constexpr long most_octaves_out = 16;
constexpr long most_octaves_in = 72;

struct OutdatedEntry : std::runtime_error {
  OutdatedEntry() : std::runtime_error("another version of Escapade made it") {}
};

std::string text_of(const Point& point) { return point.re.text() + " " + point.im.text(); }

/// All that must be the same for two views to share orbits.
std::string kind_of(const ReferenceNeed& need) {
  std::string kind = fmt::format("{} {}\n", need.set == SetKind::julia ? text_of(need.c) : "mandelbrot", need.bailout);
  if (need.formula.is_power()) return kind + fmt::format("{} {}", need.formula.degree(), need.formula.power().folds());
  const auto& [text, start, parameters, converge, has_bailout, test, plane, functions] = need.formula.spec();
  for (const std::string& function : functions) kind += function + "\n";
  for (const auto& [name, value] : parameters) kind += fmt::format("{} {}\n", name, text_of(value));
  return kind + fmt::format("{}\n{}\n{} {} {}\n{}\n{}", text, start, converge, has_bailout, static_cast<int>(test),
                            plane, static_cast<int>(need.precision));
}

std::string tag_of(std::string_view text) { return fmt::format("{:08x}", checksum_of(text)); }

long octave_of(const ReferenceNeed& need) { return std::lround(-need.scale.log2_radius); }

/// What every entry begins with.
struct Label {
  std::string maker;
  std::string kind;
  std::string anchor_re;
  std::string anchor_im;

  void transfer(Archive& archive) {
    archive(maker, kind, anchor_re, anchor_im);
    archive.check();
  }
};

}  // namespace

ReferenceStore::Site ReferenceStore::usual_site() {
  std::error_code ignored;
  const fs::path program = own_program();
  return {.folder = Folders::of_user().cache / "references",
          .maker = fmt::format("{} {}", fs::file_size(program, ignored),
                               fs::last_write_time(program, ignored).time_since_epoch().count())};
}

void ReferenceStore::load(const ReferenceNeed& need, const std::function<bool(Archive&, const Point&)>& read) {
  if (!is_on()) return;
  const std::string kind = kind_of(need);
  const std::string tag = tag_of(kind) + "_";
  for (const Entry& entry : entries(tag)) {
    const std::string name = entry.path.filename().string();
    long octave = 0;
    std::from_chars(name.data() + tag.size(), name.data() + name.size(), octave);
    if (octave < octave_of(need) - most_octaves_in || octave > octave_of(need) + most_octaves_out) continue;
    std::error_code ignored;
    const auto drop = [&](const std::exception& reason) {
      fs::remove(entry.path, ignored);
      complain(fmt::format("a reference in the cache was dropped, since {}", reason.what()));
    };
    try {
      std::ifstream file(entry.path, std::ios::binary);
      Archive archive(file, entry.bytes);
      Label label;
      label.transfer(archive);
      if (label.maker != site_.maker) throw OutdatedEntry();
      if (label.kind != kind || !read(archive, {Decimal::parse(label.anchor_re), Decimal::parse(label.anchor_im)}))
        continue;
      file.close();
      fs::last_write_time(entry.path, fs::file_time_type::clock::now(), ignored);
      return;
    } catch (const DamagedArchive& reason) {
      drop(reason);
    } catch (const OutdatedEntry& reason) {
      drop(reason);
    }
  }
}

void ReferenceStore::save(const ReferenceNeed& need, const Point& anchor, const std::function<void(Archive&)>& write) {
  if (!is_on()) return;
  Label label{site_.maker, kind_of(need), anchor.re.text(), anchor.im.text()};
  const std::string name =
      fmt::format("{}_{}_{}{}", tag_of(label.kind), octave_of(need), tag_of(text_of(anchor)), entry_extension);
  try {
    make_folder(site_.folder);
    AtomicFile file(site_.folder / name);
    Archive archive(file, limit_);
    label.transfer(archive);
    write(archive);
    file.commit();
    trim();
  } catch (const std::runtime_error& error) {
    complain(fmt::format("the reference is not kept in the cache: {}", error.what()));
  }
}

std::vector<ReferenceStore::Entry> ReferenceStore::entries(std::string_view prefix) const {
  std::vector<Entry> found;
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(site_.folder, error)) {
    const fs::path& path = file.path();
    if (path.extension() != entry_extension || !path.filename().string().starts_with(prefix)) continue;
    // Another program may have removed it meanwhile.
    const std::uintmax_t bytes = file.file_size(error);
    if (!error) found.push_back({path, bytes, file.last_write_time(error)});
  }
  std::ranges::sort(found, std::greater(), &Entry::used);
  return found;
}

void ReferenceStore::trim() const {
  std::uintmax_t bytes = 0;
  std::error_code ignored;
  for (const Entry& entry : entries()) {
    bytes += entry.bytes;
    if (bytes > limit_) fs::remove(entry.path, ignored);
  }
  for (const fs::path& path : abandoned_files(site_.folder)) fs::remove(path, ignored);
}

ReferenceStore::Contents ReferenceStore::contents() const {
  Contents contents;
  for (const Entry& entry : entries()) {
    ++contents.entries;
    contents.bytes += entry.bytes;
  }
  return contents;
}

void ReferenceStore::empty() const {
  for (const Entry& entry : entries()) fs::remove(entry.path);
}

void ReferenceStore::complain(std::string sentence) {
  const std::scoped_lock lock(mutex_);
  if (std::ranges::find(complaints_, sentence) == complaints_.end()) complaints_.push_back(std::move(sentence));
}

std::vector<std::string> ReferenceStore::take_complaints() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(complaints_, {});
}

}  // namespace escapade
