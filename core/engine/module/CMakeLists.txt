# Clang and LLVM are linked in statically, so that a server needs neither.
find_program(LLVM_CONFIG NAMES llvm-config-19)
if(LLVM_CONFIG)
    execute_process(COMMAND "${LLVM_CONFIG}" --prefix
                    OUTPUT_VARIABLE llvm_tools OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
# In a cross build, the libraries are those of the other processor.
set(llvm "${CMAKE_SYSROOT}${llvm_tools}")
if(NOT EXISTS "${llvm}/lib/libclangCodeGen.a" OR NOT EXISTS "${llvm_tools}/bin/ld.lld")
    message(FATAL_ERROR "libclang-19-dev, llvm-19-dev and lld-19 are needed: Clang reads every kernel")
endif()
find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

set(folders ../arithmetic ../front ../lower ../monitor ../pairs ../reading ../runtime ../spirv ../support ../watch)
file(GLOB archives "${llvm}/lib/libclang[A-Z]*.a" "${llvm}/lib/libLLVM[A-Za-z]*.a")
ulpbench_module(emulator FOLDERS ${folders}
                HEADERS "${PROJECT_SOURCE_DIR}/resources/engine/work_item.h"
                PRIVATE ulpbench::engine Boost::context ${archives} ZLIB::ZLIB ${ZSTD_LIBRARY})
target_include_directories(ulpbench_emulator SYSTEM PRIVATE "${llvm}/include")
# GCC sees faults in LLVM's headers once it has inlined them, where they no longer count as such.
target_compile_options(ulpbench_emulator PRIVATE -fvisibility=hidden -ffunction-sections -Wno-nonnull)
# LLVM's headers would poison memory that its uninstrumented libraries go on to use, and no
# sanitizer follows the switches between the stacks of work-items.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
    target_compile_options(ulpbench_emulator PRIVATE -fno-sanitize=all)
endif()
# lld takes the archives in any order. The symbols stay hidden, since drivers load an LLVM too.
target_link_options(ulpbench_emulator PRIVATE -fuse-ld=lld "-B${llvm_tools}/bin" LINKER:--gc-sections)
target_link_options(ulpbench_emulator PRIVATE
                    LINKER:--wrap=_ZN5clang8SemaCUDA23checkAllowedInitializerEPNS_7VarDeclE)

# One batch for each folder, so that Clang's and LLVM's headers are each read only a few times.
set_target_properties(ulpbench_emulator PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(folder IN ITEMS . LISTS folders)
    file(GLOB sources "${folder}/*.cpp")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()

# Clang's own headers: the C library's compiler part, OpenCL's types, and the intrinsics.
file(GLOB headers "${llvm}/lib/clang/19/include/*.h")
list(FILTER headers EXCLUDE REGEX
     "/(arm|hexagon|hvx|riscv|sifive|altivec|msa|wasm|vec|vel|htm|s390|lsx|lasx|larch|hlsl|omp|opencl-c\\.h|__clang_)[^/]*$")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    file(GLOB neon "${llvm}/lib/clang/19/include/arm_[abfnv]*.h")
    list(APPEND headers ${neon})
endif()
file(COPY ${headers} DESTINATION "${PROJECT_BINARY_DIR}/share/ulpbench/clang/include"
     FOLLOW_SYMLINK_CHAIN)
install(FILES ${headers} DESTINATION share/ulpbench/clang/include)

ulpbench_add_licence(/usr/share/doc/llvm-19-dev/copyright llvm-copyright)
ulpbench_add_licence(/usr/share/common-licenses/Apache-2.0 llvm-Apache-2.0)
