; Assembly listing for method Sample:Escape(Device,long,long):long (FullOpts)
; Emitting BLENDED_CODE for generic ARM64 on Unix
; optimized code
; fp based frame
G_M000_IG01:
 stp fp, lr, [sp, #-0x40]!
 mov fp, sp
 add x9, fp, #24
 movi v16.16b, #0
 stp q16, q16, [x9]
 str xzr, [x9, #0x20]
G_M000_IG02:
 stp x1, x2, [fp, #0x18]
 stp x1, x2, [fp, #0x28]
 str x1, [fp, #0x38]
 add x1, fp, #24
 ldr x2, [x0]
 ldr x2, [x2, #0x40]
 ldr x2, [x2, #0x30]
 blr x2
 ldr x0, [fp, #0x20]
 ldr x1, [fp, #0x38]
 add x0, x0, x1
G_M000_IG03:
 ldp fp, lr, [sp], #0x40
 ret lr
; Total bytes of code 76
