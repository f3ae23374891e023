// What iterating one point yields. Samples stay in backend memory, so that a change of look only recolours.
#pragma once

#include "render/math/numbers/host_device.h"

namespace escapade {

/// Eight bytes: a 40-bit count, and 24 bits that hold a tag or the top of a float. A positive float is |z|^2 at
/// escape, and a negative one marks an interior point. No |z|^2 is below 2, so those bits serve orbits that converge.
class Sample {
 public:
  Sample() = default;

  /// Not started: all bits zero.
  ESCAPADE_HD static Sample pending() { return {0, 0}; }
  /// Alive after `count` steps, with its state stored beside it.
  ESCAPADE_HD static Sample paused(std::int64_t count) { return {count, paused_tag}; }
  /// Alive after `count` steps, with no state: to go further, it starts again.
  ESCAPADE_HD static Sample unsaved(std::int64_t count) { return {count, unsaved_tag}; }
  ESCAPADE_HD static Sample escaped(std::int64_t count, float norm) {
    return {count, bits_as<std::uint32_t>(norm) >> 8};
  }
  /// It counts as an escape. `fraction` is from 0 to 1, and `root` tells in turns where it ended.
  ESCAPADE_HD static Sample converged(std::int64_t count, float fraction, float root) {
    const auto root_bits = static_cast<std::uint32_t>(root * root_steps) % root_steps;
    return {count, (1 + static_cast<std::uint32_t>(fraction * fraction_steps)) * root_steps + root_bits};
  }
  /// Known at step `count` never to escape. `attraction` is the bits of contraction a step, or 0 if not measured.
  ESCAPADE_HD static Sample interior(std::int64_t count, float attraction = 0) {
    return {count, (bits_as<std::uint32_t>(attraction) >> 8) | sign_bit};
  }

  [[nodiscard]] ESCAPADE_HD std::int64_t count() const { return static_cast<std::int64_t>(bits_ >> 24); }
  [[nodiscard]] ESCAPADE_HD bool is_pending() const { return tail() == 0; }
  [[nodiscard]] ESCAPADE_HD bool is_paused() const { return tail() == paused_tag; }
  [[nodiscard]] ESCAPADE_HD bool is_decided() const { return tail() > unsaved_tag; }
  [[nodiscard]] ESCAPADE_HD bool is_interior() const { return tail() >= sign_bit; }
  [[nodiscard]] ESCAPADE_HD bool has_escaped() const { return is_decided() && !is_interior(); }
  [[nodiscard]] ESCAPADE_HD bool escapes_within(std::int64_t limit) const { return has_escaped() && count() <= limit; }
  [[nodiscard]] ESCAPADE_HD bool is_final_for(std::int64_t limit) const { return is_decided() || count() >= limit; }
  /// |z|^2 of an escaped sample, or the attraction of an interior one.
  [[nodiscard]] ESCAPADE_HD float value() const { return bits_as<float>((tail() & (sign_bit - 1)) << 8); }
  [[nodiscard]] ESCAPADE_HD bool has_converged() const { return is_decided() && tail() < least_norm_tail; }
  /// In turns; 0 unless it has converged.
  [[nodiscard]] ESCAPADE_HD float root() const {
    return has_converged() ? static_cast<float>(tail() % root_steps) / root_steps : 0;
  }
  /// What makes the count of an escaped sample continuous: 1 - log2(ln |z| / ln R).
  [[nodiscard]] ESCAPADE_HD float fraction(float log2_bailout_norm) const {
    const std::uint32_t steps = tail() / root_steps - 1;
    return has_converged() ? static_cast<float>(steps) / fraction_steps
                           : 1 - quick_log2(quick_log2(value()) / log2_bailout_norm);
  }
  /// The same result for a pixel that does not have this one's stored state.
  [[nodiscard]] ESCAPADE_HD Sample without_state() const { return is_paused() ? unsaved(count()) : *this; }

 private:
  static constexpr std::uint32_t paused_tag = 1;
  static constexpr std::uint32_t unsaved_tag = 2;
  static constexpr std::uint32_t sign_bit = 1U << 23;
  static constexpr std::uint32_t least_norm_tail = 1U << 22;
  static constexpr std::uint32_t root_steps = 1U << 11;
  static constexpr std::uint32_t fraction_steps = least_norm_tail / root_steps - 2;

  ESCAPADE_HD Sample(std::int64_t count, std::uint32_t tail) : bits_(static_cast<std::uint64_t>(count) << 24 | tail) {}
  [[nodiscard]] ESCAPADE_HD std::uint32_t tail() const { return static_cast<std::uint32_t>(bits_) & 0xffffffU; }

  std::uint64_t bits_;
};

}  // namespace escapade
