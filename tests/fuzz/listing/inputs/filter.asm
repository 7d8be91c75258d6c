; Assembly listing for method Sample:Filter(Device):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
; rbp based frame
G_M000_IG01:
 push rbp
 sub rsp, 16
 lea rbp, [rsp+0x10]
 mov gword ptr [rbp-0x10], rdi
G_M000_IG02:
 mov rax, qword ptr [rdi]
 mov rax, qword ptr [rax+0x40]
 call [rax+0x20]Device:Poll():long:this
 mov qword ptr [rbp-0x08], rax
G_M000_IG03:
 mov rax, qword ptr [rbp-0x08]
G_M000_IG04:
 add rsp, 16
 pop rbp
 ret
G_M000_IG05:
 push rax
G_M000_IG06:
 mov rsi, rdi
 mov rdi, 0x7F52E829F690
 call [CORINFO_HELP_ISINSTANCEOFCLASS]
 test rax, rax
 jne SHORT G_M000_IG07
 xor eax, eax
 jmp SHORT G_M000_IG08
G_M000_IG07:
 mov rdi, gword ptr [rbp-0x10]
 cmp qword ptr [rdi+0x10], 0
 setg al
 movzx rax, al
G_M000_IG08:
 add rsp, 8
 ret
G_M000_IG09:
 push rax
G_M000_IG10:
 xor eax, eax
 mov qword ptr [rbp-0x08], rax
 lea rax, G_M000_IG03
G_M000_IG11:
 add rsp, 8
 ret
; Total bytes of code 106
