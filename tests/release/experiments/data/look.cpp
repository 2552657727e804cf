struct alignas(16) Body {
    float position[4];
    float mass;
};

using Reals = const real*;
using Bytes = const void*;

void look(real scalar, Reals listed, const Body* body, real* spare, int extents, real* in_place,
          real* seen, Reals, Reals, Reals, Reals, Reals, Reals, Reals, Reals, Reals, Reals, Reals,
          const int*, const int*, Reals, Bytes, Bytes, Bytes, Bytes, Bytes, Bytes, Bytes, Bytes,
          Bytes, Bytes, Bytes, Bytes) {
    in_place[0] *= 2;
    in_place[1] *= 2;
    seen[0] = scalar;
    seen[1] = listed[1];
    seen[2] = body->position[2];
    seen[3] = body->mass;
    seen[4] = spare[0]++;
    seen[5] = extents;
}
