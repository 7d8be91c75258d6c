; Assembly listing for method Sample:Catch(Device,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
; rbp based frame
G_M000_IG01:
 push rbp
 sub rsp, 16
 lea rbp, [rsp+0x10]
 mov qword ptr [rbp-0x08], rsi
G_M000_IG02:
 mov rax, qword ptr [rdi]
 mov rax, qword ptr [rax+0x40]
 call [rax+0x20]Device:Poll():long:this
 mov qword ptr [rbp-0x10], rax
G_M000_IG03:
 mov rax, qword ptr [rbp-0x10]
G_M000_IG04:
 add rsp, 16
 pop rbp
 ret
G_M000_IG05:
 push rax
G_M000_IG06:
 mov rsi, qword ptr [rbp-0x08]
 mov qword ptr [rbp-0x10], rsi
 lea rax, G_M000_IG03
G_M000_IG07:
 add rsp, 8
 ret
; Total bytes of code 59
