; Assembly listing for method Sample:Choose(Device,int):long (FullOpts)
; Emitting BLENDED_CODE for generic ARM64 on Unix
; optimized code
; fp based frame
G_M000_IG01:
 stp fp, lr, [sp, #-0x10]!
 mov fp, sp
G_M000_IG02:
 cmp w1, #4
 bhi G_M000_IG06
G_M000_IG03:
 mov w1, w1
 adr x2, [@RWD00]
 ldr w2, [x2, x1, LSL #2]
 adr x3, [G_M000_IG02]
 add x2, x2, x3
 br x2
G_M000_IG04:
 ldr x0, [x0, #0x10]
 add x0, x0, #7
G_M000_IG05:
 ldp fp, lr, [sp], #0x10
 ret lr
G_M000_IG06:
 movn x0, #0
G_M000_IG07:
 ldp fp, lr, [sp], #0x10
 ret lr
G_M000_IG08:
 ldp x1, x0, [x0, #0x10]
 eor x0, x1, x0
 b G_M000_IG05
G_M000_IG09:
 ldr x1, [x0]
 ldr x1, [x1, #0x40]
 ldr x1, [x1, #0x20]
 blr x1
 sub x0, x0, #1
 b G_M000_IG05
G_M000_IG10:
 ldr x0, [x0, #0x18]
 mov x1, #5
 mul x0, x0, x1
 b G_M000_IG05
RWD00 	dd	00000020h ; case G_M000_IG04
 	dd	00000060h ; case G_M000_IG10
 	dd	00000048h ; case G_M000_IG09
 	dd	0000003Ch ; case G_M000_IG08
 	dd	00000020h ; case G_M000_IG04
; Total bytes of code 120
