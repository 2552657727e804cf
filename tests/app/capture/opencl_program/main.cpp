// An OpenCL program that knows nothing of Ulpbench. Its first argument names what it does.
#include "tests/app/capture/opencl_program/host.h"

#include <chrono>
#include <map>
#include <thread>

namespace {

constexpr int count = 256;

constexpr const char* vectors = R"(
__kernel void axpy(int n, float a, __global const float* x, __global float* y) {
    const int i = get_global_id(0);
    if (i < n) y[i] += a * x[i];
}
__kernel void root(__global const float* x, __global float* y) {
    y[get_global_id(0)] = sqrt(x[get_global_id(0)]);
})";

void plain(const Host& host) {
    cl_program program = host.build(vectors);
    cl_mem x = host.buffer(ramp(count), CL_MEM_HOST_NO_ACCESS);
    cl_mem y = host.buffer(ramp(count, 2));
    cl_mem z = host.buffer(ramp(count));
    for (int round = 1; round <= 3; ++round) {
        launch(host.queue, kernel_with(program, "axpy", count, 0.1F * round, x, y), {count}, {64});
    }
    for (int round = 1; round <= 2; ++round) {
        launch(host.queue, kernel_with(program, "root", y, z), {count});
    }
    host.print_sum(z, count);
    cl_command_queue_properties flags = 0;
    require(clGetCommandQueueInfo(host.queue, CL_QUEUE_PROPERTIES, sizeof flags, &flags, nullptr));
    std::printf("flags %lu\n", flags);
}

void structs(const Host& host) {
    struct Body {
        cl_float3 place;
        struct {
            cl_float weight;
            cl_short kind;
        } parts[2];
    };
    struct Settings {
        cl_uchar is_on;
        cl_ulong seed;
        cl_float steps[2];
    };
    cl_program program = host.build(R"(
#include "body.h"
typedef struct { uchar is_on; ulong seed; float steps[2]; } Settings;
__kernel void drift(Settings settings, float2 wind, __global Body* bodies, __local float* shared,
                    __local int* order, __global const float* absent) {
    const int own = get_local_id(0);
    __global Body* body = bodies + get_global_id(0);
    shared[own] = body->parts[1].weight * body->parts[1].kind;
    order[own] = GROUP - 1 - own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (settings.is_on && settings.seed == ULONG_MAX - 1 && absent == 0)
        body->place += SCALE * settings.steps[1] * wind.y * shared[order[own]];
})",
                                    "-I include -D GROUP=16 -DSCALE=0.3f -cl-mad-enable");
    std::vector<Body> bodies(64);
    for (float value = 1; Body & body : bodies) {
        body = {{{value, value + 1, value / 3}}, {{1, 1}, {value / 9, 3}}};
        ++value;
    }
    cl_mem buffer = host.buffer(bodies);
    launch(host.queue,
           kernel_with(program, "drift", Settings{1, CL_ULONG_MAX - 1, {0.5F, 0.7F}},
                       cl_float2{{1, 1.1F}}, buffer, LocalBytes{64}, LocalBytes{64}, cl_mem{}),
           {64}, {16});
    host.print_sum(buffer, 3);
}

void images(const Host& host) {
    cl_program program = host.build(R"(
__constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
__kernel void shade(__read_only image2d_t in, __write_only image2d_t out) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, at, read_imagef(in, nearest, at) + read_imagef(in, nearest, at + 1));
})");
    std::vector<cl_uchar> pixels(8 * 4 * 16);
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        pixels[at] = at * 7;
    }
    const auto image = [&](cl_channel_type type) {
        const cl_image_format format{CL_RGBA, type};
        const cl_image_desc size{CL_MEM_OBJECT_IMAGE2D, 8, 4};
        return clCreateImage(host.context, CL_MEM_COPY_HOST_PTR, &format, &size, pixels.data(),
                             nullptr);
    };
    launch(host.queue, kernel_with(program, "shade", image(CL_UNORM_INT8), image(CL_FLOAT)),
           {8, 4});
    require(clFinish(host.queue));
}

void aliases(const Host& host) {
    cl_program program = host.build(vectors);
    cl_mem pool = host.buffer(ramp(4 * count));
    const auto part = [&](std::size_t index) {
        const cl_buffer_region region{index * count * sizeof(float), count * sizeof(float)};
        return clCreateSubBuffer(pool, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
    };
    launch(host.queue, kernel_with(program, "axpy", count, 0.5F, part(1), part(3)), {count});
    launch(host.queue, kernel_with(program, "root", part(2), part(2)), {count});
    host.print_sum(pool, 4 * count);
}

/// Two buffers take turns. The host changes one before the fifth launch.
void loop(const Host& host) {
    cl_program program = host.build(vectors);
    cl_mem one = host.buffer(ramp(count));
    cl_mem other = host.buffer(ramp(count, 3));
    for (int round = 0; round < 3; ++round) {
        if (round == 2) {
            require(clEnqueueWriteBuffer(host.queue, one, CL_TRUE, 0, 8, ramp(2, 9).data(), 0,
                                         nullptr, nullptr));
        }
        launch(host.queue, kernel_with(program, "axpy", count, 1.0F + round, one, other), {count});
        launch(host.queue, kernel_with(program, "root", other, one), {count});
    }
    host.print_sum(one, count);
}

void threads(const Host& host) {
    cl_program program = host.build(vectors);
    std::vector<std::jthread> workers;
    workers.reserve(4);
    for (int worker = 0; worker < 4; ++worker) {
        workers.emplace_back([&] {
            cl_command_queue queue = host.new_queue();
            cl_kernel kernel = kernel_with(program, "axpy", count, 0.25F, host.buffer(ramp(count)),
                                           host.buffer(ramp(count)));
            for (int round = 0; round < 50; ++round) {
                launch(queue, kernel, {count}, {64});
            }
            require(clFinish(queue));
        });
    }
}

void linked(const Host& host) {
    cl_program header = host.from_text("#pragma once\nfloat third(float x);\n");
    const std::array parts{
        host.from_text("#include \"third.h\"\nfloat third(float x) { return x / 3; }"),
        host.from_text("#include \"third.h\"\n__kernel void cut(__global float* x) {\n"
                       "    x[get_global_id(0)] = third(x[get_global_id(0)]);\n}")};
    const char* name = "third.h";
    for (cl_program part : parts) {
        require(clCompileProgram(part, 0, nullptr, "", 1, &header, &name, nullptr, nullptr));
    }
    cl_program program =
        clLinkProgram(host.context, 0, nullptr, "", 2, parts.data(), nullptr, nullptr, nullptr);
    cl_mem x = host.buffer(ramp(count));
    launch(host.queue, kernel_with(program, "cut", x), {count});
    host.print_sum(x, count);
}

cl_program as_binary(const Host& host, cl_program program) {
    std::size_t bytes = 0;
    require(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof bytes, &bytes, nullptr));
    std::vector<unsigned char> binary(bytes);
    const unsigned char* start = binary.data();
    require(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(void*),
                             static_cast<void*>(&start), nullptr));
    cl_program loaded =
        clCreateProgramWithBinary(host.context, 1, &host.device, &bytes, &start, nullptr, nullptr);
    require(clBuildProgram(loaded, 0, nullptr, "", nullptr, nullptr));
    return loaded;
}

/// Each kernel is one that cannot be captured.
void awkward(const Host& host) {
    cl_program program = host.build(R"(
typedef struct Node { __global struct Node* next; float value; } Node;
__kernel void listed(__global Node* nodes) { nodes[get_global_id(0)].value = 1; }
__kernel void untyped(__global void* x) { ((__global float*)x)[get_global_id(0)] += 1; }
__kernel void shifted(__global float* x) { x[get_global_id(0)] += 1; }
__kernel void gated(__global float* x) { x[get_global_id(0)] += 1; }
__kernel void idle(__global float* x) { if (x[0] < -1) x[0] = 1; })");
    cl_mem x = host.buffer(ramp(count));
    for (const char* name : {"listed", "untyped", "idle"}) {
        launch(host.queue, kernel_with(program, name, x), {4});
    }
    const std::size_t four = 4;
    require(clEnqueueNDRangeKernel(host.queue, kernel_with(program, "shifted", x), 1, &four, &four,
                                   nullptr, 0, nullptr, nullptr));
    cl_event gate = clCreateUserEvent(host.context, nullptr);
    require(clEnqueueNDRangeKernel(host.queue, kernel_with(program, "gated", x), 1, nullptr, &four,
                                   nullptr, 1, &gate, nullptr));
    require(clSetUserEventStatus(gate, CL_COMPLETE));
    cl_program loaded = as_binary(
        host, host.build("__kernel void loaded(__global float* x) { x[get_global_id(0)] += 1; }"));
    launch(host.queue, kernel_with(loaded, "loaded", x), {4});
    host.print_sum(x, count);
}

/// Its result depends on a header that is gone by the time the program ends.
void changing(const Host& host) {
    const auto write_header = [](const char* text) {
        std::FILE* file = std::fopen("factor.h", "w");
        std::fputs(text, file);
        std::fclose(file);
    };
    write_header("#define FACTOR 2\n");
    cl_program program = host.build(R"(#include "factor.h"
__kernel void scale(__global float* x) { x[get_global_id(0)] *= FACTOR; })",
                                    "-I .");
    cl_mem x = host.buffer(ramp(count));
    launch(host.queue, kernel_with(program, "scale", x), {count});
    host.print_sum(x, count);
    write_header("#define FACTOR 3\n");
}

void endless(const Host& host) {
    cl_kernel kernel = kernel_with(host.build(vectors), "root", host.buffer(ramp(count)),
                                   host.buffer(ramp(count)));
    for (;;) {
        launch(host.queue, kernel, {count});
        require(clFinish(host.queue));
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

/// For the benchmark.
void many(const Host& host) {
    cl_mem y = host.buffer(ramp(count));
    cl_kernel kernel =
        kernel_with(host.build(vectors), "axpy", count, 0.5F, host.buffer(ramp(count)), y);
    for (int round = 1; round <= 100'000; ++round) {
        set_argument(kernel, 1, 1.0F / static_cast<float>(round));
        launch(host.queue, kernel, {count}, {count});
        if (round % 1000 == 0) {
            require(clFinish(host.queue));
        }
    }
    host.print_sum(y, count);
}

} // namespace

/// Like many programs, it leaves its OpenCL objects to the end of the process.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer's name.
extern "C" int __lsan_is_turned_off() {
    return 1;
}

/// The second argument is the exit code, or "abort".
int main(int argc, char** argv) {
    const std::map<std::string, void (*)(const Host&)> scenes{
        {"plain", plain}, {"structs", structs},   {"images", images},  {"aliases", aliases},
        {"loop", loop},   {"threads", threads},   {"linked", linked},  {"awkward", awkward},
        {"many", many},   {"changing", changing}, {"endless", endless}};
    const std::vector<std::string> words(argv, argv + argc);
    scenes.at(words.at(1))(Host());
    if (words.back() == "abort") {
        std::abort();
    }
    return words.size() > 2 ? std::stoi(words[2]) : 0;
}
