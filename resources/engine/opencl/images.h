// Reading and writing images, with the addressing and filtering that OpenCL specifies.
#pragma once

#include "../vector.h"
#include "maths.h"

namespace ulpbench::opencl {

struct image1d : Image {};
struct image1d_buffer : Image {};
struct image1d_array : Image {};
struct image2d : Image {};
struct image2d_depth : Image {};
struct image2d_array : Image {};
struct image2d_array_depth : Image {};
struct image3d : Image {};

/// A pointer to one is no address: it holds the bits of the CLK_ constants.
struct Sampler;

enum SamplerBits : unsigned long {
    normalized_coordinates = 0x01,
    addressing = 0x0e,
    clamp_to_border = 0x04,
    repeat = 0x06,
    mirrored_repeat = 0x08,
    linear_filter = 0x20,
};

using Pixel = Vector<float, 4>;

/// CLK_R, CLK_RG or CLK_RGBA.
inline int channel_order(const Image& image) {
    return image.channels == 1 ? 0x10B0 : image.channels == 2 ? 0x10B2 : 0x10B5;
}

/// The one or two pixels that a coordinate touches along an axis. The border's index is -1.
struct Taps {
    int count = 1;
    int index[2] = {0, 0};
    float share = 0; ///< The second one's.
};

inline int clamped_index(long index, int extent) {
    return index < 0 ? 0 : index >= extent ? extent - 1 : int(index);
}

inline int addressed(unsigned long sampler, long index, int extent) {
    const int inside = clamped_index(index, extent);
    if (inside == index) {
        return inside;
    }
    if ((sampler & addressing) == repeat) {
        return index < 0 ? extent - 1 : 0;
    }
    if ((sampler & (addressing | linear_filter)) == 0 &&
        ulpbench_watch_operand(
            "reads an image at the coordinate {}, outside it, with no addressing mode", index)) {
        return -1;
    }
    return (sampler & addressing) == clamp_to_border ? -1 : inside;
}

inline Taps taps(const Sampler* sampler, int coordinate, int extent) {
    return {1, {addressed(reinterpret_cast<unsigned long>(sampler), coordinate, extent), 0}};
}

template <class T>
Taps taps(const Sampler* handle, T coordinate, int extent) {
    const auto sampler = reinterpret_cast<unsigned long>(handle);
    if ((sampler & addressing) == repeat) {
        coordinate -= ulpbench_op<T>("floor", coordinate);
    } else if ((sampler & addressing) == mirrored_repeat) {
        coordinate = magnitude(coordinate - 2 * ulpbench_op<T>("rint", coordinate / 2));
    }
    if ((sampler & normalized_coordinates) != 0) {
        coordinate *= T(extent);
    }
    const bool is_linear = (sampler & linear_filter) != 0;
    if (is_linear) {
        coordinate -= T(0.5);
    }
    const T floor = ulpbench_op<T>("floor", coordinate);
    const long index = ulpbench_op<int>("to_signed", floor);
    if (!is_linear) {
        return {1, {addressed(sampler, index, extent), 0}};
    }
    return {2,
            {addressed(sampler, index, extent), addressed(sampler, index + 1, extent)},
            coordinate - floor};
}

inline Taps layer(int coordinate, int layers) {
    return {1, {clamped_index(coordinate, layers), 0}};
}

template <class T>
Taps layer(T coordinate, int layers) {
    return layer(ulpbench_op<int>("to_signed", ulpbench_op<T>("rint", coordinate)), layers);
}

inline float* pixel_at(const Image& image, long x, long y, long z) {
    return image.pixels + ((z * image.height + y) * image.width + x) * image.channels;
}

template <class Read>
float filtered(const Taps& along, Read read) {
    const float first = read(along.index[0]);
    return along.count == 1 ? first
                            : (1 - along.share) * first + along.share * read(along.index[1]);
}

template <class T = float>
Pixel read_pixel(const Image& image, const Taps& across, const Taps& down, const Taps& deep) {
    T channels[4] = {0, 0, 0, 1};
    for (int channel = 0; channel < image.channels; ++channel) {
        channels[channel] = filtered(deep, [&](int z) {
            return filtered(down, [&](int y) {
                return filtered(across, [&](int x) {
                    return (x | y | z) < 0 ? T(0) : pixel_at(image, x, y, z)[channel];
                });
            });
        });
    }
    return Pixel{channels[0], channels[1], channels[2], channels[3]};
}

/// Like devices, it drops a write outside the image.
template <class... Channels>
void write_pixel(const Image& image, int x, int y, int z, Channels... channels) {
    if ((x | y | z) >= 0 && x < image.width && y < image.height && z < image.depth) {
        float* const pixel = pixel_at(image, x, y, z);
        int next = 0;
        ((next < image.channels ? void(pixel[next++] = channels) : void()), ...);
    }
}

} // namespace ulpbench::opencl
