; Assembly listing for method Sample:Pressure(Device):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
; rbp based frame
G_M000_IG01:
 push rbp
 push r15
 push r14
 push r13
 push r12
 push rbx
 sub rsp, 72
 lea rbp, [rsp+0x70]
 mov rbx, rdi
G_M000_IG02:
 mov rdi, rbx
 mov rax, qword ptr [rbx]
 mov r15, qword ptr [rax+0x40]
 call [r15+0x20]Device:Poll():long:this
 mov r14, rax
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 mov r13, rax
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 mov r12, rax
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 mov qword ptr [rbp-0x30], rax
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 mov qword ptr [rbp-0x38], rax
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 mov qword ptr [rbp-0x40], rax
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 mov qword ptr [rbp-0x48], rax
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 mov qword ptr [rbp-0x50], rax
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 mov qword ptr [rbp-0x58], rax
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 mov qword ptr [rbp-0x60], rax
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 mov qword ptr [rbp-0x68], rax
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 test rax, rax
 je SHORT G_M000_IG07
G_M000_IG03:
 mov rax, qword ptr [rbp-0x40]
 imul rax, qword ptr [rbp-0x48]
 mov qword ptr [rbp-0x70], rax
G_M000_IG04:
 cmp r14, qword ptr [rbp-0x68]
 jle SHORT G_M000_IG06
G_M000_IG05:
 add r13, r12
 xor r14, qword ptr [rbp-0x30]
 mov rcx, r13
 mov r13, r14
 mov r14, rcx
G_M000_IG06:
 mov rdi, qword ptr [rbp-0x38]
 add rdi, rax
 mov qword ptr [rbp-0x38], rdi
 mov rsi, qword ptr [rbp-0x58]
 mov r9, rsi
 and r9, qword ptr [rbp-0x60]
 mov r10, qword ptr [rbp-0x50]
 sub r10, r9
 mov qword ptr [rbp-0x50], r10
 mov rdi, rbx
 call [r15+0x20]Device:Poll():long:this
 test rax, rax
 mov rax, qword ptr [rbp-0x70]
 jne SHORT G_M000_IG04
G_M000_IG07:
 lea rax, [r14+r13]
 add rax, qword ptr [rbp-0x38]
 add rax, qword ptr [rbp-0x50]
G_M000_IG08:
 add rsp, 72
 pop rbx
 pop r12
 pop r13
 pop r14
 pop r15
 pop rbp
 ret
; Total bytes of code 270
