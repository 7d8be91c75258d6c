; Assembly listing for method Sample:F() (FullOpts)
; Emitting BLENDED_CODE for generic ARM64 on Unix
; Total bytes of code 4
