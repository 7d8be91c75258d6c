; Assembly listing for method Sample:Subtract(int,int):int (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
 
G_M000_IG02:                ;; offset=0x0000
       mov      eax, ecx
       sub      eax, edx
 
G_M000_IG03:                ;; offset=0x0004
       ret      
 
; Total bytes of code 5

; Assembly listing for method Sample:Remainder(long,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       mov      r8, rdx
 
G_M000_IG02:                ;; offset=0x0003
       mov      rax, rcx
       cqo      
       idiv     rdx:rax, r8
       lea      rax, [rdx+rcx]
 
G_M000_IG03:                ;; offset=0x000F
       ret      
 
; Total bytes of code 16

; Assembly listing for method Sample:Rotate(uint,int):uint (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       mov      eax, ecx
 
G_M000_IG02:                ;; offset=0x0002
       mov      ecx, edx
       rol      eax, cl
 
G_M000_IG03:                ;; offset=0x0006
       ret      
 
; Total bytes of code 7

; Assembly listing for method Sample:Sum(int[],int):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; fully interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       sub      rsp, 40
 
G_M000_IG02:                ;; offset=0x0004
       xor      eax, eax
       xor      r8d, r8d
       test     edx, edx
       jle      SHORT G_M000_IG05
 
G_M000_IG03:                ;; offset=0x000D
       test     rcx, rcx
       je       SHORT G_M000_IG06
       cmp      dword ptr [rcx+0x08], edx
       jl       SHORT G_M000_IG06
       align    [9 bytes for IG04]
 
G_M000_IG04:                ;; offset=0x0020
       mov      r10d, r8d
       movsxd   r10, dword ptr [rcx+4*r10+0x10]
       add      rax, r10
       add      r8d, 3
       cmp      r8d, edx
       jl       SHORT G_M000_IG04
 
G_M000_IG05:                ;; offset=0x0034
       add      rsp, 40
       ret      
 
G_M000_IG06:                ;; offset=0x0039
       cmp      r8d, dword ptr [rcx+0x08]
       jae      SHORT G_M000_IG07
       mov      r10d, r8d
       movsxd   r10, dword ptr [rcx+4*r10+0x10]
       add      r10, rax
       mov      rax, r10
       add      r8d, 3
       cmp      r8d, edx
       jl       SHORT G_M000_IG06
       jmp      SHORT G_M000_IG05
 
G_M000_IG07:                ;; offset=0x0058
       call     CORINFO_HELP_RNGCHKFAIL
       int3     
 
; Total bytes of code 94

; Assembly listing for method Sample:Grid(Device,int):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     r15
       push     r14
       push     rdi
       push     rsi
       push     rbp
       push     rbx
       sub      rsp, 40
       mov      rsi, rcx
       mov      ebx, edx
 
G_M000_IG02:                ;; offset=0x0011
       xor      edi, edi
       xor      ebp, ebp
       mov      rcx, qword ptr [rsi]
       mov      r14, qword ptr [rcx+0x40]
 
G_M000_IG03:                ;; offset=0x001C
       xor      r15d, r15d
 
G_M000_IG04:                ;; offset=0x001F
       mov      rcx, rsi
       call     [r14+0x20]Device:Poll():long:this
       add      rdi, rax
       inc      r15d
       cmp      r15d, ebx
       jl       SHORT G_M000_IG04
 
G_M000_IG05:                ;; offset=0x0031
       inc      ebp
       cmp      ebp, ebx
       jl       SHORT G_M000_IG03
 
G_M000_IG06:                ;; offset=0x0037
       mov      rax, rdi
 
G_M000_IG07:                ;; offset=0x003A
       add      rsp, 40
       pop      rbx
       pop      rbp
       pop      rsi
       pop      rdi
       pop      r14
       pop      r15
       ret      
 
; Total bytes of code 71

; Assembly listing for method Sample:Pressure(Device):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     r15
       push     r14
       push     r13
       push     r12
       push     rdi
       push     rsi
       push     rbp
       push     rbx
       sub      rsp, 72
       mov      rbx, rcx
 
G_M000_IG02:                ;; offset=0x0013
       mov      rcx, rbx
       mov      rax, qword ptr [rbx]
       mov      rsi, qword ptr [rax+0x40]
       call     [rsi+0x20]Device:Poll():long:this
       mov      rdi, rax
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       mov      rbp, rax
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       mov      r14, rax
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       mov      r15, rax
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       mov      r13, rax
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       mov      r12, rax
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       mov      qword ptr [rsp+0x40], rax
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       mov      qword ptr [rsp+0x38], rax
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       mov      qword ptr [rsp+0x30], rax
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       mov      qword ptr [rsp+0x28], rax
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       mov      qword ptr [rsp+0x20], rax
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       test     rax, rax
       je       SHORT G_M000_IG07
 
G_M000_IG03:                ;; offset=0x0092
       imul     r12, qword ptr [rsp+0x40]
 
G_M000_IG04:                ;; offset=0x0098
       cmp      rdi, qword ptr [rsp+0x20]
       jle      SHORT G_M000_IG06
 
G_M000_IG05:                ;; offset=0x009F
       add      rbp, r14
       xor      rdi, r15
       mov      rax, rbp
       mov      rbp, rdi
       mov      rdi, rax
 
G_M000_IG06:                ;; offset=0x00AE
       add      r13, r12
       mov      rdx, qword ptr [rsp+0x30]
       mov      rcx, rdx
       and      rcx, qword ptr [rsp+0x28]
       mov      r10, qword ptr [rsp+0x38]
       sub      r10, rcx
       mov      qword ptr [rsp+0x38], r10
       mov      rcx, rbx
       call     [rsi+0x20]Device:Poll():long:this
       test     rax, rax
       jne      SHORT G_M000_IG04
 
G_M000_IG07:                ;; offset=0x00D6
       lea      rax, [rdi+rbp]
       add      rax, r13
       add      rax, qword ptr [rsp+0x38]
 
G_M000_IG08:                ;; offset=0x00E2
       add      rsp, 72
       pop      rbx
       pop      rbp
       pop      rsi
       pop      rdi
       pop      r12
       pop      r13
       pop      r14
       pop      r15
       ret      
 
; Total bytes of code 243

; Assembly listing for method Sample:Floats(Device,double,double):double (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       sub      rsp, 40
 
G_M000_IG02:                ;; offset=0x0004
       vmovsd   qword ptr [rsp+0x38], xmm1
       vmovsd   qword ptr [rsp+0x20], xmm1
       vmovsd   qword ptr [rsp+0x40], xmm2
       mov      edx, 1
       mov      r9d, 2
       mov      rax, qword ptr [rcx]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x28]Device:Blend(int,double,long,double):double:this
       vmulsd   xmm0, xmm0, qword ptr [rsp+0x38]
       vaddsd   xmm0, xmm0, qword ptr [rsp+0x40]
 
G_M000_IG03:                ;; offset=0x0037
       add      rsp, 40
       ret      
 
; Total bytes of code 60

; Assembly listing for method Sample:Many(long,long,long,long,long,long,long,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
 
G_M000_IG02:                ;; offset=0x0000
       imul     rdx, r8
       add      rcx, rdx
       sub      rcx, r9
       mov      rax, qword ptr [rsp+0x28]
       imul     rax, qword ptr [rsp+0x30]
       add      rax, rcx
       sub      rax, qword ptr [rsp+0x38]
       add      rax, qword ptr [rsp+0x40]
 
G_M000_IG03:                ;; offset=0x0022
       ret      
 
; Total bytes of code 35

; Assembly listing for method Sample:Choose(Device,int):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       sub      rsp, 40
 
G_M000_IG02:                ;; offset=0x0004
       cmp      edx, 4
       ja       SHORT G_M000_IG06
 
G_M000_IG03:                ;; offset=0x0009
       mov      eax, edx
       lea      rdx, [reloc @RWD00]
       mov      edx, dword ptr [rdx+4*rax]
       lea      r8, G_M000_IG02
       add      rdx, r8
       jmp      rdx
 
G_M000_IG04:                ;; offset=0x0021
       mov      rax, qword ptr [rcx+0x10]
       add      rax, 7
 
G_M000_IG05:                ;; offset=0x0029
       add      rsp, 40
       ret      
 
G_M000_IG06:                ;; offset=0x002E
       mov      rax, -1
 
G_M000_IG07:                ;; offset=0x0038
       add      rsp, 40
       ret      
 
G_M000_IG08:                ;; offset=0x003D
       mov      rax, qword ptr [rcx+0x10]
       xor      rax, qword ptr [rcx+0x18]
       jmp      SHORT G_M000_IG05
 
G_M000_IG09:                ;; offset=0x0047
       mov      rax, qword ptr [rcx]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x20]Device:Poll():long:this
       dec      rax
       jmp      SHORT G_M000_IG05
 
G_M000_IG10:                ;; offset=0x0056
       mov      rax, qword ptr [rcx+0x18]
       lea      rax, [rax+4*rax]
       jmp      SHORT G_M000_IG05
 
RWD00  	dd	0000001Dh ; case G_M000_IG04
       	dd	00000052h ; case G_M000_IG10
       	dd	00000043h ; case G_M000_IG09
       	dd	00000039h ; case G_M000_IG08
       	dd	0000001Dh ; case G_M000_IG04

; Total bytes of code 96

; Assembly listing for method Sample:Guard(Device):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       sub      rsp, 40
 
G_M000_IG02:                ;; offset=0x0004
       cmp      qword ptr [rcx+0x10], 0
       jl       SHORT G_M000_IG04
       mov      rax, qword ptr [rcx+0x18]
 
G_M000_IG03:                ;; offset=0x000F
       add      rsp, 40
       ret      
 
G_M000_IG04:                ;; offset=0x0014
       mov      rdx, gword ptr [rcx+0x08]
       mov      ecx, 0x6812E1C0
       call     CORINFO_HELP_CHKCASTCLASS
       mov      rcx, rax
       call     CORINFO_HELP_THROW
       int3     
 
; Total bytes of code 43

; Assembly listing for method Sample:Catch(Device,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rbp based frame
; fully interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 48
       lea      rbp, [rsp+0x30]
       mov      qword ptr [rbp+0x18], rdx
 
G_M000_IG02:                ;; offset=0x000E
       mov      rax, qword ptr [rcx]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x08], rax
 
G_M000_IG03:                ;; offset=0x001C
       mov      rax, qword ptr [rbp-0x08]
 
G_M000_IG04:                ;; offset=0x0020
       add      rsp, 48
       pop      rbp
       ret      
 
G_M000_IG05:                ;; offset=0x0026
       sub      rsp, 40
 
G_M000_IG06:                ;; offset=0x002A
       mov      rdx, qword ptr [rbp+0x18]
       mov      qword ptr [rbp-0x08], rdx
       lea      rax, G_M000_IG03
 
G_M000_IG07:                ;; offset=0x0039
       add      rsp, 40
       ret      
 
; Total bytes of code 62

; Assembly listing for method Sample:Filter(Device):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rbp based frame
; fully interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 48
       lea      rbp, [rsp+0x30]
       mov      gword ptr [rbp+0x10], rcx
 
G_M000_IG02:                ;; offset=0x000E
       mov      rax, qword ptr [rcx]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x20]Device:Poll():long:this
       mov      qword ptr [rbp-0x08], rax
 
G_M000_IG03:                ;; offset=0x001C
       mov      rax, qword ptr [rbp-0x08]
 
G_M000_IG04:                ;; offset=0x0020
       add      rsp, 48
       pop      rbp
       ret      
 
G_M000_IG05:                ;; offset=0x0026
       sub      rsp, 40
 
G_M000_IG06:                ;; offset=0x002A
       mov      rdx, rcx
       mov      ecx, 0x6812E1C0
       call     CORINFO_HELP_ISINSTANCEOFCLASS
       test     rax, rax
       jne      SHORT G_M000_IG07
       xor      eax, eax
       jmp      SHORT G_M000_IG08
 
G_M000_IG07:                ;; offset=0x0040
       mov      rcx, gword ptr [rbp+0x10]
       cmp      qword ptr [rcx+0x10], 0
       setg     al
       movzx    rax, al
 
G_M000_IG08:                ;; offset=0x004F
       add      rsp, 40
       ret      
 
G_M000_IG09:                ;; offset=0x0054
       sub      rsp, 40
 
G_M000_IG10:                ;; offset=0x0058
       xor      eax, eax
       mov      qword ptr [rbp-0x08], rax
       lea      rax, G_M000_IG03
 
G_M000_IG11:                ;; offset=0x0065
       add      rsp, 40
       ret      
 
; Total bytes of code 106

; Assembly listing for method Sample:Finally(Device) (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rbp based frame
; fully interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 32
       lea      rbp, [rsp+0x20]
       mov      gword ptr [rbp+0x10], rcx
 
G_M000_IG02:                ;; offset=0x000E
       mov      rax, qword ptr [rcx]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x20]Device:Poll():long:this
       mov      rcx, gword ptr [rbp+0x10]
       mov      qword ptr [rcx+0x10], rax
 
G_M000_IG03:                ;; offset=0x0020
       call     G_M000_IG08
       nop      
 
G_M000_IG04:                ;; offset=0x0026
       add      rsp, 32
       pop      rbp
       ret      
 
G_M000_IG05:                ;; offset=0x002C
       sub      rsp, 40
 
G_M000_IG06:                ;; offset=0x0030
       xor      eax, eax
       mov      rcx, gword ptr [rbp+0x10]
       mov      qword ptr [rcx+0x18], rax
       lea      rax, G_M000_IG10
 
G_M000_IG07:                ;; offset=0x0041
       add      rsp, 40
       ret      
 
G_M000_IG08:                ;; offset=0x0046
       sub      rsp, 40
 
G_M000_IG09:                ;; offset=0x004A
       mov      rcx, gword ptr [rbp+0x10]
       mov      rax, qword ptr [rcx]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x20]Device:Poll():long:this
       nop      
 
G_M000_IG10:                ;; offset=0x0059
       add      rsp, 40
       ret      
 
; Total bytes of code 94

; Assembly listing for method Sample:Forward(long,IMeter):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; fully interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       mov      r11, rdx
 
G_M000_IG02:                ;; offset=0x0003
       lea      rdx, [rcx+0x01]
       mov      rcx, r11
       mov      r11d, 0x1AE00E0
       cmp      dword ptr [rcx], ecx
 
G_M000_IG03:                ;; offset=0x0012
       tail.jmp [r11]IMeter:Read(long):long:this
 
; Total bytes of code 21

; Assembly listing for method Sample:Measure(IMeter,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbx
       sub      rsp, 32
       mov      rbx, rdx
 
G_M000_IG02:                ;; offset=0x0008
       mov      rdx, rbx
       mov      r11d, 0x1AE00E8
       call     [r11]IMeter:Read(long):long:this
       add      rax, rbx
 
G_M000_IG03:                ;; offset=0x0017
       add      rsp, 32
       pop      rbx
       ret      
 
; Total bytes of code 29

; Assembly listing for method Sample:Indirect(ptr,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       sub      rsp, 40
       mov      rax, rcx
       mov      r8, rdx
 
G_M000_IG02:                ;; offset=0x000A
       lea      rdx, [r8+0x01]
       mov      rcx, r8
       mov      r8d, 3
       call     rax
       inc      rax
 
G_M000_IG03:                ;; offset=0x001C
       add      rsp, 40
       ret      
 
; Total bytes of code 33

; Assembly listing for method Sample:Spans(Device,System.ReadOnlySpan`1[char]):int (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       sub      rsp, 40
 
G_M000_IG02:                ;; offset=0x0004
       mov      r8d, 10
       mov      rax, qword ptr [rcx]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x38]Device:Parse(System.ReadOnlySpan`1[char],int):int:this
       inc      eax
 
G_M000_IG03:                ;; offset=0x0016
       add      rsp, 40
       ret      
 
; Total bytes of code 27

; Assembly listing for method Sample:Adopt(Device,System.Object) (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
 
G_M000_IG02:                ;; offset=0x0000
       lea      rcx, bword ptr [rcx+0x08]
       call     CORINFO_HELP_ASSIGN_REF
       nop      
 
G_M000_IG03:                ;; offset=0x000A
       ret      
 
; Total bytes of code 11

; Assembly listing for method Sample:Clear(Device,Device) (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
 
G_M000_IG02:                ;; offset=0x0000
       xor      rax, rax
       mov      gword ptr [rcx+0x08], rax
 
G_M000_IG03:                ;; offset=0x0006
       mov      gword ptr [rdx+0x08], rax
 
G_M000_IG04:                ;; offset=0x000A
       ret      
 
; Total bytes of code 11

; Assembly listing for method Sample:Escape(Device,long,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       sub      rsp, 72
       vxorps   xmm4, xmm4, xmm4
       vmovdqu  ymmword ptr [rsp+0x20], ymm4
       xor      eax, eax
       mov      qword ptr [rsp+0x40], rax
 
G_M000_IG02:                ;; offset=0x0015
       mov      qword ptr [rsp+0x20], rdx
       mov      qword ptr [rsp+0x28], r8
       mov      qword ptr [rsp+0x30], rdx
       mov      qword ptr [rsp+0x38], r8
       mov      qword ptr [rsp+0x40], rdx
       lea      rdx, [rsp+0x20]
       mov      rax, qword ptr [rcx]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x30]Device:Adjust(byref):this
       mov      rax, qword ptr [rsp+0x28]
       add      rax, qword ptr [rsp+0x40]
 
G_M000_IG03:                ;; offset=0x0047
       add      rsp, 72
       ret      
 
; Total bytes of code 76

; Assembly listing for method Sample:Scratch(Device,int):int (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rbp based frame
; partially interruptible
; No PGO data
; 0 inlinees with PGO data; 2 single block inlinees; 1 inlinees without PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       push     rbx
       sub      rsp, 56
       lea      rbp, [rsp+0x20]
       xor      eax, eax
       mov      qword ptr [rbp+0x08], rax
       mov      qword ptr [rbp+0x10], rax
       mov      rax, 0x1CDA54725136
       mov      qword ptr [rbp], rax
       mov      ebx, edx
 
G_M000_IG02:                ;; offset=0x0025
       mov      eax, ebx
       mov      r8d, 2
       mul      rdx:rax, r8
       jb       SHORT G_M000_IG08
       mov      rdx, rax
       test     rdx, rdx
       je       SHORT G_M000_IG04
       add      rdx, 15
       shr      rdx, 4
       add      rsp, 32
 
G_M000_IG03:                ;; offset=0x0046
       push     0
       push     0
       dec      rdx
       jne      SHORT G_M000_IG03
       sub      rsp, 32
       lea      rdx, [rsp+0x20]
 
G_M000_IG04:                ;; offset=0x0058
       test     ebx, ebx
       jl       SHORT G_M000_IG07
       mov      bword ptr [rbp+0x08], rdx
       mov      dword ptr [rbp+0x10], ebx
       lea      rdx, [rbp+0x08]
       mov      r8d, 16
       mov      rax, qword ptr [rcx]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x38]Device:Parse(System.ReadOnlySpan`1[char],int):int:this
       add      eax, ebx
       mov      r8, 0x1CDA54725136
       cmp      qword ptr [rbp], r8
       je       SHORT G_M000_IG05
       call     CORINFO_HELP_FAIL_FAST
 
G_M000_IG05:                ;; offset=0x008E
       nop      
 
G_M000_IG06:                ;; offset=0x008F
       lea      rsp, [rbp+0x18]
       pop      rbx
       pop      rbp
       ret      
 
G_M000_IG07:                ;; offset=0x0096
; Assembly listing for method Sample:Scratch(Device,int):int (MinOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; MinOpts code
; rbp based frame
; partially interruptible
; compiling with minopt

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 128
       lea      rbp, [rsp+0x20]
       xor      eax, eax
       mov      qword ptr [rbp+0x08], rax
       vxorps   xmm4, xmm4, xmm4
       vmovdqu  ymmword ptr [rbp+0x10], ymm4
       vmovdqu  ymmword ptr [rbp+0x30], ymm4
       vmovdqa  xmmword ptr [rbp+0x50], xmm4
       mov      rax, 0x1CDA54725136
       mov      qword ptr [rbp], rax
       mov      gword ptr [rbp+0x70], rcx
       mov      dword ptr [rbp+0x78], edx
 
G_M000_IG02:                ;; offset=0x003B
       mov      eax, dword ptr [rbp+0x78]
       mov      dword ptr [rbp+0x4C], eax
       mov      eax, dword ptr [rbp+0x4C]
       mov      eax, eax
       mov      ecx, 2
       mov      ecx, ecx
       mul      rdx:rax, rcx
       jb       G_M000_IG12
       mov      rdx, rax
       test     rdx, rdx
       je       SHORT G_M000_IG04
       add      rdx, 15
       shr      rdx, 4
       add      rsp, 32
 
G_M000_IG03:                ;; offset=0x006A
       push     0
       push     0
       dec      rdx
       jne      SHORT G_M000_IG03
       sub      rsp, 32
       lea      rdx, [rsp+0x20]
 
G_M000_IG04:                ;; offset=0x007C
       lea      rcx, [rbp+0x38]
       mov      r8d, dword ptr [rbp+0x4C]
       call     [System.Span`1[char]:.ctor(ptr,int):this]
 
G_M000_IG05:                ;; offset=0x008B
       vmovdqu  xmm0, xmmword ptr [rbp+0x38]
       vmovdqu  xmmword ptr [rbp+0x50], xmm0
 
G_M000_IG06:                ;; offset=0x0095
       vmovdqu  xmm0, xmmword ptr [rbp+0x50]
       vmovdqu  xmmword ptr [rbp+0x18], xmm0
 
G_M000_IG07:                ;; offset=0x009F
       lea      rdx, [rbp+0x18]
       lea      rcx, [rbp+0x28]
       call     [System.Span`1[char]:op_Implicit(System.Span`1[char]):System.ReadOnlySpan`1[char]]
 
G_M000_IG08:                ;; offset=0x00AE
       vmovdqu  xmm0, xmmword ptr [rbp+0x28]
       vmovdqu  xmmword ptr [rbp+0x08], xmm0
 
G_M000_IG09:                ;; offset=0x00B8
       lea      rdx, [rbp+0x08]
       mov      rcx, gword ptr [rbp+0x70]
       mov      r8d, 16
       mov      rax, gword ptr [rbp+0x70]
       mov      rax, qword ptr [rax]
       mov      rax, qword ptr [rax+0x40]
       call     [rax+0x38]Device:Parse(System.ReadOnlySpan`1[char],int):int:this
       add      eax, dword ptr [rbp+0x78]
       mov      r8, 0x1CDA54725136
       cmp      qword ptr [rbp], r8
       je       SHORT G_M000_IG10
       call     CORINFO_HELP_FAIL_FAST
 
G_M000_IG10:                ;; offset=0x00EC
       nop      
 
G_M000_IG11:                ;; offset=0x00ED
       lea      rsp, [rbp+0x60]
       pop      rbp
       ret      
 
G_M000_IG12:                ;; offset=0x00F3
       call     CORINFO_HELP_OVERFLOW
       int3     
 
; Total bytes of code 249

; Assembly listing for method Sample:Clamp(System.Runtime.Intrinsics.Vector512`1[int],System.Runtime.Intrinsics.Vector512`1[int]):System.Runtime.Intrinsics.Vector512`1[int] (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data
; 0 inlinees with PGO data; 26 single block inlinees; 6 inlinees without PGO data

G_M000_IG01:                ;; offset=0x0000
       sub      rsp, 24
       vmovaps  xmmword ptr [rsp], xmm6
 
G_M000_IG02:                ;; offset=0x0009
       vmovups  ymm0, ymmword ptr [r8]
       vmovups  ymm1, ymmword ptr [r8+0x20]
       vmovups  ymm2, ymmword ptr [rdx]
       vmovups  ymm3, ymmword ptr [rdx+0x20]
       vpcmpgtd ymm4, ymm0, ymm2
       vpcmpgtd ymm5, ymm1, ymm3
       vpaddd   ymm2, ymm2, ymm2
       vpaddd   ymm3, ymm3, ymm3
       vpand    ymm2, ymm4, ymm2
       vpand    ymm3, ymm5, ymm3
       vpcmpeqd ymm6, ymm6, ymm6
       vpxor    ymm4, ymm6, ymm4
       vpcmpeqd ymm6, ymm6, ymm6
       vpxor    ymm5, ymm6, ymm5
       vpand    ymm0, ymm4, ymm0
       vpand    ymm1, ymm5, ymm1
       vpor     ymm0, ymm2, ymm0
       vpor     ymm1, ymm3, ymm1
       vmovups  ymmword ptr [rcx], ymm0
       vmovups  ymmword ptr [rcx+0x20], ymm1
       mov      rax, rcx
 
G_M000_IG03:                ;; offset=0x0061
       vzeroupper 
       vmovaps  xmm6, xmmword ptr [rsp]
       add      rsp, 24
       ret      
 
; Total bytes of code 110

; Assembly listing for method Sample:Direct(long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; FullOpts code
; optimized code
; rsp based frame
; partially interruptible
; No PGO data

G_M000_IG01:                ;; offset=0x0000
       push     rbx
       sub      rsp, 32
       mov      rbx, rcx
 
G_M000_IG02:                ;; offset=0x0008
       vmovsd   xmm1, qword ptr [reloc @RWD00]
       mov      rcx, rbx
; Assembly listing for method Sample:Direct(long):long (MinOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; MinOpts code
; rbp based frame
; partially interruptible
; compiling with minopt

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 32
       lea      rbp, [rsp+0x20]
       mov      qword ptr [rbp+0x10], rcx
 
G_M000_IG02:                ;; offset=0x000E
       vmovsd   xmm1, qword ptr [reloc @RWD00]
       mov      rcx, qword ptr [rbp+0x10]
       call     [Sample:Opaque(long,double):long]
       add      rax, qword ptr [rbp+0x10]
 
G_M000_IG03:                ;; offset=0x0025
       add      rsp, 32
       pop      rbp
       ret      
 
RWD00  	dq	4004000000000000h	;          2.5

; Total bytes of code 43

; Assembly listing for method Sample:Opaque(long,double):long (MinOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; MinOpts code
; rbp based frame
; partially interruptible
; compiling with minopt

G_M000_IG01:                ;; offset=0x0000
       push     rbp
       sub      rsp, 16
       lea      rbp, [rsp+0x10]
       mov      qword ptr [rbp+0x10], rcx
       vmovsd   qword ptr [rbp+0x18], xmm1
 
G_M000_IG02:                ;; offset=0x0013
       vxorps   xmm0, xmm0, xmm0
       vcvtsi2sd xmm0, xmm0, qword ptr [rbp+0x10]
       vmulsd   xmm0, xmm0, qword ptr [rbp+0x18]
       vmovaps  xmmword ptr [rbp-0x10], xmm0
       vmovaps  xmm0, xmmword ptr [rbp-0x10]
       vcmpordsd xmm0, xmm0, qword ptr [rbp-0x10]
       vandpd   xmm0, xmm0, xmmword ptr [rbp-0x10]
       mov      rax, 0x7FFFFFFFFFFFFFFF
       vcvttsd2si rcx, xmm0
       vmovaps  xmm0, xmmword ptr [rbp-0x10]
       vucomisd xmm0, qword ptr [reloc @RWD00]
       cmovb    rax, rcx
 
G_M000_IG03:                ;; offset=0x0057
       add      rsp, 16
       pop      rbp
       ret      
 
RWD00  	dq	43E0000000000000h

; Total bytes of code 93

