; Assembly listing for method Sample:Escape(Device,long,long):long (FullOpts)
; Emitting BLENDED_CODE for generic ARM - Unix
; optimized code
; r11 based frame
G_M000_IG01:
 push {r4,r5,r11,lr}
 sub sp, 56
 add r11, sp, 64
 sub r5, r11, 56
 mov r12, 5
 movs r1, 0
 movs r4, 0
 stm r5!, {r1,r4}
 subs r12, r12, 1
 bhi SHORT pc-8 (-3 instructions)
 str r2, [sp+0x30]
 str r3, [sp+0x34]
G_M000_IG02:
 ldr r1, [sp+0x30]
 ldr r3, [sp+0x34]
 str r1, [sp+0x08]
 str r3, [sp+0x0C]
 ldr r1, [sp+0x48]
 ldr r3, [sp+0x4C]
 str r1, [sp+0x10]
 str r3, [sp+0x14]
 ldr r1, [sp+0x30]
 ldr r3, [sp+0x34]
 str r1, [sp+0x18]
 str r3, [sp+0x1C]
 ldr r1, [sp+0x48]
 ldr r3, [sp+0x4C]
 str r1, [sp+0x20]
 str r3, [sp+0x24]
 ldr r1, [sp+0x30]
 ldr r3, [sp+0x34]
 str r1, [sp+0x28]
 str r3, [sp+0x2C]
 add r1, sp, 8
 ldr r3, [r0]
 ldr r3, [r3+0x28]
 ldr r3, [r3+0x18]
 blx r3		// Device:Adjust(byref):this
 ldr r1, [sp+0x10]
 ldr r0, [sp+0x14]
 str r0, [sp+0x04]
 ldr r3, [sp+0x28]
 ldr r2, [sp+0x2C]
 adds r0, r1, r3
 ldr r1, [sp+0x04]
 adcs r1, r2
G_M000_IG03:
 add sp, 56
 pop {r4,r5,r11,pc}
; Total bytes of code 106
