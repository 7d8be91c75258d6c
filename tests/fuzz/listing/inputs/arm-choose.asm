; Assembly listing for method Sample:Choose(Device,int):long (FullOpts)
; Emitting BLENDED_CODE for generic ARM - Unix
; optimized code
; r11 based frame
G_M000_IG01:
 push {r11,lr}
 sub sp, 16
 add r11, sp, 16
G_M000_IG02:
 cmp r1, 4
 bhi SHORT G_M000_IG10
 movw r2, LOW ADDRESS J_M000_DS00
 movt r2, HIGH ADDRESS J_M000_DS00
 J_M000_DS00 LABEL DWORD
 DD G_M000_IG03
 DD G_M000_IG04
 DD G_M000_IG05
 DD G_M000_IG06
 DD G_M000_IG07
 ldr pc, [r2+4*r1]
G_M000_IG03:
 adds r0, 8
 ldr r1, [r0]
 ldr r0, [r0+0x04]
 movs r2, 7
 movs r3, 0
 adds lr, r1, r2
 adc r1, r0, r3
 b SHORT G_M000_IG08
G_M000_IG04:
 add r1, r0, 16
 ldr r0, [r1]
 ldr r1, [r1+0x04]
 movs r2, 5
 movs r3, 0
 movw lr, 0x4e1d
 movt lr, 0x3f19
 blx lr		// CORINFO_HELP_LMUL
 mov lr, r0
 b SHORT G_M000_IG08
G_M000_IG05:
 ldr r3, [r0]
 ldr r3, [r3+0x28]
 ldr r3, [r3+0x10]
 blx r3		// Device:Poll():long:this
 movs r3, 1
 movs r2, 0
 subs lr, r0, r3
 sbcs r1, r2
 b SHORT G_M000_IG08
G_M000_IG06:
 add lr, r0, 8
 ldr r1, [lr]
 ldr r3, [lr+0x04]
 adds r0, 16
 ldr r2, [r0]
 ldr r0, [r0+0x04]
 eor lr, r1, r2
 eor r1, r3, r0
 b SHORT G_M000_IG08
G_M000_IG07:
 add lr, r0, 8
 ldr r1, [lr]
 ldr r0, [lr+0x04]
 movs r3, 7
 movs r2, 0
 adds lr, r1, r3
 adc r1, r0, r2
G_M000_IG08:
 mov r0, lr
G_M000_IG09:
 add sp, 16
 pop {r11,pc}
G_M000_IG10:
 mov r0, -1
 mov r1, -1
G_M000_IG11:
 add sp, 16
 pop {r11,pc}
RWD00 	dd	3926358Eh ; case G_M000_IG03
 	dd	392635A2h ; case G_M000_IG04
 	dd	392635BCh ; case G_M000_IG05
 	dd	392635D0h ; case G_M000_IG06
 	dd	392635ECh ; case G_M000_IG07
; Total bytes of code 166
