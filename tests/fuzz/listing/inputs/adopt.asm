; Assembly listing for method Sample:Adopt(Device,System.Object) (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
G_M000_IG01:
G_M000_IG02:
 lea rdi, bword ptr [rdi+0x08]
 call CORINFO_HELP_ASSIGN_REF
 nop
G_M000_IG03:
 ret
; Total bytes of code 11
