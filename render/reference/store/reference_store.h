// Keeps what was slow to compute of references in a folder, so that a deep view is waited for only once.
#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>

#include "render/platform/watcher.h"
#include "render/reference/reference.h"
#include "render/reference/store/archive.h"

namespace escapade {

constexpr int usual_store_mebibytes = 2048;

/// Any thread may use it, and several programs may share the folder. Nothing that goes wrong with the files stops a
/// picture: it becomes a complaint.
class ReferenceStore {
 public:
  struct Site {
    std::filesystem::path folder;  ///< Empty for a store that keeps nothing.
    std::string maker;             ///< Tells this build of the program from others, whose entries are of no use.
    Seconds least_time{5};         ///< References that are quicker to compute are not kept.
  };

  struct Contents {
    int entries = 0;
    std::uintmax_t bytes = 0;
  };

  /// In the user's folder for caches.
  static Site usual_site();

  explicit ReferenceStore(Site site) : site_(std::move(site)) {}

  [[nodiscard]] const Site& site() const { return site_; }
  /// With 0, it is neither read nor written. The entries that have been unused for longest make room for a new one.
  void set_limit(std::uintmax_t bytes) { limit_ = bytes; }

  /// Offers `read` the entries of that formula and set that were made at about that depth, each with its anchor, until
  /// it takes one. It must end with Archive::check if it does.
  void load(const ReferenceNeed& need, const std::function<bool(Archive&, const Point&)>& read);
  void save(const ReferenceNeed& need, const Point& anchor, const std::function<void(Archive&)>& write);

  [[nodiscard]] Contents contents() const;
  /// Throws std::filesystem::filesystem_error.
  void empty() const;
  /// Sentences for the user, since the last call.
  std::vector<std::string> take_complaints();

 private:
  struct Entry {
    std::filesystem::path path;
    std::uintmax_t bytes;
    std::filesystem::file_time_type used;
  };

  [[nodiscard]] bool is_on() const { return limit_ > 0 && !site_.folder.empty(); }
  /// Those whose names begin so, the last used first.
  [[nodiscard]] std::vector<Entry> entries(std::string_view prefix = "") const;
  void trim() const;
  void complain(std::string sentence);

  Site site_;
  std::atomic<std::uintmax_t> limit_ = std::uintmax_t{usual_store_mebibytes} << 20;
  std::mutex mutex_;
  std::vector<std::string> complaints_;
};

}  // namespace escapade
