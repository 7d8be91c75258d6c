; Assembly listing for method Sample:Finally(Device) (FullOpts)
; Emitting BLENDED_CODE for generic ARM64 on Unix
; optimized code
; fp based frame
G_M000_IG01:
 stp fp, lr, [sp, #-0x20]!
 mov fp, sp
 str x0, [fp, #0x18]
G_M000_IG02:
 ldr x1, [x0]
 ldr x1, [x1, #0x40]
 ldr x1, [x1, #0x20]
 blr x1
 ldr x1, [fp, #0x18]
 str x0, [x1, #0x10]
G_M000_IG03:
 bl G_M000_IG08
 nop 
G_M000_IG04:
 ldp fp, lr, [sp], #0x20
 ret lr
G_M000_IG05:
 stp fp, lr, [sp, #-0x10]!
G_M000_IG06:
 ldr x0, [fp, #0x18]
 str xzr, [x0, #0x18]
 adr x0, [G_M000_IG10]
G_M000_IG07:
 ldp fp, lr, [sp], #0x10
 ret lr
G_M000_IG08:
 stp fp, lr, [sp, #-0x10]!
G_M000_IG09:
 ldr x0, [fp, #0x18]
 ldr x1, [x0]
 ldr x1, [x1, #0x40]
 ldr x1, [x1, #0x20]
 blr x1
 nop 
G_M000_IG10:
 ldp fp, lr, [sp], #0x10
 ret lr
; Total bytes of code 112
