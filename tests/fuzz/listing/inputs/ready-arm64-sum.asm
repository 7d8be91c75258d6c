; Assembly listing for method Sample:Sum(int[],int):long (FullOpts)
; Emitting BLENDED_CODE for generic ARM64 on Windows
; ReadyToRun compilation
; optimized code
; fp based frame
G_M000_IG01:
 stp fp, lr, [sp, #-0x10]!
 mov fp, sp
G_M000_IG02:
 mov x2, xzr
 mov w3, wzr
 cmp w1, #0
 ble G_M000_IG05
G_M000_IG03:
 cbz x0, G_M000_IG07
 ldr w4, [x0, #0x08]
 cmp w4, w1
 blt G_M000_IG07
 add x4, x0, #16
G_M000_IG04:
 ldr w0, [x4, w3, UXTW #2]
 add x2, x2, w0, SXTW
 add w3, w3, #3
 cmp w3, w1
 blt G_M000_IG04
G_M000_IG05:
 mov x0, x2
G_M000_IG06:
 ldp fp, lr, [sp], #0x10
 ret lr
G_M000_IG07:
 ldr w4, [x0, #0x08]
 cmp w3, w4
 bhs G_M000_IG08
 add x4, x0, #16
 ldr w4, [x4, w3, UXTW #2]
 add x2, x2, w4, SXTW
 add w3, w3, #3
 cmp w3, w1
 blt G_M000_IG07
 b G_M000_IG05
G_M000_IG08:
 adrp x0, [HIGH RELOC #0x4200F8]
 add x0, x0, [LOW RELOC #0x4200F8]
 ldr x0, [x0]
 blr x0
 brk #0
; Total bytes of code 136
