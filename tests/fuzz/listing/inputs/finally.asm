; Assembly listing for method Sample:Finally(Device) (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
; rbp based frame
G_M000_IG01:
 push rbp
 sub rsp, 16
 lea rbp, [rsp+0x10]
 mov gword ptr [rbp-0x08], rdi
G_M000_IG02:
 mov rax, qword ptr [rdi]
 mov rax, qword ptr [rax+0x40]
 call [rax+0x20]Device:Poll():long:this
 mov rdi, gword ptr [rbp-0x08]
 mov qword ptr [rdi+0x10], rax
G_M000_IG03:
 call G_M000_IG08
 nop
G_M000_IG04:
 add rsp, 16
 pop rbp
 ret
G_M000_IG05:
 push rax
G_M000_IG06:
 xor eax, eax
 mov rdi, gword ptr [rbp-0x08]
 mov qword ptr [rdi+0x18], rax
 lea rax, G_M000_IG10
G_M000_IG07:
 add rsp, 8
 ret
G_M000_IG08:
 push rax
G_M000_IG09:
 mov rdi, gword ptr [rbp-0x08]
 mov rax, qword ptr [rdi]
 mov rax, qword ptr [rax+0x40]
 call [rax+0x20]Device:Poll():long:this
 nop
G_M000_IG10:
 add rsp, 8
 ret
; Total bytes of code 88
