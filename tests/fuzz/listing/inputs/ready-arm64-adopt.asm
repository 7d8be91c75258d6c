; Assembly listing for method Sample:Adopt(Device,System.Object) (FullOpts)
; Emitting BLENDED_CODE for generic ARM64 on Windows
; ReadyToRun compilation
; optimized code
; fp based frame
G_M000_IG01:
 stp fp, lr, [sp, #-0x10]!
 mov fp, sp
G_M000_IG02:
 add x14, x0, #8
 mov x15, x1
 adrp x12, [HIGH RELOC #0x420398]
 add x12, x12, [LOW RELOC #0x420398]
 ldr x12, [x12]
 blr x12
G_M000_IG03:
 ldp fp, lr, [sp], #0x10
 ret lr
; Total bytes of code 40
