#version 450
layout(local_size_x = 64) in;
layout(push_constant) uniform Scalars { uint n; };
layout(binding = 0) readonly buffer X { vec3 x[]; };
layout(binding = 1) writeonly buffer Y { float y[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < n) y[i] = length(x[i]);
}
