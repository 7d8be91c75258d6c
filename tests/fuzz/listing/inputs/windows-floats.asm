; Assembly listing for method Sample:Floats(Device,double,double):double (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX on Windows
; optimized code
G_M000_IG01:
 sub rsp, 40
G_M000_IG02:
 vmovsd qword ptr [rsp+0x38], xmm1
 vmovsd qword ptr [rsp+0x20], xmm1
 vmovsd qword ptr [rsp+0x40], xmm2
 mov edx, 1
 mov r9d, 2
 mov rax, qword ptr [rcx]
 mov rax, qword ptr [rax+0x40]
 call [rax+0x28]Device:Blend(int,double,long,double):double:this
 vmulsd xmm0, xmm0, qword ptr [rsp+0x38]
 vaddsd xmm0, xmm0, qword ptr [rsp+0x40]
G_M000_IG03:
 add rsp, 40
 ret
; Total bytes of code 60
