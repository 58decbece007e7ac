/* For packaging/test-windows only. Wine 8 lacks bcryptprimitives.dll, from which Rust takes random bytes. */

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
