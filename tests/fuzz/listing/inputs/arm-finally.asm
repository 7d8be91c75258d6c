; Assembly listing for method Sample:Finally(Device) (FullOpts)
; Emitting BLENDED_CODE for generic ARM - Unix
; optimized code
; r11 based frame
G_M000_IG01:
 push {r11,lr}
 sub sp, 24
 add r11, sp, 24
 add r1, sp, 32
 str r1, [sp+0x14]
 str r0, [sp+0x04]
G_M000_IG02:
 ldr r3, [r0]
 ldr r3, [r3+0x28]
 ldr r3, [r3+0x10]
 blx r3		// Device:Poll():long:this
 ldr r3, [sp+0x04]
 add r2, r3, 8
 str r0, [r2]
 str r1, [r2+0x04]
 movw lr, LOW ADDRESS G_M000_IG04
 movt lr, HIGH ADDRESS G_M000_IG04
 b SHORT G_M000_IG09
G_M000_IG03:
 nop 
G_M000_IG04:
 add sp, 24
 pop {r11,pc}
G_M000_IG05:
 push {r2,r3,r11,lr}
 add r3, r11, 8
 str r3, [sp+0x04]
G_M000_IG06:
 ldr r0, [r11-0x14]
 add r3, r0, 16
 movs r2, 0
 str r2, [r3]
G_M000_IG07:
 str r2, [r3+0x04]
 movw r0, LOW ADDRESS G_M000_IG11
 movt r0, HIGH ADDRESS G_M000_IG11
G_M000_IG08:
 pop {r2,r3,r11,pc}
G_M000_IG09:
 push {r2,r3,r11,lr}
 add r3, r11, 8
 str r3, [sp+0x04]
G_M000_IG10:
 ldr r0, [r11-0x14]
 ldr r3, [r0]
 ldr r3, [r3+0x28]
 ldr r3, [r3+0x10]
 blx r3		// Device:Poll():long:this
G_M000_IG11:
 pop {r2,r3,r11,pc}
; Total bytes of code 114
