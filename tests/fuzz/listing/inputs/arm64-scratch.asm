; Assembly listing for method Sample:Scratch(Device,int):int (FullOpts)
; Emitting BLENDED_CODE for generic ARM64 on Unix
; optimized code
; fp based frame
G_M000_IG01:
 sub sp, sp, #32
 str x19, [sp, #0x08]
 stp fp, lr, [sp, #0x10]
 add fp, sp, #16
 movz x2, #0x3FB8
 movk x2, #16 LSL #16
 str x2, [fp, #-0x10]
 mov w19, w1
G_M000_IG02:
 mov w1, #2
 umull x1, w19, w1
 tst x1, x1
 beq G_M000_IG04
 add x1, x1, #15
 and x1, x1, #-16
G_M000_IG03:
 stp xzr, xzr, [sp, #-0x10]!
 subs x1, x1, #16
 bne G_M000_IG03
 mov x1, sp
G_M000_IG04:
 tbnz w19, #31, G_M000_IG06
 mov w2, w19
 mov w3, #16
 ldr x4, [x0]
 ldr x4, [x4, #0x40]
 ldr x4, [x4, #0x38]
 blr x4
 add w0, w0, w19
 movz xip0, #0x3FB8
 movk xip0, #16 LSL #16
 ldr xip1, [fp, #-0x10]
 cmp xip0, xip1
 beq G_M000_IG05
 bl CORINFO_HELP_FAIL_FAST
G_M000_IG05:
 sub sp, fp, #16
 ldp fp, lr, [sp, #0x10]
 ldr x19, [sp, #0x08]
 add sp, sp, #32
 ret lr
G_M000_IG06:
 movz x0, #0xD398
 movk x0, #0x494 LSL #16
 movk x0, #85 LSL #32
 ldr x0, [x0]
 blr x0
 brk #0
; Total bytes of code 172
