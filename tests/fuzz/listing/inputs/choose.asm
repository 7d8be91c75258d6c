; Assembly listing for method Sample:Choose(Device,int):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
; rbp based frame
G_M000_IG01:
 push rbp
 mov rbp, rsp
G_M000_IG02:
 cmp esi, 4
 ja SHORT G_M000_IG06
G_M000_IG03:
 mov eax, esi
 lea rcx, [reloc @RWD00]
 mov ecx, dword ptr [rcx+4*rax]
 lea rdx, G_M000_IG02
 add rcx, rdx
 jmp rcx
G_M000_IG04:
 mov rax, qword ptr [rdi+0x10]
 add rax, 7
G_M000_IG05:
 pop rbp
 ret
G_M000_IG06:
 mov rax, -1
G_M000_IG07:
 pop rbp
 ret
G_M000_IG08:
 mov rax, qword ptr [rdi+0x10]
 xor rax, qword ptr [rdi+0x18]
 jmp SHORT G_M000_IG05
G_M000_IG09:
 mov rax, qword ptr [rdi]
 mov rax, qword ptr [rax+0x40]
 call [rax+0x20]Device:Poll():long:this
 dec rax
 jmp SHORT G_M000_IG05
G_M000_IG10:
 mov rax, qword ptr [rdi+0x18]
 lea rax, [rax+4*rax]
 jmp SHORT G_M000_IG05
RWD00 dd 0000001Dh ; case G_M000_IG04
 dd 0000004Ch ; case G_M000_IG10
 dd 0000003Dh ; case G_M000_IG09
 dd 00000033h ; case G_M000_IG08
 dd 0000001Dh ; case G_M000_IG04
; Total bytes of code 90
