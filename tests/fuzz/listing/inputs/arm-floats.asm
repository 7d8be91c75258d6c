; Assembly listing for method Sample:Floats(Device,double,double):double (FullOpts)
; Emitting BLENDED_CODE for generic ARM - Unix
; optimized code
; r11 based frame
G_M000_IG01:
 push {r11,lr}
 sub sp, 16
 add r11, sp, 16
 vmov d4, d1
G_M000_IG02:
 movs r2, 2
 movs r3, 0
 vstr d0, [sp+0x08]
 vmov d1, d0
 vstr d4, [sp]
 vmov d0, d4
 movs r1, 1
 ldr lr, [r0]
 ldr lr, [lr+0x28]
 ldr lr, [lr+0x14]
 blx lr		// Device:Blend(int,double,long,double):double:this
 vldr d1, [sp+0x08]
 vmul d0, d0, d1
 vldr d4, [sp]
 vadd d0, d0, d4
G_M000_IG03:
 add sp, 16
 pop {r11,pc}
; Total bytes of code 72
