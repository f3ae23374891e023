#include "cuda/linker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <list>
#include <mutex>

#include "cuda/loop_ptx.h"

// Fatbins, which the build embeds.
// NOLINTBEGIN(*-avoid-c-arrays)
extern "C" const char escapade_direct_float_counts[];
extern "C" const char escapade_direct_float_channels[];
extern "C" const char escapade_direct_double_counts[];
extern "C" const char escapade_direct_double_channels[];
extern "C" const char escapade_perturbed_float_counts[];
extern "C" const char escapade_perturbed_float_channels[];
extern "C" const char escapade_perturbed_double_counts[];
extern "C" const char escapade_perturbed_double_channels[];
extern "C" const char escapade_program[];
extern "C" const char escapade_power_float[];
extern "C" const char escapade_power_double[];
// NOLINTEND(*-avoid-c-arrays)

namespace escapade {
namespace {

constexpr std::size_t most_kept_kernels = 48;

/// The driver takes small numbers in place of pointers.
void* as_option(std::uintptr_t number) { return std::bit_cast<void*>(number); }

/// Loading PTX as a module would hold up every other thread's launches while it is compiled. Linking it does not.
std::shared_ptr<const LinkedKernel> linked(const Card& card, KernelKey key, std::string ptx) {
  card.enter();
  std::array<char, 2048> log{};
  std::array options{CU_JIT_MAX_REGISTERS, CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  std::array<void*, 3> values{as_option(most_registers(key)), log.data(), as_option(log.size() - 1)};
  const auto step = [&log](CUresult result) {
    if (result != CUDA_SUCCESS) fail(result, fmt::format("compile the formula ({})", log.data()));
  };
  CUlinkState state = nullptr;
  step(driver().cuLinkCreate(options.size(), options.data(), values.data(), &state));
  const Linker linker(state);
  const std::span<const char> kernel = unlinked_kernel(key);
  step(driver().cuLinkAddData(state, CU_JIT_INPUT_PTX, ptx.data(), ptx.size() + 1, "loops", 1, options.data(),
                              values.data()));
  // The driver only reads it.
  step(driver().cuLinkAddData(state, CU_JIT_INPUT_FATBINARY, const_cast<char*>(kernel.data()), kernel.size(), "kernel",
                              0, nullptr, nullptr));
  void* image = nullptr;
  std::size_t bytes = 0;
  step(driver().cuLinkComplete(state, &image, &bytes));
  Module module(load_module(image, "load the formula's kernel"));
  const WalkKernel found = card.sized_to_fill(key, find_kernel(module.get(), "walk_linked"));
  return std::make_shared<LinkedKernel>(LinkedKernel{std::move(module), found});
}

const char* fatbin_of(KernelKey key) {
  const bool is_double = key.precision == Precision::float64;
  if (key.step == StepKind::program) return escapade_program;
  if (key.has_power_loop()) return is_double ? +escapade_power_double : +escapade_power_float;
  constexpr std::array fatbins{+escapade_direct_float_counts,     +escapade_direct_float_channels,
                               +escapade_direct_double_counts,    +escapade_direct_double_channels,
                               +escapade_perturbed_float_counts,  +escapade_perturbed_float_channels,
                               +escapade_perturbed_double_counts, +escapade_perturbed_double_channels};
  return fatbins[(key.method == Method::perturbed ? 4 : 0) + (is_double ? 2 : 0) +
                 (key.yield == Yield::channels ? 1 : 0)];
}

}  // namespace

std::span<const char> unlinked_kernel(KernelKey key) {
  const char* const fatbin = fatbin_of(key);
  // Its header ends in the length of the rest.
  constexpr std::size_t header_bytes = 16;
  std::uint64_t rest = 0;
  std::memcpy(&rest, fatbin + header_bytes - sizeof rest, sizeof rest);
  return {fatbin, header_bytes + rest};
}

Linking link_kernel(const Card& card, KernelKey key, const LoopProgram& loops) {
  std::string ptx = ptx_of(loops);
  const std::scoped_lock lock(card.linked->mutex);
  auto& kept = card.linked->kernels;
  if (const auto found = std::ranges::find(kept, ptx, &Card::Linked::Entry::ptx); found != kept.end()) {
    kept.splice(kept.begin(), kept, found);
  } else {
    kept.push_front({ptx, std::async(std::launch::async, linked, std::cref(card), key, ptx)});
    if (kept.size() > most_kept_kernels) kept.pop_back();
  }
  return kept.front().linking;
}

}  // namespace escapade
