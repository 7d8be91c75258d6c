; Assembly listing for method Sample:Finally(Device) (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; optimized code
; rbp based frame
G_M000_IG01:
 push rbp
 sub rsp, 32
 lea rbp, [rsp+0x20]
 mov gword ptr [rbp+0x10], rcx
G_M000_IG02:
 mov rax, qword ptr [rcx]
 mov rax, qword ptr [rax+0x40]
 call [rax+0x20]Device:Poll():long:this
 mov rcx, gword ptr [rbp+0x10]
 mov qword ptr [rcx+0x10], rax
G_M000_IG03:
 call G_M000_IG08
 nop
G_M000_IG04:
 add rsp, 32
 pop rbp
 ret
G_M000_IG05:
 sub rsp, 40
G_M000_IG06:
 xor eax, eax
 mov rcx, gword ptr [rbp+0x10]
 mov qword ptr [rcx+0x18], rax
 lea rax, G_M000_IG10
G_M000_IG07:
 add rsp, 40
 ret
G_M000_IG08:
 sub rsp, 40
G_M000_IG09:
 mov rcx, gword ptr [rbp+0x10]
 mov rax, qword ptr [rcx]
 mov rax, qword ptr [rax+0x40]
 call [rax+0x20]Device:Poll():long:this
 nop
G_M000_IG10:
 add rsp, 40
 ret
; Total bytes of code 94
