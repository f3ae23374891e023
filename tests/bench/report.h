// Collects the benchmark's figures, and prints them as a table and as JSON.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

namespace escapade::bench {

struct Figure {
  std::string name;
  double value;
};

class Report {
 public:
  /// Prints the row at once, under a heading if its group or columns are new.
  void add(const std::string& group, const std::string& name, const std::vector<Figure>& figures);
  void note(const std::string& key, const std::string& text);
  /// Pictures that should agree did not, so the figures cannot be trusted.
  void require(bool holds, const std::string& claim);

  [[nodiscard]] std::string json() const;
  [[nodiscard]] bool is_sound() const { return sound_; }

 private:
  std::string heading_;
  std::string notes_;
  std::string rows_;
  bool sound_ = true;
};

/// The value that `share` of the others lie below.
inline double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values.empty() ? 0
                        : values[std::min(values.size() - 1,
                                          static_cast<std::size_t>(share * static_cast<double>(values.size())))];
}

inline double median_of(int repeats, const std::function<double()>& measure) {
  std::vector<double> values(static_cast<std::size_t>(repeats));
  std::ranges::generate(values, measure);
  return quantile(values, 0.5);
}

}  // namespace escapade::bench
