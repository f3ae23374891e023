#include "tests/support/typed_scenes.h"

#include <random>

#include "render/io/native/library.h"
#include "render/io/native/scene_keys.h"
#include "render/navigate/minibrot.h"
#include "tests/support/oracle.h"

namespace escapade::testing {

Scene typed_scene(std::string_view formula, const Keys& keys) {
  KeyValues values{{"formula", {{std::string(formula)}, "formula"}}};
  for (const auto& [key, value] : keys) values[key] = {{value}, key};
  return with_keys({.scene = default_scene(), .origins = Origins::all(Origin::defaults)}, values).scene;
}

std::optional<Scene> dived(Backend& backend, Scene scene, double octaves, unsigned seed) {
  constexpr int side = 24;
  constexpr int stride = 3;
  std::mt19937 random(seed);
  scene.iterations = 200;
  for (int gone = 0; gone < octaves; gone += stride) {
    const Counts counts = render_counts(backend, scene, {side, side});
    std::multimap<std::int64_t, ScreenOffset, std::greater<>> by_count;
    for (int y = 1; y + 1 < side; ++y) {
      for (int x = 1; x + 1 < side; ++x) {
        const std::int64_t count = counts.at(x, y);
        // Hills of the count are smooth, and its peaks are not.
        const auto is_peak = [&](int right, int down) {
          const std::int64_t before = counts.at(x - right, y - down);
          const std::int64_t after = counts.at(x + right, y + down);
          return before < 0 || after < 0 || 2 * count - before - after > 2;
        };
        if (count < 0 || !(is_peak(1, 0) || is_peak(0, 1))) continue;
        by_count.emplace(count, ScreenOffset{(x + 0.5) / side - 0.5, 0.5 - (y + 0.5) / side});
      }
    }
    if (by_count.empty()) return std::nullopt;
    // The very highest counts lead into noise, and the lowest out of the detail.
    const auto chosen = std::next(by_count.begin(), static_cast<std::ptrdiff_t>(random() % (1 + by_count.size() / 6)));
    scene.view = scene.view.dragged(-chosen->second).zoomed(stride);
    scene.iterations = 2 * chosen->first + 200;
  }
  return scene;
}

std::optional<Scene> beside_minibrot(const Scene& scene) {
  Minibrot minibrot;
  try {
    minibrot = find_minibrot(scene, {1, 1});
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
  Scene beside = framing(scene, minibrot, 0.8);
  beside.view = beside.view.dragged({0.3, 0.1});
  beside.iterations = 12 * minibrot.period + 200;
  return beside;
}

std::string random_formula(unsigned seed) {
  constexpr std::array terms{"z",      "c z",      "z^2",       "z^3",        "conj(z)",     "1/z",    "c/(z + 2)",
                             "sin(z)", "cos(c z)", "exp(-z)",   "log(z + 3)", "sqrt(z + c)", "abs(z)", "re(z)^2",
                             "zprev",  "z^1.5",    "(z - c)^2", "tanh(z)",    "z/(z^2 + 1)", "z im(z)"};
  constexpr std::array cores{"z^2 + c", "z^3 + c", "c z(1 - z)", "z^4 - z + c", "(z^2 + c)^2 - 0.3"};
  std::mt19937 random(seed);
  std::string text = cores[random() % cores.size()];
  for (auto count = 1 + random() % 2; count > 0; --count) {
    const auto size = 1 + random() % 30;
    const char* const unit = random() % 3 == 0 ? "i" : "";
    const char* const sign = random() % 2 == 0 ? "+" : "-";
    text += fmt::format(" {} 0.{:02}{} * ({})", sign, size, unit, terms[random() % terms.size()]);
  }
  return random() % 5 == 0 ? text + "; z^2 + c" : text;
}

std::vector<TypedPlace> hard_typed_places() {
  const auto place = [](const char* name, const char* formula, const char* zoom, const char* limit, const char* re,
                        const char* im, Keys more) {
    more.insert(more.end(), {{"zoom", zoom}, {"iterations", limit}, {"re", re}, {"im", im}});
    return TypedPlace{name, typed_scene(formula, more)};
  };
  return {place("dip", "z^3 + c*z + 1", "3e60", "1792",
                "-0.899599787264479382845001436992529895095397324897378106561300781",
                "-0.430049468011732322164595119745319272142310645054458527924267308", {}),
          place("nova", "nova", "1e32", "1848", "-0.37214251058878115188152980061709586",
                "0.02989530261032732241046730015703195", {}),
          place("fold", "abs(z)^3 - abs(z) + c", "2e43", "1932", "-0.1770146064718114978312585374460352392646349413",
                "-0.3516410143177657583915806700304405117985385091", {{"start", "sqrt(1/3)"}}),
          place("hybrid", "z^2 + c; z^3 - z + c; conj(z)^2 + c", "1e52", "1932",
                "-0.0302048836633155241874795062987534989330096448668970645",
                "-0.9169730084812488858217052514148544191277239142091642873", {}),
          place("ship hybrid", "mandelbrot; burning-ship", "8e35", "2000", "0.059966567274916194877746453801742917352",
                "-0.967783542396418268554582005051818167938", {{"stretch", "1"}, {"stretch_angle", "-61"}}),
          place("sine", "sine", "1e32", "1751", "1.25727188427021720466091829320115803",
                "0.23272909972492305644278825728315611",
                {{"c_re", "2.03827713692482702386359968880110596341037859655"},
                 {"c_im", "-0.63503903955016464466374531820127439265899358796"}}),
          place("pole", "z - (z^3-2*z+2)/(3*z^2-2)", "3e28", "607",
                "-0.11111135779280970585618071211525685237223333007039299232",
                "0.27903456538289240195394535624523118250956734388577668230", {{"set", "julia"}}),
          place("asymptote", "exp(z) + c", "2e22", "704", "1.0223317499055163744679003", "-2.0796440821412862987360600",
                {{"converge", "1e-6"}}),
          place("tangency", "phoenix", "1e30", "492", "0.100771713406750433065502807462452",
                "0.144456997423817922134550757636237",
                {{"c_re", "0.4549829827735170744453051375097190383976441719424165414474959929436048"},
                 {"c_im", "-0.5130889056203242221560605060441497795029545429105376179229308721519261"}})};
}

}  // namespace escapade::testing
