; Assembly listing for method Sample:F() (FullOpts)
; Emitting BLENDED_CODE for generic X64 on Unix
; optimized code
G_M000_IG01:
 ret
; Total bytes of code 1
