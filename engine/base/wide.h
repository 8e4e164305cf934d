// Marks a function of long loops over samples. It is also compiled for AVX2, and the loader picks.
// Both give the same bits, since no sum is reordered or fused.
#pragma once

// The loader's pick would run before ThreadSanitizer is ready, and clang cannot flatten a clone.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) &&                        \
    !defined(__SANITIZE_THREAD__)
#define WIDE __attribute__((target_clones("avx2", "default"), flatten))
#else
#define WIDE
#endif
