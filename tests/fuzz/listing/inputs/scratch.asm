; Assembly listing for method Sample:Scratch(Device,int):int (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
; rbp based frame
G_M000_IG01:
 push rbp
 push rbx
 push rax
 lea rbp, [rsp+0x10]
 mov qword ptr [rbp-0x10], 0x374D1C
 mov ebx, esi
G_M000_IG02:
 mov eax, ebx
 mov esi, 2
 mul rdx:rax, rsi
 jb SHORT G_M000_IG08
 mov rsi, rax
 test rsi, rsi
 je SHORT G_M000_IG04
 add rsi, 15
 shr rsi, 4
G_M000_IG03:
 push 0
 push 0
 dec rsi
 jne SHORT G_M000_IG03
 lea rsi, [rsp]
G_M000_IG04:
 test ebx, ebx
 jl SHORT G_M000_IG07
 mov edx, ebx
 mov ecx, 16
 mov rax, qword ptr [rdi]
 mov rax, qword ptr [rax+0x40]
 call [rax+0x38]Device:Parse(System.ReadOnlySpan`1[char],int):int:this
 add eax, ebx
 cmp qword ptr [rbp-0x10], 0x374D1C
 je SHORT G_M000_IG05
 call CORINFO_HELP_FAIL_FAST
G_M000_IG05:
 nop
G_M000_IG06:
 lea rsp, [rbp-0x08]
 pop rbx
 pop rbp
 ret
G_M000_IG07:
 call [System.ThrowHelper:ThrowArgumentOutOfRangeException()]
 int3
G_M000_IG08:
 call CORINFO_HELP_OVERFLOW
 int3
; Total bytes of code 118
