; Assembly listing for method Sample:Clamp(System.Runtime.Intrinsics.Vector512`1[int],System.Runtime.Intrinsics.Vector512`1[int]):System.Runtime.Intrinsics.Vector512`1[int] (FullOpts)
; Emitting BLENDED_CODE for generic ARM64 on Unix
; optimized code
; fp based frame
G_M000_IG01:
 stp fp, lr, [sp, #-0x10]!
 mov fp, sp
G_M000_IG02:
 cmgt v16.4s, v4.4s, v0.4s
 cmgt v17.4s, v5.4s, v1.4s
 cmgt v18.4s, v6.4s, v2.4s
 cmgt v19.4s, v7.4s, v3.4s
 add v0.4s, v0.4s, v0.4s
 add v1.4s, v1.4s, v1.4s
 add v2.4s, v2.4s, v2.4s
 add v3.4s, v3.4s, v3.4s
 and v0.4s, v0.4s, v16.4s
 and v1.4s, v1.4s, v17.4s
 and v2.4s, v2.4s, v18.4s
 and v3.4s, v3.4s, v19.4s
 mvn v16.16b, v16.16b
 mvn v17.16b, v17.16b
 mvn v18.16b, v18.16b
 mvn v19.16b, v19.16b
 and v16.4s, v4.4s, v16.4s
 and v17.4s, v5.4s, v17.4s
 and v18.4s, v6.4s, v18.4s
 and v19.4s, v7.4s, v19.4s
 orr v0.4s, v0.4s, v16.4s
 orr v1.4s, v1.4s, v17.4s
 orr v2.4s, v2.4s, v18.4s
 orr v3.4s, v3.4s, v19.4s
G_M000_IG03:
 ldp fp, lr, [sp], #0x10
 ret lr
; Total bytes of code 112
