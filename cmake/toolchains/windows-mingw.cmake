# 64-bit Windows, with programs that need no DLL of the compiler's.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CXX_STANDARD_LIBRARIES -static)
# What Highway calls SSE4. GCC does not align the stack for AVX on Windows (its bug 54412).
set(CMAKE_CXX_FLAGS_INIT "-march=x86-64-v2 -maes -mpclmul")
