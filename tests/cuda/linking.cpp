// Without a card, the toolkit's assembler and linker stand in for the driver's.
#include <fmt/format.h>

#include "cuda/linker.h"
#include "cuda/loop_ptx.h"
#include "render/engine/loops/loop_writer.h"
#include "render/engine/loops/program_writer.h"
#include "render/math/program/walker.h"
#include "render/platform/process.h"
#include "render/scene/formula/library.h"
#include "render/scene/program/program.h"
#include "tests/support/fixtures.h"
#include "tests/support/typed_scenes.h"

namespace escapade::testing {
namespace {

void expect_links(const WalkJob& job, const std::string& what) {
  const TempFolder folder;
  const std::filesystem::path toolkit = ESCAPADE_TOOLKIT;
  const std::string generation = "-arch=sm_" ESCAPADE_GENERATION;
  const std::span<const char> kernel = unlinked_kernel(job.key);
  write_file(folder / "loops.ptx", ptx_of(*job.loops));
  write_file(folder / "kernel.fatbin", std::string_view(kernel.data(), kernel.size()));
  for (const std::vector<std::string>& command :
       {std::vector<std::string>{(toolkit / "ptxas").string(), generation, "-c", "-Werror",
                                 fmt::format("-maxrregcount={}", most_registers(job.key)), folder / "loops.ptx", "-o",
                                 folder / "loops.cubin"},
        {(toolkit / "nvlink").string(), generation, "-Werror", folder / "loops.cubin", folder / "kernel.fatbin", "-o",
         folder / "linked.cubin"}}) {
    Process process(command, Process::Keep::errors);
    ASSERT_EQ(process.wait(), 0) << what << ": " << process.kept_text();
  }
}

TEST(Linking, TheLoopsOfEveryKindOfStepAssembleAndLinkToTheirKernels) {
  if (!std::filesystem::exists(std::filesystem::path(ESCAPADE_TOOLKIT) / "ptxas"))
    GTEST_SKIP() << "there is no toolkit";
  std::vector<std::string> formulas{"sqrt(z) + log(abs(z)) + exp(z) + cos(z)/sin(conj(z)) + a re(zprev) + c; nova"};
  for (const LibraryFormula& known : library_formulas) formulas.emplace_back(known.id);
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    // The first takes all eight kernels, and the rest one each.
    for (std::size_t kind = i % 8; kind < (i == 0 ? 8 : i % 8 + 1); ++kind) {
      const KernelKey key{kind % 2 == 0 ? Method::direct : Method::perturbed,
                          kind / 2 % 2 == 0 ? Precision::float32 : Precision::float64, StepKind::typed,
                          kind < 4 ? Yield::counts : Yield::channels};
      const Scene scene = typed_scene(formulas[i]);
      WalkJob job{key};
      job.loops = std::make_shared<LoopProgram>(
          write_loops(*scene.formula.typed(), {key, kind < 4 ? 0 : 2, i % 2 == 0, key.method == Method::perturbed}));
      expect_links(job, formulas[i]);
    }
  }
  for (const FoldedPower power : {FoldedPower{2, fold_x | fold_y}, {16, fold_re | flip_im}}) {
    const Precision precision = power.degree() == 2 ? Precision::float32 : Precision::float64;
    WalkJob job{{Method::direct, precision, StepKind::general, Yield::counts}};
    job.loops = std::make_shared<LoopProgram>(write_loop(power, precision));
    expect_links(job, title_of(power));
  }
  const Program program({"z = w = pixel: if (w < 0), w = floor(z)/real(w), else, w = log(z), endif, z = z^w, |z| < 9"});
  for (const Channels& channels :
       {Channels{}, Channels{.has_derivative = true, .measure = InnerMeasure::nearest_step}}) {
    WalkJob job{ProgramWalker::key};
    job.loops = std::make_shared<LoopProgram>(write_loop(program.routine({}), channels).loops);
    expect_links(job, "a program");
  }
}

}  // namespace
}  // namespace escapade::testing
