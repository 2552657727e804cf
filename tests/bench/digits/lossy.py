"""Kernels that lose digits in f32 for one known reason each, and sound ones. Model-written and
model-labelled: "// cause" marks the lines whose rounding makes the error."""

import textwrap
from dataclasses import dataclass
from pathlib import Path

HEADS = {
    "cl": "__kernel void k(int n, int m, __global const float* x, __global const float* z,\n"
    "                __global float* y) {\n    const int i = get_global_id(0);\n    if (i < n) {\n",
    "cu": "__global__ void k(int n, int m, const float* x, const float* z, float* y) {\n"
    "    const int i = blockIdx.x * blockDim.x + threadIdx.x;\n    if (i < n) {\n",
    "cpp": "void k(int n, int m, const float* x, const float* z, float* y) {\n"
    "    for (int i = 0; i < n; ++i) {\n",
}


@dataclass
class Subject:
    """`body` makes y[i] from a = x[i] and b = z[i], or from rows of `m` elements."""

    name: str
    language: str
    x: str
    body: str
    z: str = "uniform(1, 2)"
    m: int = 1
    helpers: str = ""
    n: int = 256

    def source(self) -> str:
        start = "const float a = x[i], b = z[i];\n" if self.m == 1 else ""
        body = textwrap.indent(start + textwrap.dedent(self.body).strip() + "\n", " " * 8)
        helpers = textwrap.dedent(self.helpers).lstrip()
        includes = "#include <math.h>\n" if self.language == "cpp" else ""
        return includes + helpers + HEADS[self.language] + body + "    }\n}\n"

    def causes(self) -> set[int]:
        return {at for at, line in enumerate(self.source().split("\n"), 1) if "// cause" in line}

    def write(self, folder: Path) -> None:
        launch = "" if self.language == "cpp" else 'global = ["n"]\nlocal = [32]\n'
        (folder / f"k.{self.language}").write_text(self.source())
        (folder / "experiment.toml").write_text(f"""precisions = ["f32"]
budget = 0.02
params = {{ n = {self.n}, m = {self.m} }}
data.x = {{ shape = ["n", "m"], fill = "{self.x}" }}
data.z = {{ shape = ["n", "m"], fill = "{self.z}" }}
data.y = {{ shape = ["n"], output = true }}
[[kernel]]
source = "k.{self.language}"
entry = "k"
args = ["n", "m", "x", "z", "y"]
{launch}""")


def ending(middle: str, value: str = "d") -> str:
    """Harmless arithmetic before and after."""
    return (
        "const float gain = b * 1.3f + 0.7f;\n"
        + textwrap.dedent(middle).strip()
        + f"\nconst float scaled = {value} * gain;\ny[i] = scaled / 3;"
    )


TINY = "uniform(1e-6, 1e-5)"
SMALL = "uniform(1e-3, 3e-3)"
LARGE = "uniform(1e5, 1e6)"
NEAR_ONE = "uniform(0.9999, 0.99999)"

VARIANCE = """
    float s = 0, q = 0;
    for (int j = 0; j < m; ++j) {
        const float v = x[i * m + j];
        s += v; // cause
        q += v * v; // cause
    }
    const float mean = s / m;
    y[i] = q / m - mean * mean;"""

LONG_SUM = """
    float s = 0;
    for (int j = 0; j < m; ++j) {
        const float term = x[i * m + j] * z[i * m + j];
        s += term; // cause
    }
    y[i] = s / 3;"""

CLOCK = """
    float t = 0;
    const float step = a * 0.01f;
    for (int j = 0; j < 20000; ++j) {
        t += step; // cause
    }
    y[i] = t * b;"""

FAULTY = [
    Subject("log of 1 + x", "cl", TINY, ending("const float d = log(1 + a); // cause")),
    Subject("exp less 1", "cu", TINY, ending("const float d = expf(a) - 1; // cause")),
    Subject("1 less cos", "cpp", SMALL, ending("const float d = 1 - cosf(a); // cause")),
    Subject("two roots", "cl", LARGE, ending("const float d = sqrt(a + 1) - sqrt(a); // cause")),
    Subject("1 less a square", "cu", NEAR_ONE, ending("const float d = 1 - a * a * a; // cause")),
    Subject(
        "two reciprocals", "cpp", LARGE, ending("const float d = 1 / a - 1 / (a + 1); // cause")
    ),
    Subject("two logarithms", "cl", LARGE, ending("const float d = log(a + 1) - log(a); // cause")),
    Subject("the tail of erf", "cu", "uniform(3, 3.5)", ending("float d = 1 - erff(a); // cause")),
    Subject("sinh by exp", "cpp", TINY, ending("float d = (expf(a) - expf(-a)) / 2; // cause")),
    Subject("x less sin", "cl", SMALL, ending("const float d = a - sin(a); // cause")),
    Subject("tan less sin", "cu", SMALL, ending("const float d = tanf(a) - sinf(a); // cause")),
    Subject("two cube roots", "cpp", LARGE, ending("float d = cbrtf(a + 1) - cbrtf(a); // cause")),
    Subject("a one-pass variance", "cl", "normal(100, 1)", VARIANCE, m=200, n=64),
    Subject("a variance near 1000", "cu", "normal(1000, 3)", VARIANCE, m=50, n=64),
    Subject("a long dot product", "cpp", "uniform(1, 1.001)", LONG_SUM, z="0.1", m=60000, n=2),
    Subject("a clock", "cl", "uniform(1, 2)", CLOCK, n=32),
    Subject("a long sum", "cu", "0.1", LONG_SUM, z="1 + i0", m=4000, n=32),
    Subject(
        "a quadratic's small root",
        "cpp",
        "uniform(300, 900)",
        """
        const float half = a / 2;
        const float root = sqrtf(half * half - b); // cause
        const float small = half - root;
        y[i] = small * 1.7f;""",
    ),
    Subject(
        "asinh of a negative number",
        "cl",
        "uniform(-900, -300)",
        ending("const float u = a + sqrt(a * a + 1); // cause\nconst float d = log(u);"),
    ),
    Subject(
        "softplus in steps",
        "cu",
        "uniform(-14, -11)",
        ending("float e = expf(a);\nfloat u = 1 + e; // cause\nfloat d = logf(u);"),
    ),
    Subject(
        "a length that overflows",
        "cpp",
        "uniform(1e20, 1e21)",
        ending("const float d = sqrtf(a * a + b * b); // cause"),
    ),
    Subject(
        "a length that underflows",
        "cl",
        "uniform(1e-23, 1e-22)",
        "const float d = sqrt(a * a + b * b); // cause\ny[i] = d * 1.1f;",
        z="uniform(1e-23, 1e-22)",
    ),
    Subject(
        "a finite difference",
        "cu",
        "uniform(0.2, 1)",
        """
        const float h = b * 1e-4f;
        const float rise = sinf(a + h) - sinf(a); // cause
        y[i] = rise / h;""",
    ),
    Subject(
        "a helper's polynomial",
        "cpp",
        "uniform(1.02, 1.1)",
        ending("const float d = quartic(a);"),
        helpers="""
        static float quartic(float v) {
            return (((v - 4) * v + 6) * v - 4) * v + 1; // cause
        }
        """,
    ),
    Subject(
        "a large angle",
        "cl",
        "uniform(1e4, 1e5)",
        ending("const float angle = a * b; // cause\nconst float d = sin(angle);"),
    ),
    Subject(
        "an offset that is taken off again",
        "cu",
        "uniform(0, 1)",
        ending("const float far = a + 1e5f; // cause\nconst float d = far - 1e5f;"),
    ),
    Subject(
        "a determinant",
        "cpp",
        "uniform(1000, 2000)",
        ending("const float d = a * (a + 0.25f) - (a + 0.5f) * (a - 0.25f); // cause"),
    ),
    Subject(
        "compound interest",
        "cl",
        TINY,
        ending("const float rate = 1 + a; // cause\nconst float d = pow(rate, 100000.0f);"),
    ),
    Subject(
        "an angle from its cosine",
        "cu",
        SMALL,
        ending("const float d = acosf(cosine(a));"),
        helpers="""
        __device__ float cosine(float v) {
            return 1 / sqrtf(1 + v * v); // cause
        }
        """,
    ),
    Subject(
        "an alternating series",
        "cpp",
        "uniform(7, 8)",
        """
        float term = 1;
        float sum = 1;
        for (int j = 1; j < 60; ++j) {
            term *= -a / j; // cause
            sum += term; // cause
        }
        y[i] = sum * b;""",
    ),
]

KAHAN = """
    float sum = 0, lost = 0;
    for (int j = 0; j < m; ++j) {
        const float term = x[i * m + j] - lost;
        const float next = sum + term;
        lost = (next - sum) - term;
        sum = next;
    }
    y[i] = sum;"""

TWO_SUM = """
    float high = 0, low = 0;
    for (int j = 0; j < m; ++j) {
        const float v = x[i * m + j];
        const float sum = high + v;
        const float part = sum - high;
        low += (high - (sum - part)) + (v - part);
        high = sum;
    }
    y[i] = high + low;"""

TWO_PRODUCTS = """
    const float c = a + 0.25f, w = c * c;
    y[i] = fma(a, a, -w) - fma(c, c, -w);"""

SOUND = [
    Subject("Kahan's sum", "cl", "uniform(0, 1)", KAHAN, m=4000, n=32),
    Subject("a sum in two floats", "cu", "normal(0, 1)", TWO_SUM, m=4000, n=32),
    Subject("a difference of products by fma", "cpp", "1100 + i * 1.37", TWO_PRODUCTS),
]
