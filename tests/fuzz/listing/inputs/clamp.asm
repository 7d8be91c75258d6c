; Assembly listing for method Sample:Clamp(System.Runtime.Intrinsics.Vector512`1[int],System.Runtime.Intrinsics.Vector512`1[int]):System.Runtime.Intrinsics.Vector512`1[int] (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
G_M000_IG01:
 vmovups zmm0, zmmword ptr [rsp+0x08]
 vmovups zmm1, zmmword ptr [rsp+0x48]
G_M000_IG02:
 vpcmpltd k1, zmm0, zmm1
 vpaddd zmm1 {k1}, zmm0, zmm0
 vmovups zmmword ptr [rdi], zmm1
 mov rax, rdi
G_M000_IG03:
 vzeroupper
 ret
; Total bytes of code 48
