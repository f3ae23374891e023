#include "cuda/loop_ptx.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace escapade {
namespace {

/// A short step is written several times over, which spares it the moves of its registers.
constexpr std::size_t most_unrolled_operations = 96;

/// The fields of a Run that follow its registers, by their offsets from there.
enum RunField : std::uint8_t {
  steps_field = 0,
  halted_field = 4,
  power_fields_end = 8,
  phase_field = 8,
  run_fields_end = 16
};

int bytes_of(Precision precision) { return precision == Precision::float64 ? 8 : 4; }

/// In the text, # stands for the number of bits of the loop's type. Registers %s are the loop's, and %v a step's.
class LoopText {
 public:
  explicit LoopText(const Loop& loop)
      : loop_(loop),
        bytes_(bytes_of(loop.precision)),
        registers_(is_power() ? power_register_count : register_count(loop.yield)) {
    for (const LoopStep& step : loop.steps) most_values_ = std::max(most_values_, step.operations.size());
    begin();
    const std::size_t copies =
        loop.steps.size() == 1 ? std::clamp<std::size_t>(most_unrolled_operations / most_values_, 1, 4) : 1;
    for (std::size_t phase = 0; phase < loop.steps.size(); ++phase) {
      line("PHASE{}:", phase);
      for (std::size_t copy = 0; copy < copies; ++copy) write(loop.steps[phase], loop.phase_after(phase));
    }
    end();
  }

  /// Of the functions that only a direct loop calls.
  static std::string declarations(Precision precision) {
    std::string text;
    for (const char* const name : {"exp", "expm1", "log"})
      text += fmt::format(".extern .func (.param .b# out) escapade_{}(.param .b# x);\n", name);
    text += ".extern .func (.param .b# out) escapade_angle(.param .b# y, .param .b# x);\n";
    text += fmt::format(".extern .func (.param .align 8 .b8 out[{}]) escapade_direction(.param .b# x);\n",
                        2 * bytes_of(precision));
    return with_bits(text, precision);
  }

  [[nodiscard]] std::string text() const { return with_bits(text_, loop_.precision); }

 private:
  static std::string with_bits(std::string_view text, Precision precision) {
    std::string result;
    for (const char letter : text) {
      letter == '#' ? result += precision == Precision::float64 ? "64" : "32" : result += letter;
    }
    return result;
  }

  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
    text_ += '\n';
  }

  [[nodiscard]] int field(RunField which) const { return registers_ * bytes_ + which; }

  [[nodiscard]] bool is_power() const { return loop_.kind == LoopKind::power; }

  void begin() {
    if (is_power()) {
      line(
          ".visible .func (.param .align {1} .b8 after[{0}]) escapade_power_loop(.param .align {1} .b8 before[{0}]) {{",
          field(power_fields_end), bytes_);
    } else {
      line(
          ".visible .func (.param .align 8 .b8 after[{0}]) escapade_{1}_loop(.param .align 8 .b8 before[{0}], "
          ".param .b64 constants, .param .b64 rows) {{",
          field(run_fields_end), loop_.kind == LoopKind::direct ? "direct" : "quick");
    }
    line(".reg .f# %s<{}>, %v<{}>, %w<{}>;", registers_ + loop_.variables, most_values_, most_values_);
    line(
        ".reg .b# %bits;\n.reg .b64 %constants, %row;\n.reg .s32 %phase, %steps, %most, %halted;\n.reg .pred %holds, "
        "%p;");
    for (int i = 0; i < registers_; ++i) line("ld.param.f# %s{}, [before+{}];", i, i * bytes_);
    line("ld.param.s32 %most, [before+{}];\nmov.s32 %steps, 0;", field(steps_field));
    if (is_power()) return;
    line("ld.param.s32 %phase, [before+{}];", field(phase_field));
    line("ld.param.b64 %constants, [constants];\ncvta.to.global.u64 %constants, %constants;");
    if (loop_.kind == LoopKind::quick || loop_.variables > 0)
      line("ld.param.b64 %row, [rows];\ncvta.to.global.u64 %row, %row;");
    for (int i = 0; i < loop_.variables; ++i) line("ld.global.f# %s{}, [%row+{}];", registers_ + i, i * bytes_);
    for (std::size_t phase = 1; phase < loop_.steps.size(); ++phase)
      line("setp.eq.s32 %p, %phase, {0};\n@%p bra PHASE{0};", phase);
  }

  void end() {
    line("bra PHASE{};\nDONE:", loop_.first_repeated);
    for (int i = 0; i < loop_.variables; ++i) line("st.global.f# [%row+{}], %s{};", i * bytes_, registers_ + i);
    for (int i = 0; i < registers_; ++i) line("st.param.f# [after+{}], %s{};", i * bytes_, i);
    line("selp.s32 %halted, 0, 1, %holds;");
    line("st.param.s32 [after+{}], %steps;\nst.param.s32 [after+{}], %halted;", field(steps_field),
         field(halted_field));
    if (!is_power()) line("st.param.s32 [after+{}], %phase;", field(phase_field));
    line("ret;\n}}");
  }

  void write(const LoopStep& step, std::size_t next_phase) {
    for (std::size_t i = 0; i < step.operations.size(); ++i) write(step.operations[i], i);
    for (const LoopStep::Test& test : step.tests) {
      const bool is_first = &test == step.tests.data();
      line("setp.lt{}.f# %holds, %v{}, %v{}{};", is_first ? "" : ".and", test.lesser, test.greater,
           is_first ? "" : ", %holds");
    }
    for (const auto& [target, source] : step.stores)
      line("{}mov.f# %s{}, %v{};", is_power() ? "@%holds " : "", target, source);
    if (loop_.kind == LoopKind::quick) line("add.s64 %row, %row, {};", loop_.row_length * bytes_);
    if (loop_.steps.size() > 1) line("mov.s32 %phase, {};", next_phase);
    line("add.s32 %steps, %steps, 1;\nsetp.lt.and.s32 %p, %steps, %most, %holds;\n@!%p bra DONE;");
  }

  [[nodiscard]] std::string literal(double number) const {
    return bytes_ == 8 ? fmt::format("0d{:016X}", std::bit_cast<std::uint64_t>(number))
                       : fmt::format("0f{:08X}", std::bit_cast<std::uint32_t>(static_cast<float>(number)));
  }

  void call(const char* name, std::size_t result, int argument) {
    line(
        "{{ .param .b# x; .param .b# out; st.param.f# [x], %v{};\ncall (out), escapade_{}, (x); ld.param.f# %v{}, "
        "[out]; }}",
        argument, name, result);
  }

  /// Every rounding is spelled out, so that the assembler fuses nothing.
  void write(const RealOperation& operation, std::size_t result) {
    const auto& [op, a, b, c, index, number] = operation;
    switch (op) {
      case RealOp::literal: return line("mov.f# %v{}, {};", result, literal(number));
      case RealOp::load_register: return line("mov.f# %v{}, %s{};", result, index);
      case RealOp::load_constant: return line("ld.global.nc.f# %v{}, [%constants+{}];", result, index * bytes_);
      case RealOp::load_row: return line("ld.global.nc.f# %v{}, [%row+{}];", result, index * bytes_);
      case RealOp::negate: return line("neg.f# %v{}, %v{};", result, a);
      case RealOp::absolute: return line("abs.f# %v{}, %v{};", result, a);
      case RealOp::reciprocal:
        return line("rcp.rn.f# %w{0}, %v{1};\nfma.rn.f# %v{0}, %v{1}, {2}, %w{0};", result, a, literal(0));
      case RealOp::floor: return line("cvt.rmi.f#.f# %v{}, %v{};", result, a);
      case RealOp::divide: return line("div.rn.f# %v{}, %v{}, %v{};", result, a, b);
      case RealOp::sqrt: return line("sqrt.rn.f# %v{}, %v{};", result, a);
      case RealOp::exp: return call("exp", result, a);
      case RealOp::expm1: return call("expm1", result, a);
      case RealOp::log: return call("log", result, a);
      case RealOp::sin:
        return line(
            "{{ .param .b# x; .param .align 8 .b8 out[{0}]; st.param.f# [x], %v{1};\n"
            "call (out), escapade_direction, (x); ld.param.f# %w{2}, [out]; ld.param.f# %v{2}, [out+{3}]; }}",
            2 * bytes_, a, result, bytes_);
      case RealOp::cos: return line("mov.f# %v{}, %w{};", result, b);
      case RealOp::angle:
        return line(
            "{{ .param .b# y; .param .b# x; .param .b# out; st.param.f# [y], %v{}; st.param.f# [x], %v{};\n"
            "call (out), escapade_angle, (y, x); ld.param.f# %v{}, [out]; }}",
            a, b, result);
      case RealOp::add: return line("add.rn.f# %v{}, %v{}, %v{};", result, a, b);
      case RealOp::subtract: return line("sub.rn.f# %v{}, %v{}, %v{};", result, a, b);
      case RealOp::multiply: return line("mul.rn.f# %v{}, %v{}, %v{};", result, a, b);
      case RealOp::with_sign_of:
        return line("and.b# %bits, %v{}, {};\nxor.b# %v{}, %v{}, %bits;", a,
                    bytes_ == 8 ? "0x8000000000000000" : "0x80000000", result, b);
      case RealOp::multiply_add: return line("fma.rn.f# %v{}, %v{}, %v{}, %v{};", result, a, b, c);
      case RealOp::multiply_subtract:
        return line("neg.f# %w{0}, %v{1};\nfma.rn.f# %v{0}, %w{0}, %v{2}, %v{3};", result, a, b, c);
      case RealOp::if_negative:
        return line("setp.lt.f# %p, %v{}, {};\nselp.f# %v{}, %v{}, %v{}, %p;", a, literal(0), result, b, c);
    }
  }

  const Loop& loop_;
  int bytes_;
  int registers_;
  std::size_t most_values_ = 1;
  std::string text_;
};

}  // namespace

std::string ptx_of(const LoopProgram& program) {
  return ".version 7.0\n.target sm_75\n.address_size 64\n" + LoopText::declarations(program.direct.precision) +
         LoopText(program.direct).text() + (program.quick ? LoopText(*program.quick).text() : "");
}

}  // namespace escapade
