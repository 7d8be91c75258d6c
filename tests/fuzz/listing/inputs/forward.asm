; Assembly listing for method Sample:Forward(long,IMeter):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
G_M000_IG01:
 mov r11, rsi
G_M000_IG02:
 lea rsi, [rdi+0x01]
 mov rdi, r11
 mov r11, 0x7F52E72600A0
 cmp dword ptr [rdi], edi
G_M000_IG03:
 tail.jmp [r11]IMeter:Read(long):long:this
; Total bytes of code 25
