#include "cuda/card.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

// Fatbins, which the build embeds.
extern "C" const char escapade_walk_kernel[];    // NOLINT(*-avoid-c-arrays)
extern "C" const char escapade_pixel_kernels[];  // NOLINT(*-avoid-c-arrays)

namespace escapade {
namespace {

constexpr int lanes_per_multiprocessor = 1024;
constexpr int oldest_generation = 75;

// NOLINTBEGIN(*-macro-usage)
#define WALK(method, precision, step, yield) \
  std::pair(ESCAPADE_KEY(method, precision, step, yield), "walk_" #method "_" #precision "_" #step "_" #yield),
#define JOB(Job) "pixel_" #Job,
// NOLINTEND(*-macro-usage)
constexpr std::array walk_names{ESCAPADE_WHOLE_KERNELS(WALK)};
constexpr std::array pixel_job_names{ESCAPADE_PIXEL_JOBS(JOB)};

void load_kernels(Card& card) {
  const std::string doing = "load its kernels on the " + card.info.device;
  CUmodule walks = load_module(escapade_walk_kernel, doing);
  CUmodule pixel_jobs = load_module(escapade_pixel_kernels, doing);
  for (const auto& [key, name] : walk_names) card.walks.push_back(card.sized_to_fill(key, find_kernel(walks, name)));
  for (const char* const name : pixel_job_names) card.pixel_jobs.push_back(find_kernel(pixel_jobs, name));
}

Card start(CUdevice device) {
  const int multiprocessors = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device);
  Card card{.multiprocessors = multiprocessors,
            .info = {.name = "cuda",
                     .device = name_of_card(device),
                     .shares_host_memory = false,
                     // A float pair takes about ten float instructions for each double one.
                     .fast_double = attribute(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, device) <= 8,
                     .lanes = multiprocessors * lanes_per_multiprocessor}};
  if (generation_of(device) < oldest_generation)
    throw DeviceError(
        fmt::format("the {} is too old: it takes a GeForce GTX 16 or RTX 20, or anything later", card.info.device));
  check(driver().cuDevicePrimaryCtxRetain(&card.context, device), "start the " + card.info.device);
  card.enter();
  std::size_t free = 0;
  check(driver().cuMemGetInfo(&free, &card.info.own_memory), "query the device's memory");
  load_kernels(card);
  return card;
}

}  // namespace

const Card& Card::started(CUdevice device) {
  // The driver keeps one context for each card and process, so this only mirrors state that is global already.
  static std::mutex mutex;
  static std::map<CUdevice, const Card> cards;
  const std::scoped_lock lock(mutex);
  if (!cards.contains(device)) cards.emplace(device, start(device));
  return cards.at(device);
}

WalkKernel Card::sized_to_fill(KernelKey key, CUfunction function) const {
  int resident = 0;
  check(driver().cuOccupancyMaxActiveBlocksPerMultiprocessor(&resident, function, tuning_for(key).warps * warp_size, 0),
        "load its kernels on the " + info.device);
  return {key, function, resident * multiprocessors};
}

const WalkKernel& Card::walk_kernel(KernelKey key) const {
  const auto found = std::ranges::find(walks, key, &WalkKernel::key);
  if (found == walks.end()) throw std::logic_error("no kernel has this key");
  return *found;
}

int count_cards() {
  check(driver().cuInit(0), "start");
  int count = 0;
  check(driver().cuDeviceGetCount(&count), "find a device");
  if (count == 0) fail(CUDA_ERROR_NO_DEVICE, "find a device");
  return count;
}

std::string name_of_card(CUdevice device) {
  std::array<char, 256> name{};
  check(driver().cuDeviceGetName(name.data(), name.size() - 1, device), "query the device");
  return name.data();
}

int attribute(CUdevice_attribute which, CUdevice device) {
  int value = 0;
  check(driver().cuDeviceGetAttribute(&value, which, device), "query the device");
  return value;
}

int generation_of(CUdevice device) {
  return 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device) +
         attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
}

}  // namespace escapade
