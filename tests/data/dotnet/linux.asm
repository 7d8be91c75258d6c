; Assembly listing for method Sample:Subtract(int,int):int (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
 
G_M000_IG02:                ;; offset=0x0000
       mov      eax, edi
       sub      eax, esi
 
G_M000_IG03:                ;; offset=0x0004
       ret      
 
; Total bytes of code 5

; Assembly listing for method Sample:Remainder(long,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
 
G_M000_IG02:                ;; offset=0x0000
       mov      rax, rdi
       cqo      
       idiv     rdx:rax, rsi
       lea      rax, [rdx+rdi]
 
G_M000_IG03:                ;; offset=0x000C
       ret      
 
; Total bytes of code 13

; Assembly listing for method Sample:Rotate(uint,int):uint (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
 
G_M000_IG02:                ;; offset=0x0000
       mov      ecx, esi
       mov      eax, edi
       rol      eax, cl
 
G_M000_IG03:                ;; offset=0x0006
       ret      
 
; Total bytes of code 7

; Assembly listing for method Sample:Sum(int[],int):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; fully interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       mov      rbp, rsp
 
G_M000_IG02:                ;; offset=0x0004
       xor      eax, eax
       xor      ecx, ecx
       test     esi, esi
       jle      SHORT G_M000_IG05
 
G_M000_IG03:                ;; offset=0x000C
       test     rdi, rdi
       je       SHORT G_M000_IG06
       cmp      dword ptr [rdi+0x08], esi
       jl       SHORT G_M000_IG06
       align    [10 bytes for IG04]
 
G_M000_IG04:                ;; offset=0x0020
       mov      edx, ecx
       movsxd   rdx, dword ptr [rdi+4*rdx+0x10]
       add      rax, rdx
       add      ecx, 3
       cmp      ecx, esi
       jl       SHORT G_M000_IG04
 
G_M000_IG05:                ;; offset=0x0031
       pop      rbp
       ret      
 
G_M000_IG06:                ;; offset=0x0033
       cmp      ecx, dword ptr [rdi+0x08]
       jae      SHORT G_M000_IG07
       mov      edx, ecx
       movsxd   rdx, dword ptr [rdi+4*rdx+0x10]
       add      rdx, rax
       mov      rax, rdx
       add      ecx, 3
       cmp      ecx, esi
       jl       SHORT G_M000_IG06
       jmp      SHORT G_M000_IG05
 
G_M000_IG07:                ;; offset=0x004E
       call     CORINFO_HELP_RNGCHKFAIL
       int3     
 
; Total bytes of code 84

; Assembly listing for method Sample:Grid(Device,int):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       push     r15
       push     r14
       push     r13
       push     r12
       push     rbx
       push     rax
       lea      rbp, [rsp+0x30]
       mov      r15, rdi
       mov      ebx, esi
 
G_M000_IG02:                ;; offset=0x0015
       xor      r14d, r14d
       xor      r13d, r13d
       mov      rdi, qword ptr [r15]
       mov      r12, qword ptr [rdi+0x40]
 
G_M000_IG03:                ;; offset=0x0022
       xor      eax, eax
       mov      dword ptr [rbp-0x2C], eax
 
G_M000_IG04:                ;; offset=0x0027
       mov      rdi, r15
       call     [r12+0x20]Device:Poll():long:this
       add      r14, rax
       mov      eax, dword ptr [rbp-0x2C]
       inc      eax
       cmp      eax, ebx
       mov      dword ptr [rbp-0x2C], eax
       jl       SHORT G_M000_IG04
 
G_M000_IG05:                ;; offset=0x003E
       inc      r13d
       cmp      r13d, ebx
       jl       SHORT G_M000_IG03
 
G_M000_IG06:                ;; offset=0x0046
       mov      rax, r14
 
G_M000_IG07:                ;; offset=0x0049
       add      rsp, 8
       pop      rbx
       pop      r12
       pop      r13
       pop      r14
       pop      r15
       pop      rbp
       ret      
 
; Total bytes of code 88

; Assembly listing for method Sample:Pressure(Device):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       push     r15
       push     r14
       push     r13
       push     r12
       push     rbx
       sub      rsp, 72
       lea      rbp, [rsp+0x70]
       mov      rbx, rdi
 
G_M000_IG02:                ;; offset=0x0016
       mov      rdi, rbx
       mov      rax, qword ptr [rbx]
       mov      r15, qword ptr [rax+0x40]
       call     [r15+0x20]Device:Poll():long:this
       mov      r14, rax
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       mov      r13, rax
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       mov      r12, rax
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x30], rax
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x38], rax
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x40], rax
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x48], rax
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x50], rax
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x58], rax
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x60], rax
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x68], rax
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       test     rax, rax
       je       SHORT G_M000_IG07
 
G_M000_IG03:                ;; offset=0x009F
       mov      rax, qword ptr [rbp-0x40]
       imul     rax, qword ptr [rbp-0x48]
       mov      qword ptr [rbp-0x70], rax
 
G_M000_IG04:                ;; offset=0x00AC
       cmp      r14, qword ptr [rbp-0x68]
       jle      SHORT G_M000_IG06
 
G_M000_IG05:                ;; offset=0x00B2
       add      r13, r12
       xor      r14, qword ptr [rbp-0x30]
       mov      rcx, r13
       mov      r13, r14
       mov      r14, rcx
 
G_M000_IG06:                ;; offset=0x00C2
       mov      rdi, qword ptr [rbp-0x38]
       add      rdi, rax
       mov      qword ptr [rbp-0x38], rdi
       mov      rsi, qword ptr [rbp-0x58]
       mov      r9, rsi
       and      r9, qword ptr [rbp-0x60]
       mov      r10, qword ptr [rbp-0x50]
       sub      r10, r9
       mov      qword ptr [rbp-0x50], r10
       mov      rdi, rbx
       call     [r15+0x20]Device:Poll():long:this
       test     rax, rax
       mov      rax, qword ptr [rbp-0x70]
       jne      SHORT G_M000_IG04
 
G_M000_IG07:                ;; offset=0x00F3
       lea      rax, [r14+r13]
       add      rax, qword ptr [rbp-0x38]
       add      rax, qword ptr [rbp-0x50]
 
G_M000_IG08:                ;; offset=0x00FF
       add      rsp, 72
       pop      rbx
       pop      r12
       pop      r13
       pop      r14
       pop      r15
       pop      rbp
       ret      
 
; Total bytes of code 270

; Assembly listing for method Sample:Floats(Device,double,double):double (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 16
       lea      rbp, [rsp+0x10]
       vmovaps  xmm2, xmm1
 
G_M000_IG02:                ;; offset=0x000E
       vmovsd   qword ptr [rbp-0x08], xmm0
       vmovaps  xmm1, xmm0
       vmovsd   qword ptr [rbp-0x10], xmm2
       vmovaps  xmm0, xmm2
       mov      esi, 1
       mov      edx, 2
       mov      rax, qword ptr [rdi]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x28]Device:Blend(int,double,long,double):double:this
       vmulsd   xmm0, xmm0, qword ptr [rbp-0x08]
       vaddsd   xmm0, xmm0, qword ptr [rbp-0x10]
 
G_M000_IG03:                ;; offset=0x003E
       add      rsp, 16
       pop      rbp
       ret      
 
; Total bytes of code 68

; Assembly listing for method Sample:Many(long,long,long,long,long,long,long,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
 
G_M000_IG02:                ;; offset=0x0000
       imul     rdx, rsi
       add      rdx, rdi
       sub      rdx, rcx
       imul     r8, r9
       add      rdx, r8
       mov      rax, rdx
       sub      rax, qword ptr [rsp+0x08]
       add      rax, qword ptr [rsp+0x10]
 
G_M000_IG03:                ;; offset=0x001E
       ret      
 
; Total bytes of code 31

; Assembly listing for method Sample:Choose(Device,int):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       mov      rbp, rsp
 
G_M000_IG02:                ;; offset=0x0004
       cmp      esi, 4
       ja       SHORT G_M000_IG06
 
G_M000_IG03:                ;; offset=0x0009
       mov      eax, esi
       lea      rcx, [reloc @RWD00]
       mov      ecx, dword ptr [rcx+4*rax]
       lea      rdx, G_M000_IG02
       add      rcx, rdx
       jmp      rcx
 
G_M000_IG04:                ;; offset=0x0021
       mov      rax, qword ptr [rdi+0x10]
       add      rax, 7
 
G_M000_IG05:                ;; offset=0x0029
       pop      rbp
       ret      
 
G_M000_IG06:                ;; offset=0x002B
       mov      rax, -1
 
G_M000_IG07:                ;; offset=0x0035
       pop      rbp
       ret      
 
G_M000_IG08:                ;; offset=0x0037
       mov      rax, qword ptr [rdi+0x10]
       xor      rax, qword ptr [rdi+0x18]
       jmp      SHORT G_M000_IG05
 
G_M000_IG09:                ;; offset=0x0041
       mov      rax, qword ptr [rdi]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x20]Device:Poll():long:this
       dec      rax
       jmp      SHORT G_M000_IG05
 
G_M000_IG10:                ;; offset=0x0050
       mov      rax, qword ptr [rdi+0x18]
       lea      rax, [rax+4*rax]
       jmp      SHORT G_M000_IG05
 
RWD00  	dd	0000001Dh ; case G_M000_IG04
       	dd	0000004Ch ; case G_M000_IG10
       	dd	0000003Dh ; case G_M000_IG09
       	dd	00000033h ; case G_M000_IG08
       	dd	0000001Dh ; case G_M000_IG04

; Total bytes of code 90

; Assembly listing for method Sample:Guard(Device):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rax
 
G_M000_IG02:                ;; offset=0x0001
       cmp      qword ptr [rdi+0x10], 0
       jl       SHORT G_M000_IG04
       mov      rax, qword ptr [rdi+0x18]
 
G_M000_IG03:                ;; offset=0x000C
       add      rsp, 8
       ret      
 
G_M000_IG04:                ;; offset=0x0011
       mov      rsi, gword ptr [rdi+0x08]
       mov      rdi, 0x7F52E829F690
       call     CORINFO_HELP_CHKCASTCLASS
       mov      rdi, rax
       call     CORINFO_HELP_THROW
       int3     
 
; Total bytes of code 45

; Assembly listing for method Sample:Catch(Device,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; fully interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 16
       lea      rbp, [rsp+0x10]
       mov      qword ptr [rbp-0x08], rsi
 
G_M000_IG02:                ;; offset=0x000E
       mov      rax, qword ptr [rdi]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x10], rax
 
G_M000_IG03:                ;; offset=0x001C
       mov      rax, qword ptr [rbp-0x10]
 
G_M000_IG04:                ;; offset=0x0020
       add      rsp, 16
       pop      rbp
       ret      
 
G_M000_IG05:                ;; offset=0x0026
       push     rax
 
G_M000_IG06:                ;; offset=0x0027
       mov      rsi, qword ptr [rbp-0x08]
       mov      qword ptr [rbp-0x10], rsi
       lea      rax, G_M000_IG03
 
G_M000_IG07:                ;; offset=0x0036
       add      rsp, 8
       ret      
 
; Total bytes of code 59

; Assembly listing for method Sample:Filter(Device):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; fully interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 16
       lea      rbp, [rsp+0x10]
       mov      gword ptr [rbp-0x10], rdi
 
G_M000_IG02:                ;; offset=0x000E
       mov      rax, qword ptr [rdi]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x08], rax
 
G_M000_IG03:                ;; offset=0x001C
       mov      rax, qword ptr [rbp-0x08]
 
G_M000_IG04:                ;; offset=0x0020
       add      rsp, 16
       pop      rbp
       ret      
 
G_M000_IG05:                ;; offset=0x0026
       push     rax
 
G_M000_IG06:                ;; offset=0x0027
       mov      rsi, rdi
       mov      rdi, 0x7F52E829F690
       call     [CORINFO_HELP_ISINSTANCEOFCLASS]
       test     rax, rax
       jne      SHORT G_M000_IG07
       xor      eax, eax
       jmp      SHORT G_M000_IG08
 
G_M000_IG07:                ;; offset=0x0043
       mov      rdi, gword ptr [rbp-0x10]
       cmp      qword ptr [rdi+0x10], 0
       setg     al
       movzx    rax, al
 
G_M000_IG08:                ;; offset=0x0052
       add      rsp, 8
       ret      
 
G_M000_IG09:                ;; offset=0x0057
       push     rax
 
G_M000_IG10:                ;; offset=0x0058
       xor      eax, eax
       mov      qword ptr [rbp-0x08], rax
       lea      rax, G_M000_IG03
 
G_M000_IG11:                ;; offset=0x0065
       add      rsp, 8
       ret      
 
; Total bytes of code 106

; Assembly listing for method Sample:Finally(Device) (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; fully interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 16
       lea      rbp, [rsp+0x10]
       mov      gword ptr [rbp-0x08], rdi
 
G_M000_IG02:                ;; offset=0x000E
       mov      rax, qword ptr [rdi]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x20]Device:Poll():long:this
       mov      rdi, gword ptr [rbp-0x08]
       mov      qword ptr [rdi+0x10], rax
 
G_M000_IG03:                ;; offset=0x0020
       call     G_M000_IG08
       nop      
 
G_M000_IG04:                ;; offset=0x0026
       add      rsp, 16
       pop      rbp
       ret      
 
G_M000_IG05:                ;; offset=0x002C
       push     rax
 
G_M000_IG06:                ;; offset=0x002D
       xor      eax, eax
       mov      rdi, gword ptr [rbp-0x08]
       mov      qword ptr [rdi+0x18], rax
       lea      rax, G_M000_IG10
 
G_M000_IG07:                ;; offset=0x003E
       add      rsp, 8
       ret      
 
G_M000_IG08:                ;; offset=0x0043
       push     rax
 
G_M000_IG09:                ;; offset=0x0044
       mov      rdi, gword ptr [rbp-0x08]
       mov      rax, qword ptr [rdi]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x20]Device:Poll():long:this
       nop      
 
G_M000_IG10:                ;; offset=0x0053
       add      rsp, 8
       ret      
 
; Total bytes of code 88

; Assembly listing for method Sample:Forward(long,IMeter):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rsp based frame
; fully interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       mov      r11, rsi
 
G_M000_IG02:                ;; offset=0x0003
       lea      rsi, [rdi+0x01]
       mov      rdi, r11
       mov      r11, 0x7F52E72600A0
       cmp      dword ptr [rdi], edi
 
G_M000_IG03:                ;; offset=0x0016
       tail.jmp [r11]IMeter:Read(long):long:this
 
; Total bytes of code 25

; Assembly listing for method Sample:Measure(IMeter,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       push     rbx
       push     rax
       lea      rbp, [rsp+0x10]
       mov      rbx, rsi
 
G_M000_IG02:                ;; offset=0x000B
       mov      rsi, rbx
       mov      r11, 0x7F52E72600A8
       call     [r11]IMeter:Read(long):long:this
       add      rax, rbx
 
G_M000_IG03:                ;; offset=0x001E
       add      rsp, 8
       pop      rbx
       pop      rbp
       ret      
 
; Total bytes of code 37

; Assembly listing for method Sample:Indirect(ptr,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       mov      rbp, rsp
       mov      rax, rdi
       mov      rdx, rsi
 
G_M000_IG02:                ;; offset=0x000A
       lea      rsi, [rdx+0x01]
       mov      rdi, rdx
       mov      edx, 3
       call     rax
       inc      rax
 
G_M000_IG03:                ;; offset=0x001B
       pop      rbp
       ret      
 
; Total bytes of code 29

; Assembly listing for method Sample:Spans(Device,System.ReadOnlySpan`1[char]):int (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       mov      rbp, rsp
 
G_M000_IG02:                ;; offset=0x0004
       mov      ecx, 10
       mov      rax, qword ptr [rdi]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x38]Device:Parse(System.ReadOnlySpan`1[char],int):int:this
       inc      eax
 
G_M000_IG03:                ;; offset=0x0015
       pop      rbp
       ret      
 
; Total bytes of code 23

; Assembly listing for method Sample:Adopt(Device,System.Object) (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
 
G_M000_IG02:                ;; offset=0x0000
       lea      rdi, bword ptr [rdi+0x08]
       call     CORINFO_HELP_ASSIGN_REF
       nop      
 
G_M000_IG03:                ;; offset=0x000A
       ret      
 
; Total bytes of code 11

; Assembly listing for method Sample:Clear(Device,Device) (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
 
G_M000_IG02:                ;; offset=0x0000
       xor      rax, rax
       mov      gword ptr [rdi+0x08], rax
 
G_M000_IG03:                ;; offset=0x0006
       mov      gword ptr [rsi+0x08], rax
 
G_M000_IG04:                ;; offset=0x000A
       ret      
 
; Total bytes of code 11

; Assembly listing for method Sample:Escape(Device,long,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 48
       lea      rbp, [rsp+0x30]
       xor      eax, eax
       mov      qword ptr [rbp-0x28], rax
       vxorps   xmm8, xmm8, xmm8
       vmovdqu  ymmword ptr [rbp-0x20], ymm8
 
G_M000_IG02:                ;; offset=0x001A
       mov      qword ptr [rbp-0x28], rsi
       mov      qword ptr [rbp-0x20], rdx
       mov      qword ptr [rbp-0x18], rsi
       mov      qword ptr [rbp-0x10], rdx
       mov      qword ptr [rbp-0x08], rsi
       lea      rsi, [rbp-0x28]
       mov      rax, qword ptr [rdi]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x30]Device:Adjust(byref):this
       mov      rax, qword ptr [rbp-0x20]
       add      rax, qword ptr [rbp-0x08]
 
G_M000_IG03:                ;; offset=0x0044
       add      rsp, 48
       pop      rbp
       ret      
 
; Total bytes of code 74

; Assembly listing for method Sample:Scratch(Device,int):int (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rbp based frame
; partially interruptible
; No PGO data
; 0 inlinees with PGO data; 2 single block inlinees; 1 inlinees without PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       push     rbx
       push     rax
       lea      rbp, [rsp+0x10]
       mov      qword ptr [rbp-0x10], 0x374D1C
       mov      ebx, esi
 
G_M000_IG02:                ;; offset=0x0012
       mov      eax, ebx
       mov      esi, 2
       mul      rdx:rax, rsi
       jb       SHORT G_M000_IG08
       mov      rsi, rax
       test     rsi, rsi
       je       SHORT G_M000_IG04
       add      rsi, 15
       shr      rsi, 4
 
G_M000_IG03:                ;; offset=0x002E
       push     0
       push     0
       dec      rsi
       jne      SHORT G_M000_IG03
       lea      rsi, [rsp]
 
G_M000_IG04:                ;; offset=0x003B
       test     ebx, ebx
       jl       SHORT G_M000_IG07
       mov      edx, ebx
       mov      ecx, 16
       mov      rax, qword ptr [rdi]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x38]Device:Parse(System.ReadOnlySpan`1[char],int):int:this
       add      eax, ebx
       cmp      qword ptr [rbp-0x10], 0x374D1C
       je       SHORT G_M000_IG05
       call     CORINFO_HELP_FAIL_FAST
 
G_M000_IG05:                ;; offset=0x0061
       nop      
 
G_M000_IG06:                ;; offset=0x0062
       lea      rsp, [rbp-0x08]
       pop      rbx
       pop      rbp
       ret      
 
G_M000_IG07:                ;; offset=0x0069
       call     [System.ThrowHelper:ThrowArgumentOutOfRangeException()]
       int3     
 
G_M000_IG08:                ;; offset=0x0070
       call     CORINFO_HELP_OVERFLOW
       int3     
 
; Total bytes of code 118

; Assembly listing for method Sample:Clamp(System.Runtime.Intrinsics.Vector512`1[int],System.Runtime.Intrinsics.Vector512`1[int]):System.Runtime.Intrinsics.Vector512`1[int] (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       vmovups  zmm0, zmmword ptr [rsp+0x08]
       vmovups  zmm1, zmmword ptr [rsp+0x48]
 
G_M000_IG02:                ;; offset=0x0016
       vpcmpltd k1, zmm0, zmm1
       vpaddd   zmm1 {k1}, zmm0, zmm0
       vmovups  zmmword ptr [rdi], zmm1
       mov      rax, rdi
 
G_M000_IG03:                ;; offset=0x002C
       vzeroupper 
       ret      
 
; Total bytes of code 48

; Assembly listing for method Sample:Direct(long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbx
       mov      rbx, rdi
 
G_M000_IG02:                ;; offset=0x0004
       vmovsd   xmm0, qword ptr [reloc @RWD00]
       mov      rdi, rbx
       call     [Sample:Opaque(long,double):long]
       add      rax, rbx
 
G_M000_IG03:                ;; offset=0x0018
       pop      rbx
       ret      
 
RWD00  	dq	4004000000000000h	;          2.5

; Total bytes of code 26

; Assembly listing for method Sample:Opaque(long,double):long (MinOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; MinOpts code
; rbp based frame
; partially interruptible
; compiling with minopt

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 32
       lea      rbp, [rsp+0x20]
       mov      qword ptr [rbp-0x08], rdi
       vmovsd   qword ptr [rbp-0x10], xmm0
 
G_M000_IG02:                ;; offset=0x0013
       vxorps   xmm0, xmm0, xmm0
       vcvtsi2sd xmm0, xmm0, qword ptr [rbp-0x08]
       vmulsd   xmm0, xmm0, qword ptr [rbp-0x10]
       vmovaps  xmmword ptr [rbp-0x20], xmm0
       vmovaps  xmm0, xmmword ptr [rbp-0x20]
       vcmpordsd xmm0, xmm0, qword ptr [rbp-0x20]
       vandpd   xmm0, xmm0, xmmword ptr [rbp-0x20]
       mov      rax, 0x7FFFFFFFFFFFFFFF
       vcvttsd2si rcx, xmm0
       vmovaps  xmm0, xmmword ptr [rbp-0x20]
       vucomisd xmm0, qword ptr [reloc @RWD00]
       cmovb    rax, rcx
 
G_M000_IG03:                ;; offset=0x0057
       add      rsp, 32
       pop      rbp
       ret      
 
RWD00  	dq	43E0000000000000h

; Total bytes of code 93

