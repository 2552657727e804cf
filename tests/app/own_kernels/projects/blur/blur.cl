__constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
__constant int radius = 2;

__kernel void blur_rows(__read_only image2d_t picture, __constant float* weights, __global float* blurred)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    float sum = 0.f;
    for (int k = -radius; k <= radius; k++)
        sum += weights[radius + k] * read_imagef(picture, edge, at + (int2)(k, 0)).x;
    blurred[at.y * get_image_width(picture) + at.x] = sum;
}
