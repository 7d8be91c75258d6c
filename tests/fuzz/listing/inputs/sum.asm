; Assembly listing for method Sample:Sum(int[],int):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
; rbp based frame
G_M000_IG01:
 push rbp
 mov rbp, rsp
G_M000_IG02:
 xor eax, eax
 xor ecx, ecx
 test esi, esi
 jle SHORT G_M000_IG05
G_M000_IG03:
 test rdi, rdi
 je SHORT G_M000_IG06
 cmp dword ptr [rdi+0x08], esi
 jl SHORT G_M000_IG06
 align [10 bytes for IG04]
G_M000_IG04:
 mov edx, ecx
 movsxd rdx, dword ptr [rdi+4*rdx+0x10]
 add rax, rdx
 add ecx, 3
 cmp ecx, esi
 jl SHORT G_M000_IG04
G_M000_IG05:
 pop rbp
 ret
G_M000_IG06:
 cmp ecx, dword ptr [rdi+0x08]
 jae SHORT G_M000_IG07
 mov edx, ecx
 movsxd rdx, dword ptr [rdi+4*rdx+0x10]
 add rdx, rax
 mov rax, rdx
 add ecx, 3
 cmp ecx, esi
 jl SHORT G_M000_IG06
 jmp SHORT G_M000_IG05
G_M000_IG07:
 call CORINFO_HELP_RNGCHKFAIL
 int3
; Total bytes of code 84
