#include "render/io/peers/types.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/text/text.h"
#include "render/scene/program/program.h"
#include "render/scene/program/program_text.h"

namespace escapade {
namespace {

using enum Peer;

// clang-format off
constexpr std::string_view barnsley_1 = ": if (real(z) >= 0), z = (z - 1)*c, else, z = (z + 1)*c, endif,";
constexpr std::string_view barnsley_2 = ": if (imag(z*c) >= 0), z = (z - 1)*c, else, z = (z + 1)*c, endif,";
constexpr std::string_view barnsley_3 = ": if (real(z) > 0), z = z*z - 1, else, z = z*z - 1 + c*real(z), endif,";
constexpr std::string_view magnet_1 = "((z^2 + c - 1)/(2z + c - 2))^2";
constexpr std::string_view magnet_2 = "((z^3 + 3(c - 1)z + (c - 1)(c - 2))/(3z^2 + 3(c - 2)z + (c - 1)(c - 2) + 1))^2";
constexpr std::string_view newton_test = "n = real(p1): w = z^(n - 1), u = w*z, z = ((n - 1)*u + 1)/(n*w), |u - 1| >= 0.3*pi/n";
constexpr std::string_view newton_basin =
    "n = real(p1): k = 1 - k, w = z^(n - 1), u = w*z, goes_on = |u - 1| >= 0.3*pi/n,"
    " root = round(imag(log(z))*n/(2*pi)), root = root + n*(root < 0),"
    " if (goes_on), z = ((n - 1)*u + 1)/(n*w), elseif (imag(p1)), z = 1 + root - 8*floor(root/8) + 8*k, else, z = 1 + root, endif, goes_on";
constexpr std::string_view complex_basin =
    ": w = z^(p1 - 1), u = w*z, goes_on = |u - p2| >= 0.001,"
    " root = 2 + round(imag(p1*log((real(z), imag(z)*(abs(imag(z)) >= 0.01))))/(2*pi)),"
    " if (goes_on), z = ((p1 - 1)*u + p2)/(p1*w), else, z = root + 128*(root < 0), endif, goes_on";
// Its attractors are stretches of the three sides of a triangle. Each side is turned to the top to be tested.
constexpr std::string_view frothy_basin =
    "a = real(p2) + 1.02871376822*(real(p1) > 2), k = (1, a), twice = real(p1) == 2 || real(p1) == 6, wide = abs(a) > 1.028713768218726, turn = exp((0,2)*pi/3),"
    " d = 0.75*a*a, x1 = -0.25 - d, x2 = x1*x1 - x1 - d, x3 = x2*x2 - x2 - d, x4 = x3*x3 - x3 - d,"
    " shades = floor(255/(3 + 3*(twice && wide == 0))):"
    " n = n + 1, z = z*z - k*conj(z), if (twice), z = z*z - k*conj(z), endif,"
    " if (abs(imag(z) - a/2) < 1e-6), t = z, low = 1, high = 1 + twice*(1 - wide),"
    " elseif (abs(imag(z*turn) - a/2) < 5e-7), t = z*turn, low = 2 + twice*(2 - wide), high = low + (1 - wide)*(1 + twice),"
    " elseif (abs(imag(z/turn) - a/2) < 5e-7), t = z/turn, low = 2 + (1 - wide)*(1 + 2*twice), high = low - (1 - wide)*(1 + twice),"
    " else, t = x2 + 1, endif,"
    " basin = (t >= x1 && t <= x2)*(low*(wide || t <= x3) + high*(wide == 0 && t > x3 && t >= x4)), goes_on = basin == 0 && |z| < {bailout},"
    " if (imag(p1)), shade = floor(shades*n/maxit), else, shade = n + (shades - n)*(n > shades), endif,"
    " if (goes_on == 0), z = (basin > 0)*(shade + (shade == 0) + shades*(basin - 1)), endif, goes_on";
constexpr std::string_view sierpinski =
    "if (ismand), c = (0.5,0.8660254), endif, a = real(c), b = abs(imag(c)), k = {ratio} - 1, if (b*real(z) < a*imag(z) || imag(z) < 0), z = 2*(a + 1, b), endif:"
    " w = z, z = {ratio}*z, z = z - k*(b*real(z) - a*imag(z) > k*b) - k*(a, b)*(imag(z) > k*b), b*real(w) + (1 - a)*imag(w) < b";
constexpr std::string_view carpet =
    "if (ismand), c = (1,1), endif, z = (real(z)/abs(real(c)), imag(z)/abs(imag(c))), if (|floor(z)|), z = (0.5,0.5), endif:"
    " cell = floor({ratio}*z), z = {ratio}*z - cell, |cell - ({ratio} - 1)*(0.5,0.5)| > 0.6";
constexpr std::string_view any_nova = "z - {p_relax}(z^{p_power} - 1)/({p_power} z^({p_power} - 1)) + c";

// In Fractint's rows, `usual` holds for the Mandelbrot type, and what follows its bar for the Julia type. Without a
// `start`, theirs is the pixel plus p1. Kalles Fraktaler's are named by number, and there x and y are the parts of z.
constexpr auto known_types = std::to_array<FormulaType>({
    {fractint, "mandel|julia", ": z = z*z + c,", "corners=-2.5/1.5/-1.5/1.5 | params=0.3/0.6"},
    {fractint, "mandel4|julia4", ": z = z^4 + c,", "| params=0.6/0.55"},
    {fractint, "manzpower|julzpower", ": z = z^p2 + c,", "params=0/0/2 | params=0.3/0.6/2"},
    {fractint, "manzzpwr|julzzpwr", ": z = z^z + z^real(p2) + c,", "corners=-2.5/1.5/-1.5/1.5 params=0/0/2 | params=-0.3/0.3/2"},
    {fractint, "burning-ship", ": z = conj(abs(z)^real(p2)) + c,", "corners=-2.5/1.5/-1.2/1.8 params=0/0/2", "p1"},
    {fractint, "mandellambda|lambda", ": z = c*z*(1 - z),", "corners=-3/5/-3/3 | corners=-1.5/2.5/-1.5/1.5 params=0.85/0.6", "0.5 + p1"},
    {fractint, "mandelfn|lambdafn", ": inside = {within}, if (inside), z = c*fn1(z), endif, inside", "corners=-8/8/-6/6 bailout=64 | corners=-4/4/-3/3 params=1/0.4 bailout=64"},
    {fractint, "manfn+zsqrd|julfn+zsqrd", ": z = fn1(z) + z*z + c,", "corners=-2.5/1.5/-1.5/1.5 | params=-0.5/0.5"},
    {fractint, "manfn+exp|julfn+exp", ": z = fn1(z) + exp(z) + c,", "corners=-8/8/-6/6 | corners=-4/4/-3/3"},
    {fractint, "mandel(fn||fn)|julia(fn||fn)", ": if (|z| < p2), z = fn1(z) + c, else, z = fn2(z) + c, endif,", "corners=-4/4/-3/3 params=0/0/0.5 bailout=64 | corners=-4/4/-3/3 params=0/0/8 bailout=64"},
    {fractint, "manlam(fn||fn)|lambda(fn||fn)", ": if (|z| < p2), z = c*fn1(z), else, z = c*fn2(z), endif,", "corners=-4/4/-3/3 params=0/0/10 bailout=64 | corners=-4/4/-3/3 params=1/0.1/1 bailout=64"},
    {fractint, "barnsleym1|barnsleyj1", barnsley_1, "| params=0.6/1.1"},
    {fractint, "barnsleym2|barnsleyj2", barnsley_2, "| params=0.6/1.1"},
    {fractint, "barnsleym3|barnsleyj3", barnsley_3, "| params=0.1/0.36"},
    {fractint, "manowar|manowarj", "w = pixel: u = z, z = z*z + w + c, w = u,", "corners=-2.5/1.5/-1.5/1.5 | corners=-2.5/1.5/-1.5/1.5"},
    {fractint, "spider", ": z = z*z + c, c = c/2 + z,", "corners=-2.5/1.5/-1.5/1.5"},
    {fractint, "tetrate", ": z = c^z,"},
    {fractint, "magnet1m|magnet1j", ": z = sqr((z*z + c - 1)/(2*z + c - 2)), {test} && |z - 1| >= 1/32768", "corners=-4/4/-3/3 bailout=100 | corners=-8/8/-6/6 bailout=100", "p1"},
    {fractint, "magnet2m|magnet2j", "k = (c - 1)*(c - 2): z = sqr((z^3 + 3*(c - 1)*z + k)/(3*z*z + 3*(c - 2)*z + k + 1)), {test} && |z - 1| >= 1/32768", "corners=-1.5/3.7/-1.95/1.95 bailout=100 | corners=-8/8/-6/6 bailout=100", "p1"},
    {fractint, "marksmandel|marksjulia", "k = c^(real(p2) - 1): z = k*z*z + c,", "params=0/0/1 | params=0.1/0.9/1"},
    {fractint, "cmplxmarksmand|cmplxmarksjul", "k = c^(p2 - 1): z = k*z*z + c,", "params=0/0/1 | params=0.3/0.6/1"},
    {fractint, "marksmandelpwr", "k = z^(z - 1): z = k*fn1(z) + c,", "corners=-2.5/1.5/-1.5/1.5"},
    {fractint, "tim's_error", "k = z^(z - 1): w = fn1(z), x = real(w*k), z = (x, x*imag(k) - imag(w)*real(k)) + c,", "corners=-2.9/4.3/-2.7/2.7"},
    {fractint, "mandphoenix|phoenix", "w = 0, n = real(p2): u = z, if (n >= 2), k = z^(n - 1), elseif (n <= -3), k = z^(-n - 2), else, k = 1, endif, z = k*(z^(2 - (n >= 2)) + real(c)) + imag(c)*w, w = u,", "corners=-2.5/1.5/-1.5/1.5 | params=0.56667/-0.5"},
    {fractint, "mandphoenixclx|phoenixcplx", "w = 0, n = real(p3): u = z, if (n >= 2), k = z^(n - 1), elseif (n <= -3), k = z^(-n - 2), else, k = 1, endif, z = k*(z^(2 - (n >= 2)) + c) + p2*w, w = u,", "corners=-2.5/1.5/-1.5/1.5 params=0/0/0.5 | params=0.2/0/0.3"},
    {fractint, "fn(z)+fn(pix)", "k = p2*fn2(c): z = fn1(z) + k,", "corners=-3.6/3.6/-2.7/2.7 params=0/0/1 bailout=64"},
    {fractint, "fn(z*z)", ": z = fn1(z*z),", "corners=-4/4/-3/3", "pixel"},
    {fractint, "fn*fn", ": z = fn1(z)*fn2(z),", "corners=-4/4/-3/3 bailout=64", "pixel"},
    {fractint, "fn+fn", ": z = p1*fn1(z) + p2*fn2(z),", "corners=-4/4/-3/3 params=1/0/1 bailout=64", "pixel"},
    {fractint, "fn*z+z", ": z = p1*fn1(z)*z + p2*z,", "corners=-4/4/-3/3 params=1/0/1 bailout=64", "pixel"},
    {fractint, "sqr(fn)", ": z = sqr(fn1(z)),", "corners=-4/4/-3/3 bailout=64", "pixel"},
    {fractint, "sqr(1/fn)", ": z = sqr(1/fn1(z)),", "corners=-4/4/-3/3 bailout=64", "pixel"},
    {fractint, "newton", newton_test, "params=3", "pixel"},
    {fractint, "complexnewton", ": w = z^(p1 - 1), u = w*z, z = ((p1 - 1)*u + p2)/(p1*w), |u - p2| >= 0.001", "params=3/0/1", "pixel"},
    {fractint, "newtbasin", newton_basin, "params=3", "pixel"},
    {fractint, "complexbasin", complex_basin, "params=3/0/1", "pixel"},
    {fractint, "frothybasin", frothy_basin, "corners=-2.8/2.8/-2.355/1.845 params=1/0/1.028713768218725 bailout=7", "pixel"},
    {fractint, "halley", "n = real(p1), r = (imag(p1), imag(p2)): w = z^(n - 1), f = z*(w*z - 1), d = (n + 1)*w*z - 1, u = z, z = z - r*f/(d - n*(n + 1)*w*f/(2*d)), abs(|z| - |u|) >= p2", "params=6/1/0.0001", "pixel"},
    {fractint, "popcornjul", ": x = real(z), y = imag(z), z = z - p1*fn1(y + fn2(p2*y)) - (0,1)*p1*fn3(x + fn4(p2*x)),", "corners=-3/3/-2.25/2.25 params=0.05/0/3 function=sin/tan/sin/tan", "pixel"},
    {fractint, "sierpinski", ": z = 2*z - (real(z) > 0.5, imag(z) > 0.5),", "corners=-1.333333/2.133333/-0.9/1.7 bailout=127", "pixel"},
    {fractint, "unity", ": s = |z|, y = (2 - s)*real(z), z = ((2 - s)*y, y), s <= 2 && abs(s - 1) >= 0.005", "", "pixel"},
    {fractint, "volterra-lotka", ": x = real(z), y = imag(z), f = (x - x*y, x*y - y), w = z + imag(p1)*f, x = real(w), y = imag(w), z = z + real(p1)/2*(f + (x - x*y, x*y - y)),", "corners=0/6/0/4.5 params=0.739/0.739 bailout=256", "pixel"},
    {fractint, "dividebrot5", ": z = z*z/(z^(2 - real(p1)) + imag(p1) + 1e-20) + c,", "corners=-2.5/1.5/-1.5/1.5 params=2/0 bailout=16", "0"},
    {fractint, "mandelbrotmix4", "a = real(p1), b = imag(p1), d = real(p2), f = imag(p2), z = (-a*b/(f*d))^(1/(f - b)), c = fn1(pixel): z = (real(p3) + 1)*(a*z^b + d*z^f) + c, |z| < imag(p3) + 100", "corners=-2.5/1.5/-1.5/1.5 params=0.05/3/-1.5/-2", "0"},
    {fractint, "quat", "w = 0: u = z, z = z*z - |w| + c, w = 2*real(u)*w + p2, |z| + |w| <= {bailout}", "bailout=64", "0"},
    {fractint, "quatjul", "w = p3: u = z, z = z*z - |w| + p1, w = 2*real(u)*w + p2, |z| + |w| <= {bailout}", "params=-0.745/0/0.113/0.05 bailout=64", "pixel"},
    {fractint, "hypercomplex", "w = 0: a = fn1(z + (0,1)*w), b = fn1(z - (0,1)*w), z = (a + b)/2 + c, w = (a - b)/(0,2) + p2, |z| + |w| <= {bailout}", "function=sqr bailout=64", "0"},
    {fractint, "hypercomplexj", "w = p3: a = fn1(z + (0,1)*w), b = fn1(z - (0,1)*w), z = (a + b)/2 + p1, w = (a - b)/(0,2) + p2, |z| + |w| <= {bailout}", "params=-0.745/0/0.113/0.05 function=sqr bailout=64", "pixel"},

    // With a `start`, XaoS's begin at the perturbation alone. "swapped" exchanges that with c.
    {xaos, "mandel", "z^2 + c", "(view -0.75 0 2.5 2.5)"},
    {xaos, "mandel3", "z^3 + c"}, {xaos, "mandel4", "z^4 + c"}, {xaos, "mandel5", "z^5 + c"},
    {xaos, "mandel6", "z^6 + c"}, {xaos, "mandel9", "z^9 + c"}, {xaos, "mbar", "conj(z)^2 + c"},
    {xaos, "newton", "z - (z^3 - 1)/(3z^2) + c", "(swapped)(converge 0.001)(juliaseed 1.0199502202048320 0)", "0"},
    {xaos, "newton4", "z - (z^4 - 1)/(4z^3) + c", "(swapped)(converge 0.001)(juliaseed 1.0199502202048320 0)", "0"},
    {xaos, "barnsley", barnsley_1, "(julia #t)(juliaseed -0.6 1.1)", "0"},
    {xaos, "barnsley2", barnsley_2, "(julia #t)(juliaseed -0.6 1.1)", "0"},
    {xaos, "barnsley3", barnsley_3, "(julia #t)(juliaseed 0 0.4)", "0"},
    {xaos, "magnet", magnet_1, "(converge 0.001)(radius 100)(view 1.5 0 3 4)", "0"},
    {xaos, "magnet2", magnet_2, "(converge 0.001)(radius 100)(view 1 0 3 3.2)", "0"},
    {xaos, "phoenix", "z^2 + re(c) + im(c) zprev", "(julia #t)(juliaseed 0.56667 -0.5)"},
    {xaos, "octo", "w = 0: u = z, z = z^3 + w, w = u + c, |w| < {bailout}", "(swapped)", "0"},
    {xaos, "spider", ": z = z*z + c, c = c/2 + z,"},
    {xaos, "manowar", "w = z: u = z, z = z*z + w + c, w = u,"},
    {xaos, "mlambda", "c z(1 - z)", "(swapped)(julia #t)(juliaseed 0.5 0)(view 1 0 2.5 5.5)"},
    {xaos, "trice", "(z^2 + z)/2 + c"},
    {xaos, "catseye", ": z = c/z + z/c, |z| - 1e-8 < {bailout}"},
    {xaos, "beryl", "w = c: u = z, z = z + w, w = u*w, |z| < 9 || |w| < 4*|z|", "(julia #t)(juliaseed 1 0)"},
    {xaos, "symbarn", ": z = (z - (1 - 2*(real(z) < 0), 1 - 2*(imag(z) < 0)))*c, |z| < 4*{bailout}", "(julia #t)(juliaseed 1.3 1.3)"},
    // These blow up the part of a figure that z lies in, until it falls into a hole or out of the figure.
    {xaos, "sier", sierpinski, "(ratio 2)(julia #t)(juliaseed 0.5 0.8660254)(view 0.5 0.43 1.5 1)"},
    {xaos, "goldsier", sierpinski, "(ratio 1.6180339)(julia #t)(juliaseed 0.5 0.8660254)(view 0.5 0.43 1.5 1)"},
    {xaos, "carpet", carpet, "(ratio 3)(julia #t)(juliaseed 1 1)(view 0.5 0.5 1.5 1.5)"},
    {xaos, "carpet4", carpet, "(ratio 4)(julia #t)(juliaseed 1 1)(view 0.5 0.5 1.5 1.5)"},
    {xaos, "koch", ": d = exp((0,1)*pi/3*(floor(imag(log(z))*3/pi) + 0.5)), w = z/d, z = 3*z - 2*d, real(w) + sqrt(3)*abs(imag(w)) > 1"},
    {xaos, "circle7", ": d = exp((0,1)*pi/3*(floor(imag(log(z))*3/pi) + 0.5)), w = z, z = 3*z - 2*d*(|3*z - 2*d| < 1), |w| < 1"},
    {xaos, "clock", ": d = exp((0,1)*pi/6*round(imag(log(z))*6/pi)), w = z, z = 3*z - 2*d*(|3*z - 2*d| < 0.25), |w| < 25/36"},
    {xaos, "hornflake", "z = (real(c), abs(imag(c))): w = z, z = (1.5,-0.866)*z - (0.866,1.5), w >= 0 || imag(w) <= 0 || imag(w) - w/sqrt(3) >= 1", "(view -0.75 0 3.8756 3.8756)"},

    {kalles, "14", "abs(x)(x^2 - 3y^2) - i y abs(3x^2 - y^2) + c"},
    {kalles, "23", "re(z^4) - 4i x y abs(x^2 - y^2) + c"},
    {kalles, "24", "re(z^4) + 4i x y abs(x^2 - y^2) + c"},
    {kalles, "25", "abs(re(z^4)) - 4i x y abs(x^2 - y^2) + c"},
    {kalles, "26", "abs(re(z^4)) + 4i x y abs(x^2 - y^2) + c"},
    {kalles, "31", "abs(x)(x^4 + 5y^4 - 10x^2 y^2) - i y abs(5x^4 + y^4 - 10x^2 y^2) + c"},
    {kalles, "32", "abs(x)(x^4 + 5y^4 - 10x^2 y^2) + i y abs(5x^4 + y^4 - 10x^2 y^2) + c"},
    {kalles, "33", "z^2 abs(z)^2 + c"},
    {kalles, "34", "re(z^4) + 4i x abs(y (x^2 - y^2)) + c"},
    {kalles, "35", "re(z^4) - 4i y abs(x (x^2 - y^2)) + c"},
    {kalles, "36", "re(z^4) + 4i y abs(x (x^2 - y^2)) + c"},
    {kalles, "37", "abs(re(z^4)) + 4i x abs(y (x^2 - y^2)) + c"},
    {kalles, "38", "abs(re(z^4)) - 4i y abs(x (x^2 - y^2)) + c"},
    {kalles, "39", "abs(re(z^4)) + 4i y abs(x (x^2 - y^2)) + c"},
    {kalles, "40", "z^3 abs(z)^3 + c"},
    {kalles, "41", "abs(z)^2 - abs(z) + c"},
    {kalles, "42", "{a} z^2 + z^3 + c"}, {kalles, "43", "{a} z^2 - z^3 + c"}, {kalles, "44", "2z^2 - z^3 + c"},
    {kalles, "45", "{a} z^2 + z^4 + c"}, {kalles, "46", "{a} z^2 - z^4 + c"}, {kalles, "47", "{a} z^2 + z^5 + c"},
    {kalles, "48", "{a} z^2 - z^5 + c"}, {kalles, "49", "{a} z^2 + z^6 + c"}, {kalles, "50", "{a} z^2 - z^6 + c"},
    {kalles, "51", "z^2 abs(z^2) + c"},
    {kalles, "52", "x^2 - y^2 + i (2re({a}) x y + im({a}) x^2) + c"},
    {kalles, "53", "x^2 + y^2 + i (2re({a}) x y + im({a}) x^2) + c"},
    {kalles, "54", "z abs(z) + c"}, {kalles, "55", "z abs(z)^2 + c"}, {kalles, "56", "z^2 abs(z) + c"},
    {kalles, "57", "z abs(z)^3 + c"}, {kalles, "58", "z^2 abs(z)^2 + c"}, {kalles, "59", "z^3 abs(z) + c"},
    {kalles, "60", "z abs(z)^4 + c"}, {kalles, "61", "z^2 abs(z)^3 + c"}, {kalles, "62", "z^3 abs(z)^2 + c"},
    {kalles, "63", "z^4 abs(z) + c"}, {kalles, "64", "z abs(z)^5 + c"}, {kalles, "65", "z^2 abs(z)^4 + c"},
    {kalles, "66", "z^3 abs(z)^3 + c"}, {kalles, "67", "z^4 abs(z)^2 + c"}, {kalles, "68", "z^5 abs(z) + c"},
    {kalles, "69", "x^2 - y^2 + i (2re({a}) abs(x y) + im({a}) x^2) + c"},
    {kalles, "70", "x^2 + y^2 + i (2re({a}) abs(x y) + im({a}) x^2) + c"},
    {kalles, "71", "z^2 exp(2*{a}/z) + c", "", "{a}"},
    {kalles, "72", "x^2 - y^2 + 2i x y (1 - sin(2 x y)) + c"},
    {kalles, "73", "x^2 - y^2 + i re({a}) x y (im({a}) + cos(re({a}) x y)) + c"},
    {kalles, "74", "z^2 |z|^re({a}) + c"},
    {kalles, "75", "x^2 - y abs(y) + 2i x y + c"},
    {kalles, "76", "-re(z^3) - i y abs(3x^2 - y^2) + c"},
    {kalles, "77", "x^2 - y^2 (3 + 4y) + 2i x y + c"},
    {kalles, "78", "x^2 - y abs(y) + 2i x abs(y) + c"},
    {kalles, "79", "(z + {a}/z)^2 + c", "", "sqrt({a})"},
    {kalles, "80", "(z abs(z) - z)^2 + c"},
    {kalles, "81", "abs(z abs(z) - z)^2 + c"},
    {kalles, "82", "abs(re((z abs(z) - z)^2)) + i im((z abs(z) - z)^2) + c"},
    {kalles, "83", "abs((z abs(z) - z)^2) + c"},
    {kalles, "84", "abs(re(z^3)) - i y abs(3x^2 - y^2) + c"},
    {kalles, "85", "abs(y)(3x^2 - y^2) - i x abs(x^2 - 3y^2) + c"},
    {kalles, "86", "abs(im(z^3)) - i x abs(x^2 - 3y^2) + c"},
    {kalles, "87", "abs(y)(5x^4 + y^4 - 10x^2 y^2) - i x abs(x^4 + 5y^4 - 10x^2 y^2) + c"},
    {kalles, "88", "abs(im(z^5)) - i x abs(x^4 + 5y^4 - 10x^2 y^2) + c"},
    {kalles, "89", "abs(re(z^5)) - i y abs(5x^4 + y^4 - 10x^2 y^2) + c"},
    {kalles, "90", "abs(re(z^5)) + i y abs(5x^4 + y^4 - 10x^2 y^2) + c"},
    {kalles, "91", "(abs(x + 7/4) - 7/4 - i y)^2 - 77/16 + c"},
    {kalles, "92", "exp(z) + c"}, {kalles, "93", "cos(z) + c"}, {kalles, "94", "sin(z) + c"},
    {kalles, "95", "z^{power}/(1 + z^({power} - 1)) + c"},
    {kalles, "96", "z^4/(4(z + 1)^2) + z^2/(z + 1) + c"},
    // The Nova sets of five methods that find the roots of 1. Their z is that of Kalles Fraktaler plus 1.
    {kalles, "97", "z - (z^3 - 1)/(3z^2) + c", "converge=0.000001", "1"},
    {kalles, "98", "z - (z^{power} - 1)/({power} z^({power} - 1)) + c", "converge=0.000001", "1"},
    {kalles, "99", "z (({power} - 1) z^{power} + {power} + 1)/(({power} + 1) z^{power} + {power} - 1) + c", "converge=0.000001", "1"},
    {kalles, "100", "{power} z/(z^{power} + {power} - 1) + c", "converge=0.000001", "1"},
    {kalles, "101", "z - z (1 - z^-{power})(6*{power} - 3({power} - 1)(1 - z^-{power}))/(6*{power}^2 - ({power} - 1)(1 - z^-{power})(6*{power} - ({power} - 2)(1 - z^-{power}))) + c", "converge=0.000001", "1"},
    {kalles, "102", "z - z (1 - z^-{power})/{power}*(1 + ({power} - 1)(1 - z^-{power})/(2*{power})) + c", "converge=0.000001", "1"},

    {gnofract, "mandelbrot", "z^2 + c"},
    {gnofract, "mandelbar", "conj(z)^{a} + c", "a=2"},
    {gnofract, "manzpower", "z^{a} + c", "a=4"},
    {gnofract, "quadratic", "({a} z + {b})z + {c} c", "a=1 b=1 c=1"},
    {gnofract, "cubic mandelbrot", "z^2 (z - 3*{a}) + c", "a=0"},
    {gnofract, "burning ship", "abs(z)^2 + c"},
    {gnofract, "cubic burning ship", "abs(z)^3 + c"},
    {gnofract, "buffalo", "(abs(z) - 1) abs(z) + c"},
    {gnofract, "xbuffalo", "(abs(re(z)) + i im(z) - 1)(abs(re(z)) + i im(z)) + c"},
    {gnofract, "ybuffalo", "(re(z) + i abs(im(z)) - 1)(re(z) + i abs(im(z))) + c"},
    {gnofract, "lambda", "c z(1 - z)"},
    {gnofract, "magnet", magnet_1},
    {gnofract, "magnet 2", "((z^3 + 3(c - 1)z + (c - 1)(c - 2))/(3z^2 + 3(c - 2)^2 + (c - 1)(c - 2) + 1))^2"},
    {gnofract, "newton", "z - (z^{a} - {root})/({a} z^({a} - 1))", "a=3 root=1 epsilon=1e-10"},
    {gnofract, "newtbasin", "z - (z^{power} - 1)/({power} z^({power} - 1))", "power=3 epsilon=1e-10"},
    {gnofract, "nova", "z - ({a} z^3 - {b})/({c} z^2) + c", "a=1 b=1 c=3 epsilon=0.01"},
    {gnofract, "tetrate", "c^z"},
    {gnofract, "barnsley type 1", barnsley_1},
    {gnofract, "barnsley type 2", barnsley_2},
    {gnofract, "barnsley type 3", barnsley_3},
    {gnofract, "t02-01-g4", "t = z, z = c: x = real(z), y = imag(z), z = x - t*(2*y*y - 1) + flip(y + t*(2*x*x - 1)),"},
    {gnofract, "t03-01-g4", "t = z, z = c: x = real(z), y = imag(z), z = x - t*y*(4*y*y - 3) + flip(y + t*x*(4*x*x - 3)),"},
    {gnofract, "cubic connectedness locus", "k = z, u = k, w = -k: u = u^3 - 3*k + c, w = w^3 - 3*k + c, z = u + w, |u| < {bailout} || |w| < {bailout}"},
    {gnofract, "cubic connectedness locus 2", "k = z, u = k, w = -k: u = u^3 - 3*k + c, w = w^3 - 3*k + c, z = u + w, |u| < {bailout} && |w| < {bailout}"},

    {ultra_fractal, "mandelbrot|julia", "z^{p_power} + c", "p_power=2"},
    {ultra_fractal, "fastmandel|fastjulia", "z^2 + c"},
    {ultra_fractal, "|newton", "z - (z^{p_p1} - {p_r})/({p_p1} z^({p_p1} - 1))", "p_p1=3 p_r=1 converge=0.00001 p_seed=0"},
    {ultra_fractal, "novamandel|novajulia", any_nova, "p_power=3 p_relax=1 p_start=1 converge=0.00001"},
    {ultra_fractal, "lambdamandel|lambdajulia", "c z (1 - z)^({p_power} - 1)", "p_power=2 p_start=0.5"},
    {ultra_fractal, "phoenixmandel|phoenixjulia", "z^{p_power1} + c z^{p_power2} + {p_induct} zprev", "p_power1=2 p_power2=0 p_induct=-0.5"},
    {ultra_fractal, "magnet1mandel|magnet1julia", magnet_1, "p_bailout=100"},
    {ultra_fractal, "magnet2mandel|magnet2julia", magnet_2, "p_bailout=100"},

    {fractadyne, "phoenix", "z^2 + c - 0.5 zprev"},
    {fractadyne, "newton", "z - (z^3 - 1)/(3z^2)"}});
// clang-format on

/// Where the Julia type's name begins, or past the end. A bar within brackets is part of a name.
std::size_t julia_name_in(std::string_view names) {
  const std::size_t bracket = names.find(")|");
  return std::min(bracket != nowhere ? bracket + 1 : names.find('|'), names.size()) + 1;
}

}  // namespace

bool FormulaType::is_julia_name(std::string_view name) const {
  return julia_name_in(names) < names.size() && names.substr(julia_name_in(names)) == lowercase(name);
}

const FormulaType* find_type(Peer peer, std::string_view name) {
  const auto* const found = std::ranges::find_if(known_types, [&](const FormulaType& type) {
    return type.peer == peer && !name.empty() &&
           (type.is_julia_name(name) || type.names.substr(0, julia_name_in(type.names) - 1) == lowercase(name));
  });
  return found == known_types.end() ? nullptr : found;
}

std::span<const FormulaType> formula_types() { return known_types; }

std::string filled(std::string_view text, const std::function<std::string(std::string_view)>& value_of) {
  std::string result;
  for (const std::string_view part : split(text, '{')) {
    const std::size_t close = part.find('}');
    if (close != nowhere) result += value_of(part.substr(0, close));
    result += part.substr(close + 1);
  }
  return result;
}

std::string_view usual_value(std::string_view usual, std::string_view key) {
  for (const std::string_view word : words(usual)) {
    if (word.substr(0, word.find('=')) == key) return word.substr(key.size() + 1);
  }
  return {};
}

std::string whole_program(std::string_view text, std::string_view start, std::string_view test) {
  const std::string first =
      start == "pixel" ? "z = pixel"
                       : fmt::format("if (ismand)\n  c = pixel, z = {}\nelse\n  c = p1, z = pixel\nendif", start);
  const std::size_t colon = text.find(':');
  return fmt::format("{}{}{}:\n{}{}", first, colon == 0 ? "" : "\n", text.substr(0, colon),
                     trim(text.substr(colon + 1)), text.ends_with(',') ? fmt::format("\n{}", test) : "");
}

Formula formula_of_type(FormulaSpec spec, double square) {
  if (!is_program_text(spec.text)) return Formula(spec);
  const std::string text = filled(spec.text, [square](std::string_view) { return fmt::to_string(square); });
  // A typed number such as 2i needs its sign here.
  const std::string start =
      replaced(replaced(replaced(replaced(spec.start, "i", "*(0,1)"), " *", " "), "(*", "("), "-*", "-");
  spec.text = whole_program(text, start, test_text(spec.test, square));
  return Formula(spec);
}

}  // namespace escapade
