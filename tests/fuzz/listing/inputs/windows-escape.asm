; Assembly listing for method Sample:Escape(Device,long,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; optimized code
G_M000_IG01:
 sub rsp, 72
 vxorps xmm4, xmm4, xmm4
 vmovdqu ymmword ptr [rsp+0x20], ymm4
 xor eax, eax
 mov qword ptr [rsp+0x40], rax
G_M000_IG02:
 mov qword ptr [rsp+0x20], rdx
 mov qword ptr [rsp+0x28], r8
 mov qword ptr [rsp+0x30], rdx
 mov qword ptr [rsp+0x38], r8
 mov qword ptr [rsp+0x40], rdx
 lea rdx, [rsp+0x20]
 mov rax, qword ptr [rcx]
 mov rax, qword ptr [rax+0x40]
 call [rax+0x30]Device:Adjust(byref):this
 mov rax, qword ptr [rsp+0x28]
 add rax, qword ptr [rsp+0x40]
G_M000_IG03:
 add rsp, 72
 ret
; Total bytes of code 76
