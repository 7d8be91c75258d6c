; Assembly listing for method Sample:Floats(Device,double,double):double (FullOpts)
; Emitting BLENDED_CODE for generic X86 on Windows
; ReadyToRun compilation
; optimized code
; ebp based frame
G_M000_IG01:
 push ebp
 mov ebp, esp
 sub esp, 8
 movsd xmm0, qword ptr [ebp+0x10]
 movsd xmm1, qword ptr [ebp+0x08]
G_M000_IG02:
 movsd qword ptr [ebp+0x08], xmm1
 sub esp, 8
 movsd qword ptr [esp], xmm1
 push 0
 push 2
 movsd qword ptr [ebp+0x10], xmm0
 sub esp, 8
 movsd qword ptr [esp], xmm0
 mov edx, 1
 cmp dword ptr [ecx], ecx
 call [Device:Blend(int,double,long,double):double:this]
 fstp qword ptr [ebp-0x08]
 movsd xmm0, qword ptr [ebp-0x08]
 mulsd xmm0, qword ptr [ebp+0x10]
 addsd xmm0, qword ptr [ebp+0x08]
 movsd qword ptr [ebp-0x08], xmm0
 fld qword ptr [ebp-0x08]
G_M000_IG03:
 mov esp, ebp
 pop ebp
 ret 16
; Total bytes of code 91
