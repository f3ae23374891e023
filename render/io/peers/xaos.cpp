// XaoS's .xpf. Its language can also load and save files, so only the commands that describe a view are interpreted.
#include <fmt/format.h>

#include <map>

#include "render/io/peers/peers.h"
#include "render/io/peers/types.h"
#include "render/io/peers/xaos_formula.h"
#include "render/io/text/names.h"
#include "render/io/text/numbers.h"
#include "render/io/text/text.h"
#include "render/scene/program/graph_text.h"
#include "render/scene/program/program.h"

namespace escapade {
namespace {

constexpr std::size_t most_words = 256;

/// Its name, then its arguments.
using Command = std::vector<std::string_view>;

class Commands {
 public:
  explicit Commands(std::string_view text) : rest_(text) {}

  /// Empty at the end of the text.
  Command next() {
    const std::string_view open = token();
    if (open.empty()) return {};
    if (open != "(") throw InputError(fmt::format("expected a command in parentheses, not {}", in_quotes(open)));
    Command command;
    for (std::string_view word = token(); word != ")" || command.empty(); word = token()) {
      if (word.empty()) throw InputError("a command has no closing parenthesis; the file may be cut short");
      if (word == "(" || word == ")" || command.size() == most_words)
        throw InputError("a command is empty, nested or too long");
      command.push_back(word);
    }
    return command;
  }

 private:
  std::string_view token() {
    const auto skip = [this](std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); };
    for (skip(rest_.find_first_not_of(" \t\n")); rest_.starts_with(';'); skip(rest_.find_first_not_of(" \t\n")))
      skip(rest_.find('\n'));
    std::size_t length = 1;
    if (rest_.starts_with('"')) {
      while (length < rest_.size() && rest_[length] != '"') length += rest_[length] == '\\' ? 2 : 1;
      ++length;
    } else if (!rest_.starts_with('(') && !rest_.starts_with(')')) {
      length = rest_.find_first_of(" \t\n();");
    }
    const std::string_view word = rest_.substr(0, length);
    skip(length);
    return word;
  }

  std::string_view rest_;
};

/// The last of each command since the state was reset.
class Settings {
 public:
  explicit Settings(std::string_view text) {
    Commands commands(text);
    for (Command command = commands.next(); !command.empty(); command = commands.next()) {
      if (command[0] == "initstate") last_.clear();
      if (command[0] == "formula") last_.erase("view");
      if (command[0] != "filter" || command.back() != "#f") last_[command[0]] = command;
    }
  }

  /// Takes those that it has not been given. The text must outlive it.
  void complete_from(std::string_view usual) { last_.merge(Settings(usual).last_); }

  [[nodiscard]] bool has(std::string_view name) const { return last_.contains(name); }
  [[nodiscard]] std::size_t arguments(std::string_view name) const { return has(name) ? last_.at(name).size() - 1 : 0; }

  [[nodiscard]] std::string_view word(std::string_view name, std::size_t index, std::string_view otherwise) const {
    if (!has(name)) return otherwise;
    if (index > arguments(name)) throw InputError(fmt::format("the command {} needs at least {} values", name, index));
    return last_.at(name)[index];
  }

  [[nodiscard]] Decimal decimal(std::string_view name, std::size_t index, std::string_view otherwise) const {
    return parse_number(word(name, index, otherwise), name);
  }
  [[nodiscard]] double real(std::string_view name, std::size_t index, std::string_view otherwise) const {
    return parse_real(word(name, index, otherwise), name);
  }

 private:
  std::map<std::string_view, Command> last_;
};

/// What `(plane N)` takes a pixel to.
constexpr std::array xaos_planes{
    "c", "1/c", "1/c + 1/4", "c/2 - c^2/4", "1/(2c) - 1/(4c^2)", "(1/c + 1)/2 - (1/c + 1)^2/4", "1/c - 1.40115"};

const FormulaType* type_of(const Settings& settings) {
  std::string_view name = settings.word("formula", 1, "'mandel");
  name.remove_prefix(name.starts_with('\'') ? 1 : 0);
  const FormulaType* const type = find_type(Peer::xaos, name);
  if (type == nullptr && name != "user") refuse(fmt::format("the formula {}", in_quotes(name)));
  return type;
}

std::string user_text(const Settings& settings, std::string_view command, std::string_view otherwise) {
  const std::string text = replaced(settings.word(command, 1, ""), "\"", "");
  return trim(text).empty() ? std::string(otherwise) : typed_from_xaos(text);
}

/// Sets the formula, the set, c and the bailout. `type` is null for a user formula.
void read_formula(const Settings& settings, const FormulaType* type, Document& document) {
  Scene& scene = document.scene;
  const auto point = [&](const char* name) {
    return Point{settings.decimal(name, 1, "0"), settings.decimal(name, 2, "0")};
  };
  const Point shift = point("perturbation");
  const bool is_julia = settings.word("julia", 1, "#f") == "#t";
  const bool starts_at_pixel = type == nullptr || type->start.empty();
  const std::string shifted_pixel = shift.is_zero() ? "c" : "c + " + number_text(shift);
  std::string start = starts_at_pixel ? shifted_pixel : number_text(shift);
  scene.set = is_julia ? SetKind::julia : SetKind::mandelbrot;
  if (is_julia) scene.c = point("juliaseed");
  if (settings.has("swapped") && is_julia) {
    scene.set = SetKind::mandelbrot;
    start = number_text(scene.c);
  } else if (settings.has("swapped") && !starts_at_pixel) {
    scene.set = SetKind::julia;
    scene.c = shift;
  }
  if (type == nullptr) start = user_text(settings, "usrforminit", start);

  const double square = settings.real("bailout", 1, "4");
  FormulaSpec spec{type == nullptr ? user_text(settings, "usrform", "abs(z)^2 + c")
                                   : replaced(type->text, "{ratio}", settings.decimal("ratio", 1, "2").text()),
                   start};
  spec.converge = settings.real("converge", 1, "0");
  spec.has_bailout = spec.converge == 0 || settings.has("radius");
  // XaoS begins a plain power where Escapade is after one step.
  if (start == "c" && spec.converge == 0 && !is_program(spec) && Formula(FormulaSpec{spec.text}).is_power())
    spec.start = "0";
  spec.plane = xaos_planes.at(parse_whole(settings.word("plane", 1, "0"), "plane", {0, xaos_planes.size() - 1}));
  scene.formula = formula_of_type(spec, square);
  import_bailout(document, settings.has("radius") ? settings.real("radius", 1, "") : std::sqrt(square));
}

/// From the first line that starts a command.
std::string_view from_first_command(std::string_view text) {
  for (const std::string_view line : split(text, '\n')) {
    if (trim(line).starts_with('(')) return text.substr(static_cast<std::size_t>(line.data() - text.data()));
  }
  return text;
}

void read_look(const Settings& settings, const std::string& name, Document& document) {
  std::vector<Colour> colours;
  for (std::size_t i = 1; i <= settings.arguments("palettecolors"); ++i) {
    std::string hex(settings.word("palettecolors", i, ""));
    std::erase_if(hex, [](char letter) { return letter == '"' || letter == '#'; });
    colours.push_back(parse_colour("#" + hex, "each of palettecolors"));
  }
  if (!colours.empty()) {
    document.scene.look.palette = even_palette(name, colours);
  } else if (settings.has("palette") || settings.has("defaultpalette")) {
    document.warnings.emplace_back("its colours come from XaoS's own generator and cannot be reproduced");
  }
  if (settings.real("outcoloring", 1, "0") != 0 || settings.real("incoloring", 1, "0") != 0)
    document.warnings.emplace_back("its colouring mode cannot be reproduced");
  if (settings.has("filter"))
    document.warnings.push_back(
        fmt::format("its filter {} cannot be reproduced", in_quotes(settings.word("filter", 1, ""))));
}

Document read_xaos(std::string_view text, const OpenContext& context) {
  const std::string commands = lowercase(from_first_command(text));
  Settings settings(commands);
  if (!settings.has("initstate") && !settings.has("formula") && !settings.has("view"))
    throw InputError("it has none of the commands of a XaoS position");
  const bool has_view = settings.has("view");
  const FormulaType* const type = type_of(settings);
  settings.complete_from(type != nullptr ? type->usual : "");

  Document document{fresh_scene(context.base, SetKind::mandelbrot)};
  read_formula(settings, type, document);
  Scene& scene = document.scene;
  const Decimal width = settings.decimal("view", 3, "2.5");
  const Decimal height = settings.decimal("view", 4, "2.5");
  if (width.sign() <= 0 || height.sign() <= 0) throw InputError("the view's width and height must be positive");
  // The window shows the smallest region of its own shape that holds the box.
  const Wide<double> by_width = width.to_wide() * wide(1.0 * context.size.height / context.size.width);
  const Wide<double> shown = is_smaller(by_width, height.to_wide()) ? height.to_wide() : by_width;
  scene.view = {{settings.decimal("view", 1, "0"), settings.decimal("view", 2, "0")},
                Decimal::significant(wide(4) / shown, 15),
                0 - settings.real("angle", 1, "0"),
                true};
  scene.iterations = parse_iterations(settings.word("maxiter", 1, "170"));
  if (!has_view) document.warnings.emplace_back("it has no view, so XaoS's first view is shown");
  read_look(settings, context.name, document);
  return document;
}

Document read_xaos_link(std::string_view text, const OpenContext& context) {
  text.remove_prefix(text.find('?', lowercase(text).find("xaos.app")) + 1);
  const std::string commands = percent_decoded(replaced(text.substr(0, text.find('\n')), "+", " "));
  // A link leaves out what is at these values. Words may follow it.
  const std::size_t end = commands.rfind('(') == std::string::npos ? 0 : commands.find(')', commands.rfind('('));
  return read_xaos("(initstate)(maxiter 1000)" + commands.substr(0, end == std::string::npos ? end : end + 1), context);
}

}  // namespace

constexpr FileFormat xaos_format{"a XaoS position", ".xpf",
                                 [](const Lines& lines) { return lines.starts({"(initstate", "(formula", "(view"}); },
                                 read_xaos};
constexpr FileFormat xaos_link_format{
    "a XaoS link", "", [](const Lines& lines) { return lines.holds({"xaos.app?", "xaos.app/?"}); }, read_xaos_link};

}  // namespace escapade
