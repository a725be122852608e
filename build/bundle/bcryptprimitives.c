/* Windows 10 has this library, and Wine 8 does not. AccessKit and iroh, like all that is written
 * in Rust, take their random bytes from it. It goes into our Wine prefix, never into the game. */
#include <windows.h>

BOOLEAN NTAPI SystemFunction036(PVOID bytes, ULONG count); /* RtlGenRandom */

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return SystemFunction036(bytes, (ULONG)count);
}
