; Assembly listing for method Sample:Forward(long,IMeter):long (FullOpts)
; Emitting BLENDED_CODE for generic ARM64 on Windows
; ReadyToRun compilation
; optimized code
; fp based frame
G_M000_IG01:
 stp fp, lr, [sp, #-0x10]!
 mov fp, sp
 mov x11, x1
G_M000_IG02:
 add x1, x0, #1
 mov x0, x11
 adrp x11, [HIGH RELOC #0x4202E0]
 add x11, x11, [LOW RELOC #0x4202E0]
 ldr wzr, [x0]
 ldr x2, [x11]
G_M000_IG03:
 ldp fp, lr, [sp], #0x10
 br x2
; Total bytes of code 44
