; Assembly listing for method Sample:Filter(Device):long (FullOpts)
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
 str r0, [sp+0x08]
 str r1, [sp+0x0C]
G_M000_IG03:
 ldr r0, [sp+0x08]
 ldr r1, [sp+0x0C]
G_M000_IG04:
 add sp, 24
 pop {r11,pc}
G_M000_IG05:
 push {r2,r3,r11,lr}
 ldr r1, [r1-0x0C]
 str r1, [sp+0x04]
 sub r11, r1, 8
G_M000_IG06:
 mov r1, r0
 movw r0, 0x16a8
 movt r0, 0x3903
 movw r3, 0xabf4
 movt r3, 0x3920
 ldr r3, [r3]
 blx r3		// CORINFO_HELP_ISINSTANCEOFCLASS
 cmp r0, 0
 bne SHORT G_M000_IG07
 movs r0, 0
 b SHORT G_M000_IG09
G_M000_IG07:
 ldr r0, [r11-0x14]
 adds r0, 8
 ldr r3, [r0]
 ldr r0, [r0+0x04]
 movs r2, 0
 cmp r3, 1
 sbcs r0, r2
 bge SHORT G_M000_IG08
 movs r0, 0
 b SHORT G_M000_IG09
G_M000_IG08:
 movs r0, 1
G_M000_IG09:
 pop {r2,r3,r11,pc}
G_M000_IG10:
 push {r2,r3,r11,lr}
 add r3, r11, 8
 str r3, [sp+0x04]
G_M000_IG11:
 movs r3, 0
 movs r2, 0
 str r3, [r11-0x10]
 str r2, [r11-0x0C]
 movw r0, LOW ADDRESS G_M000_IG03
 movt r0, HIGH ADDRESS G_M000_IG03
G_M000_IG12:
 pop {r2,r3,r11,pc}
; Total bytes of code 144
