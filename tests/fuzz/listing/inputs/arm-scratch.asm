; Assembly listing for method Sample:Scratch(Device,int):int (FullOpts)
; Emitting BLENDED_CODE for generic ARM - Unix
; optimized code
; r11 based frame
G_M000_IG01:
 push {r2,r3,r4,r9,r11,lr}
 mov r9, sp
 add r11, sp, 16
 movw r2, 0x541c
 movt r2, 0x10
 str r2, [r9+0x04]
 mov r4, r1
G_M000_IG02:
 mov r1, r4
 movs r2, 2
 umull r2, r3, r1, r2
 cmp r3, 0
 bne SHORT G_M000_IG06
 tst r2, r2
 beq SHORT G_M000_IG04
 adds r2, 7
 bic r2, r2, 7
 movs r3, 0
G_M000_IG03:
 push {r3}
 push {r3}
 subs r2, 8
 bne SHORT G_M000_IG03
 mov r2, sp
G_M000_IG04:
 cmp r1, 0
 blt SHORT G_M000_IG07
 mov r1, r2
 mov r2, r4
 movs r3, 16
 ldr lr, [r0]
 ldr lr, [lr+0x28]
 ldr lr, [lr+0x1C]
 blx lr		// Device:Parse(System.ReadOnlySpan`1[ushort],int):int:this
 adds r0, r0, r4
 movw r12, 0x541c
 movt r12, 0x10
 ldr lr, [r9+0x04]
 cmp r12, lr
 beq SHORT G_M000_IG05
 movw r12, 0xe389
 movt r12, 0x3f19
 blx r12		// CORINFO_HELP_FAIL_FAST
G_M000_IG05:
 mov sp, r9
 pop {r2,r3,r4,r9,r11,pc}
G_M000_IG06:
 movw r3, 0xdd35
 movt r3, 0x3f19
 blx r3		// CORINFO_HELP_OVERFLOW
G_M000_IG07:
 movw r3, 0x4030
 movt r3, 0x3921
 ldr r3, [r3]
 blx r3		// System.ThrowHelper:ThrowArgumentOutOfRangeException()
 bkpt 
; Total bytes of code 140
