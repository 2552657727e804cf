// The names of CUDA's runtime that device code and the Toolkit's headers mention, and the functions
// for textures and surfaces, which have no model.
#pragma once

enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

enum cudaError {
    cudaSuccess = 0,
    cudaErrorInvalidValue = 1,
    cudaErrorMemoryAllocation = 2,
    cudaErrorInvalidConfiguration = 9,
    cudaErrorInvalidDevice = 101,
    cudaErrorNotSupported = 801,
    cudaErrorUnknown = 999,
};

enum cudaAccessProperty {
    cudaAccessPropertyNormal,
    cudaAccessPropertyStreaming,
    cudaAccessPropertyPersisting,
};

enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte,
};

enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

typedef enum libraryPropertyType_t {
    MAJOR_VERSION,
    MINOR_VERSION,
    PATCH_LEVEL
} libraryPropertyType;

typedef cudaError cudaError_t;
typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;
typedef unsigned long long cudaTextureObject_t;
typedef unsigned long long cudaSurfaceObject_t;

#define ULPBENCH_NO_IMAGE(name)                                                                    \
    template <class Pixel = void, class... Arguments>                                              \
    Pixel name(Arguments...) {                                                                     \
        ulpbench_refuse("it uses " #name);                                                         \
    }

// clang-format off
ULPBENCH_NO_IMAGE(tex1Dfetch) ULPBENCH_NO_IMAGE(tex1D) ULPBENCH_NO_IMAGE(tex2D)
ULPBENCH_NO_IMAGE(tex3D) ULPBENCH_NO_IMAGE(tex1DLayered) ULPBENCH_NO_IMAGE(tex2DLayered)
ULPBENCH_NO_IMAGE(tex2DLod) ULPBENCH_NO_IMAGE(tex2Dgather) ULPBENCH_NO_IMAGE(texCubemap)
ULPBENCH_NO_IMAGE(surf1Dread) ULPBENCH_NO_IMAGE(surf2Dread) ULPBENCH_NO_IMAGE(surf3Dread)
ULPBENCH_NO_IMAGE(surf1Dwrite) ULPBENCH_NO_IMAGE(surf2Dwrite) ULPBENCH_NO_IMAGE(surf3Dwrite)
    // clang-format on
