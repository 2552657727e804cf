# Turns what a release printed into the patterns that pattern.h describes.

def lines: split("\n") | map(select(. != ""));
def words: [splits("[ ,\r\n]+") | select(. != "")];

# From --help: the flags, and the commands if it lists any.
def flags: [lines[] | capture("^  (?<names>-[^ ]+)").names | sub("\\{.*"; "") | splits(",")];
def commands: [split("Subcommands:")[1] // "" | lines[] | capture("^  (?<name>[a-z-]+)").name];

def any_value: "<\(type)>";
def includes: {"<includes>": unique};
def types: if type == "object" then map_values(types) else any_value end;
def among($names): . as $name | $names | split(" ") | index([$name]) != null;

# The keys whose values depend on no machine, clock or wording.
def is_fixed: among(
    "run title experiment label notes pinned complete seed x_axis planned points failures " +
    "kernel device precision params status code line expect_inaccurate precision_by timer " +
    "reference reference_kernel independent type shape elements checked failed unchanged limits " +
    "tuning printed succeeded severity space allowed winner values precisions kernels timeout_s " +
    "cold id backend kind area tool only accuracy threshold");

# A later release may withhold the digits of a point that failed, even of a stored one.
def stored: walk(
    if type == "object" and (.status | among("wrong inaccurate"))
    then del(.digits, .outputs[]?.digits) else . end);

# Keeps the keys and types of a document, and of its values only the fixed ones.
def varying:
    if type == "array" then map(varying)
    elif type != "object" then any_value
    else with_entries(.key as $key | .value |=
        if $key == "findings" then
            map(select(.code | among("noisy timer_untrusted") | not) | varying) | includes
        elif $key == "diagnostics" then map(select(.severity == "error") | varying) | includes
        elif $key == "candidates" then map(del(.final_s) | varying) | includes
        elif $key == "worst" then types | if has("inputs") then .inputs = "<object>" else . end
        elif $key | among("details resources options ulp_histogram storage_only") then any_value
        elif $key == "points" and type == "array" then varying
        elif $key | is_fixed then .
        else varying end)
        # A device's precisions depend on its compiler, and OpenCL's numbers on the other drivers.
        | if has("platform") then .precisions = (["f32", "f64"] | includes) | del(.storage_only)
          else . end
        | map_values(if type == "string" and test("^opencl:|^rerun of |Recorded CPU")
                     then any_value else . end)
    end;

def fresh: stored | varying;

# For runs that differ so much, or so little, that any rule gives the same verdict on speed.
def with_speeds: [.points[].speed] as $speeds | fresh
    | .points |= [to_entries[] | .value + {speed: $speeds[.key]}];
