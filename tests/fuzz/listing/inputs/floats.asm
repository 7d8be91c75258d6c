; Assembly listing for method Sample:Floats(Device,double,double):double (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
; rbp based frame
G_M000_IG01:
 push rbp
 sub rsp, 16
 lea rbp, [rsp+0x10]
 vmovaps xmm2, xmm1
G_M000_IG02:
 vmovsd qword ptr [rbp-0x08], xmm0
 vmovaps xmm1, xmm0
 vmovsd qword ptr [rbp-0x10], xmm2
 vmovaps xmm0, xmm2
 mov esi, 1
 mov edx, 2
 mov rax, qword ptr [rdi]
 mov rax, qword ptr [rax+0x40]
 call [rax+0x28]Device:Blend(int,double,long,double):double:this
 vmulsd xmm0, xmm0, qword ptr [rbp-0x08]
 vaddsd xmm0, xmm0, qword ptr [rbp-0x10]
G_M000_IG03:
 add rsp, 16
 pop rbp
 ret
; Total bytes of code 68
