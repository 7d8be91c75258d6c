; Assembly listing for method Sample:Remainder(long,long):long (FullOpts)
; Emitting BLENDED_CODE for generic X64 + VEX + EVEX on Unix
; optimized code
G_M000_IG01:
G_M000_IG02:
 mov rax, rdi
 cqo
 idiv rdx:rax, rsi
 lea rax, [rdx+rdi]
G_M000_IG03:
 ret
; Total bytes of code 13
